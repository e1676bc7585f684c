// The entries of dev.bootlace.internal.jni.NativeLeveled. Java chooses levels and scales, and tracks the noise.
#include <memory>

#include "engine/bfv/bfv_engine.h"
#include "jni/bridge.h"
#include "math/dispatch.h"
#include "math/require.h"

#define BOOTLACE_ENTRY(Result, name) \
  extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeLeveled_##name

namespace bootlace::jni {
namespace {

/// Something whose limbs keep their context alive.
template <class T>
struct InContext {
  InContext(std::shared_ptr<const BgvContext> shared, T made) : context(std::move(shared)), value(std::move(made)) {}

  std::shared_ptr<const BgvContext> context;
  T value;
};

struct LeveledSecret {
  LeveledSecret(const Settings& settings, Prng& prng)
      : context(leveled_context(settings, active_target())),
        coefficients(sample_key(prng, KeyDistribution::kTernary, context->degree())),
        secret(*context, coefficients, settings.real("error_stddev")) {}

  std::shared_ptr<const BgvContext> context;
  SecretKey coefficients;
  BgvSecret secret;
};

using Ciphertext = InContext<BgvCiphertext>;
using SwitchKey = InContext<BgvSwitchKey>;
using Switcher = std::unique_ptr<BfvEngine>;

template <class T>
const T& sharing(const std::shared_ptr<const BgvContext>& context, jlong handle) {
  const auto& found = from_handle<InContext<T>>(handle);
  require(found.context == context, "the operands are under different keys");
  return found.value;
}

std::vector<u32> residues_from_java(JNIEnv* env, jintArray array, const BgvContext& context) {
  std::vector<u32> values = from_java(env, array);
  for (const u32 value : values) require(value < context.plain().value(), "a value is not below the plaintext modulus");
  return values;
}

std::vector<i32> slots_from_java(JNIEnv* env, jintArray array, const BgvContext& context) {
  const std::vector<u32> values = residues_from_java(env, array, context);
  return {values.begin(), values.end()};
}

/// Runs `operation(evaluator, context, ciphertext)`, and wraps the ciphertext that it gives.
template <class Operation>
jlong compute(JNIEnv* env, jlong handle, jint threads, jobject heartbeat, Operation operation) {
  return guarded(env, [&] {
    const auto& input = from_handle<Ciphertext>(handle);
    Workers workers = workers_from_java(env, threads, heartbeat);
    return new_handle<Ciphertext>(input.context,
                                  operation(BgvEvaluator(*input.context, workers), input.context, input.value));
  });
}

BgvCiphertext copy_of(const BgvEvaluator& evaluator, const BgvCiphertext& x) {
  return evaluator.combine({{&x, 1}}, x.level());
}

/// The scale before dropping the top prime of a level that leaves this one after.
u64 before_drop(const BgvContext& context, jlong scale, std::size_t level) {
  return context.plain().times(static_cast<u64>(scale), context.plain_product(level - 1, level));
}

}  // namespace

BOOTLACE_ENTRY(jlong, generateKey)(JNIEnv* env, jclass, jobjectArray names, jlongArray values) {
  return guarded(env, [&] {
    Prng prng = Prng::from_entropy();
    return new_handle<LeveledSecret>(settings_from_java(env, names, values), prng);
  });
}

BOOTLACE_ENTRY(jlong, encrypt)
(JNIEnv* env, jclass, jlong handle, jintArray slots, jint level, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    const auto& key = from_handle<LeveledSecret>(handle);
    Workers workers = workers_from_java(env, threads, heartbeat);
    Prng prng = Prng::from_entropy();
    return new_handle<Ciphertext>(key.context,
                                  SeededBgv::encrypt_slots(*key.context, key.secret, static_cast<std::size_t>(level),
                                                           slots_from_java(env, slots, *key.context), prng, workers)
                                      .ciphertext());
  });
}

