// The entries of dev.bootlace.internal.jni.NativeRing.
#include <memory>

#include "engine/rgsw/rgsw_context.h"
#include "jni/bridge.h"
#include "math/circulant.h"
#include "math/dispatch.h"
#include "math/require.h"

#define BOOTLACE_ENTRY(Result, name) \
  extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeRing_##name

namespace bootlace::jni {
namespace {

struct RingSecret {
  RingSecret(const Settings& settings, Prng& prng)
      : context(std::make_shared<RgswContext>(settings, active_target())),
        coefficients(sample_key(prng, context->ring_key, context->ring.degree())),
        key(context->ring.ring(), coefficients, context->error_stddev) {}

  std::shared_ptr<const RgswContext> context;
  SecretKey coefficients;
  RlweKey key;
};

/// Rows that outlive the key that made them.
struct SharedRows {
  SharedRows(std::shared_ptr<const RgswContext> shared, GadgetRows made)
      : context(std::move(shared)), rows(std::move(made)) {}

  std::shared_ptr<const RgswContext> context;
  GadgetRows rows;
};

}  // namespace

BOOTLACE_ENTRY(jlong, newRing)(JNIEnv* env, jclass, jint degree, jlongArray prime_array) {
  return guarded(env, [&] {
    const std::vector<i64> primes = from_java(env, prime_array);
    return new_handle<Ring>(static_cast<std::size_t>(degree), std::vector<u64>(primes.begin(), primes.end()),
                            active_target());
  });
}

BOOTLACE_ENTRY(jlong, root)(JNIEnv* env, jclass, jlong handle) {
  return guarded(env, [&] { return static_cast<jlong>(from_handle<Ring>(handle).root()); });
}

BOOTLACE_ENTRY(jlongArray, transform)(JNIEnv* env, jclass, jlong handle, jlongArray array, jboolean inverse) {
  return guarded(env, [&] {
    const Ring& ring = from_handle<Ring>(handle);
    std::vector<i64> values = centred_from_java(env, array, ring.modulus());
    inverse == JNI_TRUE ? ring.interpolate(values) : ring.evaluate(values);
    return residues_to_java(env, values, ring.modulus());
  });
}

BOOTLACE_ENTRY(jlongArray, multiply)(JNIEnv* env, jclass, jlong handle, jlongArray left, jlongArray right) {
  return guarded(env, [&] {
    const Ring& ring = from_handle<Ring>(handle);
    std::vector<i64> values = centred_from_java(env, left, ring.modulus());
    ring.multiply(values, centred_from_java(env, right, ring.modulus()), values);
    return residues_to_java(env, values, ring.modulus());
  });
}

BOOTLACE_ENTRY(jlong, newCirculantRing)(JNIEnv* env, jclass, jint degree, jlong prime) {
  return guarded(env, [&] {
    return new_handle<CirculantRing>(static_cast<std::size_t>(degree), std::vector{static_cast<u64>(prime)},
                                     active_target());
  });
}

BOOTLACE_ENTRY(jlongArray, transformCirculant)(JNIEnv* env, jclass, jlong handle, jlongArray array, jboolean inverse) {
  return guarded(env, [&] {
    const auto& ring = from_handle<CirculantRing>(handle);
    const auto q = static_cast<i64>(ring.prime(0));
    std::vector<i64> values = centred_from_java(env, array, q);
    require_size(values.size(), ring.degree(), "the polynomial");
    const bool back = inverse == JNI_TRUE;
    Limb limb = ring.new_limb();
    Limb work = ring.new_limb();
    std::fill_n(limb.data(), ring.words(), 0);
    for (std::size_t i = 0; i < values.size(); ++i) {
      limb.data()[back ? ring.word_of_value(i) : ring.word_of(i)] = static_cast<double>(values[i]);
    }
    if (back) {
      ring.inverse(0, limb.data(), 1, limb.data(), work.data());
    } else {
      ring.forward(0, limb.data(), limb.data(), work.data());
      ring.combine(0, {{limb.data(), 1}}, limb.data());
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = static_cast<i64>(limb.data()[back ? ring.word_of(i) : ring.word_of_value(i)]);
    }
    return residues_to_java(env, values, q);
  });
}

BOOTLACE_ENTRY(jlong, generateKey)(JNIEnv* env, jclass, jobjectArray names, jlongArray values) {
  return guarded(env, [&] {
    Prng prng = Prng::from_entropy();
    return new_handle<RingSecret>(settings_from_java(env, names, values), prng);
  });
}

BOOTLACE_ENTRY(jlongArray, encrypt)(JNIEnv* env, jclass, jlong handle, jlongArray message) {
  return guarded(env, [&] {
    const auto& secret = from_handle<RingSecret>(handle);
    const GadgetRing& ring = secret.context->ring;
    const i64 q = ring.gadget().modulus;
    Prng prng = Prng::from_entropy();
    std::vector<i64> sample(2 * ring.degree());
    const auto mask = std::span(sample).first(ring.degree());
    sample_uniform(prng, ring.ring().modulus(), mask);
    secret.key.encrypt(mask, centred_from_java(env, message, q), prng, std::span(sample).subspan(ring.degree()));
    for (i64& value : sample) value %= q;  // A sample modulo PQ is also one modulo Q.
    return residues_to_java(env, sample, q);
  });
}

BOOTLACE_ENTRY(jlongArray, phase)(JNIEnv* env, jclass, jlong handle, jlongArray sample) {
  return guarded(env, [&] {
    const auto& secret = from_handle<RingSecret>(handle);
    const i64 q = secret.context->ring.gadget().modulus;
    SecretVector<i64> result(secret.coefficients.size());
    secret.key.phase(centred_from_java(env, sample, q), q, result);
    return residues_to_java(env, result, q);
  });
}

BOOTLACE_ENTRY(jlong, encryptRgsw)(JNIEnv* env, jclass, jlong handle, jlongArray message) {
  return guarded(env, [&] {
    const auto& secret = from_handle<RingSecret>(handle);
    const GadgetRing& ring = secret.context->ring;
    Prng prng = Prng::from_entropy();
    return new_handle<SharedRows>(
        secret.context, encrypt_rgsw(ring, secret.key, centred_from_java(env, message, ring.gadget().modulus), prng));
  });
}

BOOTLACE_ENTRY(jlong, newKeySwitchKey)(JNIEnv* env, jclass, jlong from, jlong to) {
  return guarded(env, [&] {
    const auto& target = from_handle<RingSecret>(to);
    Prng prng = Prng::from_entropy();
    return new_handle<SharedRows>(
        target.context,
        rlwe_key_switch_key(target.context->ring, from_handle<RingSecret>(from).coefficients, target.key, prng));
  });
}

BOOTLACE_ENTRY(jlongArray, applyRows)(JNIEnv* env, jclass, jlong handle, jlongArray sample) {
  return guarded(env, [&] {
    const auto& shared = from_handle<SharedRows>(handle);
    const i64 q = shared.context->ring.gadget().modulus;
    std::vector<i64> result = apply_rows(shared.context->ring, shared.rows, centred_from_java(env, sample, q));
    return residues_to_java(env, result, q);
  });
}

}  // namespace bootlace::jni