BOOTLACE_ENTRY(jintArray, decrypt)(JNIEnv* env, jclass, jlong handle, jlong ciphertext) {
  return guarded(env, [&] {
    const auto& key = from_handle<LeveledSecret>(handle);
    const std::vector<i32> slots =
        key.secret.decrypt(*key.context, sharing<BgvCiphertext>(key.context, ciphertext)).slots;
    return to_java(env, std::vector<u32>(slots.begin(), slots.end()));
  });
}

BOOTLACE_ENTRY(jdouble, log2Noise)(JNIEnv* env, jclass, jlong handle, jlong ciphertext) {
  return guarded(env, [&] {
    const auto& key = from_handle<LeveledSecret>(handle);
    return key.secret.decrypt(*key.context, sharing<BgvCiphertext>(key.context, ciphertext)).log2_largest;
  });
}

BOOTLACE_ENTRY(jlong, newSwitchKey)
(JNIEnv* env, jclass, jlong handle, jint slot, jint level, jint raising, jint digit_primes, jint threads,
 jobject heartbeat) {
  return guarded(env, [&] {
    const auto& key = from_handle<LeveledSecret>(handle);
    require(std::min({level, raising, digit_primes}) >= 1 && slot < static_cast<jint>(key.context->degree()),
            "a key's shape is out of range");
    const std::size_t exponent =
        slot < 0 ? BgvSwitchKey::kSquare : key.context->slot_exponent(static_cast<std::size_t>(slot));
    const SwitchShape shape{static_cast<std::size_t>(level), static_cast<std::size_t>(raising),
                            static_cast<std::size_t>(digit_primes)};
    Workers workers = workers_from_java(env, threads, heartbeat);
    Prng prng = Prng::from_entropy();
    return new_handle<SwitchKey>(key.context,
                                 BgvSwitchKey::generate(*key.context, key.secret, exponent, shape, prng, workers));
  });
}

BOOTLACE_ENTRY(jlong, add)(JNIEnv* env, jclass, jlong left, jlong right, jint sign, jint threads, jobject heartbeat) {
  return compute(
      env, left, threads, heartbeat, [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
        const auto& y = sharing<BgvCiphertext>(context, right);
        require(x.scale == y.scale && x.level() == y.level(), "the terms of a sum must have one level and scale");
        return evaluator.combine({{&x, 1}, {&y, sign}}, x.level());
      });
}

BOOTLACE_ENTRY(jlong, addSlots)(JNIEnv* env, jclass, jlong handle, jintArray slots, jint threads, jobject heartbeat) {
  return compute(env, handle, threads, heartbeat,
                 [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
                   BgvCiphertext sum = copy_of(evaluator, x);
                   evaluator.add_slots(sum, slots_from_java(env, slots, *context));
                   return sum;
                 });
}

BOOTLACE_ENTRY(jlong, lower)
(JNIEnv* env, jclass, jlong handle, jint level, jlong scale, jint threads, jobject heartbeat) {
  return compute(env, handle, threads, heartbeat,
                 [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
                   const auto above = static_cast<std::size_t>(level) + 1;
                   require(level >= 1 && above <= x.level(), "a ciphertext can only go down");
                   const RnsPrime& plain = context->plain();
                   const u64 wanted = before_drop(*context, scale, above);
                   BgvCiphertext scaled =
                       evaluator.combine({{&x, plain.centred(plain.times(wanted, plain.inverse_of(x.scale)))}}, above);
                   scaled.scale = wanted;
                   return evaluator.drop_prime(std::move(scaled));
                 });
}

BOOTLACE_ENTRY(jlong, multiply)
(JNIEnv* env, jclass, jlong left, jlong right, jlong key, jint threads, jobject heartbeat) {
  return compute(env, left, threads, heartbeat,
                 [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
                   return evaluator.relinearize(evaluator.product(x, sharing<BgvCiphertext>(context, right), x.level()),
                                                sharing<BgvSwitchKey>(context, key), 1);
                 });
}

BOOTLACE_ENTRY(jlong, multiplySlots)
(JNIEnv* env, jclass, jlong handle, jintArray slots, jlong scale, jint threads, jobject heartbeat) {
  return compute(env, handle, threads, heartbeat,
                 [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
                   return evaluator.drop_prime(evaluator.multiply_slots(x, slots_from_java(env, slots, *context),
                                                                        before_drop(*context, scale, x.level())));
                 });
}

BOOTLACE_ENTRY(jlong, rotate)(JNIEnv* env, jclass, jlong handle, jlong key, jint threads, jobject heartbeat) {
  return compute(env, handle, threads, heartbeat,
                 [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
                   return evaluator.rotate(x, sharing<BgvSwitchKey>(context, key));
                 });
}

BOOTLACE_ENTRY(jlong, evaluate)
(JNIEnv* env, jclass, jlong handle, jintArray array, jint baby_bits, jint giant_bits, jlong scale, jlong key,
 jint threads, jobject heartbeat) {
  return compute(
      env, handle, threads, heartbeat, [&](const BgvEvaluator& evaluator, const auto& context, const BgvCiphertext& x) {
        const std::vector<u32> coefficients = residues_from_java(env, array, *context);
        require(baby_bits >= 0 && baby_bits <= 8 && giant_bits >= 0 && giant_bits <= 8 && !coefficients.empty(),
                "a polynomial's shape is out of range");
        const PolynomialShape shape{static_cast<std::size_t>(baby_bits), static_cast<std::size_t>(giant_bits),
                                    (coefficients.size() - 1) >> (baby_bits + giant_bits)};
        return BgvPowers(evaluator, sharing<BgvSwitchKey>(context, key), copy_of(evaluator, x), shape)
            .evaluate(coefficients, static_cast<u64>(scale));
      });
}

BOOTLACE_ENTRY(jlong, newSwitcher)
(JNIEnv* env, jclass, jlong handle, jlong client, jobjectArray names, jlongArray values, jint threads,
 jobject heartbeat) {
  return guarded(env, [&] {
    const auto& key = from_handle<LeveledSecret>(handle);
    const SecretKey& lwe_key = from_handle<std::unique_ptr<EngineSecret>>(client)->ciphertext_key();
    const auto context =
        std::make_shared<const BfvContext>(settings_from_java(env, names, values), key.context, active_target());
    Workers workers = workers_from_java(env, threads, heartbeat);
    Prng prng = Prng::from_entropy();
    return new_handle<Switcher>(BfvEngine::generate(context, lwe_key, key.coefficients, prng, workers));
  });
}

BOOTLACE_ENTRY(jlong, toSlots)
(JNIEnv* env, jclass, jlong handle, jobjectArray rows, jintArray table, jlong scale, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    const BfvEngine& engine = *from_handle<Switcher>(handle);
    Matrix matrix = matrix_from_java(env, rows, engine.dimension() + 1);
    const std::span<const u32> samples = matrix.words();
    Workers workers = workers_from_java(env, threads, heartbeat);
    return new_handle<Ciphertext>(engine.context().leveled,
                                  engine.to_slots(samples, from_java(env, table), static_cast<u64>(scale), workers));
  });
}

BOOTLACE_ENTRY(jobjectArray, toSamples)
(JNIEnv* env, jclass, jlong handle, jlong ciphertext, jlong factor, jint rows, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    const BfvEngine& engine = *from_handle<Switcher>(handle);
    Workers workers = workers_from_java(env, threads, heartbeat);
    return rows_to_java(env, engine.to_samples(sharing<BgvCiphertext>(engine.context().leveled, ciphertext),
                                               static_cast<u64>(factor), static_cast<std::size_t>(rows), workers));
  });
}

}  // namespace bootlace::jni
