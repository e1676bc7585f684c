// The entries of dev.bootlace.internal.jni.NativeGsw.
#include <bit>
#include <memory>
#include <utility>

#include "engine/gsw/gsw_engine.h"
#include "jni/bridge.h"
#include "math/dispatch.h"

#define BOOTLACE_ENTRY(Result, name) extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeGsw_##name

namespace bootlace::jni {
namespace {

using SharedContext = std::shared_ptr<const GswContext>;

/// A value with the ring whose pool its limbs come from.
template <class T>
struct InRing {
  InRing(SharedContext shared, T made) : context(std::move(shared)), value(std::move(made)) {}

  SharedContext context;
  T value;
};

/// What both key switches for GSW need.
struct SwitchKeys {
  CrtRows minus_old;
  CrtRows product_of_keys;
  Gsw minus_new;
};

template <class T>
const InRing<T>& at(jlong handle) {
  return from_handle<InRing<T>>(handle);
}

/// Makes a value in the ring of the handle's, from that one and the ring.
template <class T, class Make>
jlong derive(JNIEnv* env, jlong handle, Make make) {
  return guarded(env, [&] {
    const InRing<T>& source = at<T>(handle);
    auto made = make(source.value, source.context->ring);
    return new_handle<InRing<decltype(made)>>(source.context, std::move(made));
  });
}

}  // namespace

BOOTLACE_ENTRY(jlong, generateKey)(JNIEnv* env, jclass, jobjectArray names, jlongArray values) {
  return guarded(env, [&] {
    const auto context = std::make_shared<const GswContext>(settings_from_java(env, names, values), active_target());
    Prng prng = Prng::from_entropy();
    const SecretKey ternary = sample_key(prng, KeyDistribution::kTernary, context->ring.degree());
    return new_handle<InRing<ClweKey>>(context, ClweKey(context->ring, ternary, context->error_stddev));
  });
}

BOOTLACE_ENTRY(jlong, encrypt)(JNIEnv* env, jclass, jlong handle, jintArray message) {
  return derive<ClweKey>(env, handle, [&](const ClweKey& key, const CirculantRing& ring) {
    Prng prng = Prng::from_entropy();
    return key.encrypt(from_java(env, message), ring.levels(), prng);
  });
}

BOOTLACE_ENTRY(jlongArray, phase)(JNIEnv* env, jclass, jlong handle, jlong sample) {
  return guarded(env, [&] {
    const ClweKey& key = at<ClweKey>(handle).value;
    SecretVector<double> fractions(key.ring().degree());
    key.ring().to_fractions(key.phase(at<Clwe>(sample).value), fractions, Contents::kSecret);
    SecretVector<i64> bits;
    for (const double fraction : fractions) bits.push_back(std::bit_cast<i64>(fraction));
    return to_java(env, std::span<const i64>(bits));
  });
}

BOOTLACE_ENTRY(jlong, encryptPower)(JNIEnv* env, jclass, jlong handle, jint exponent) {
  return derive<ClweKey>(env, handle, [&](const ClweKey& key, const CirculantRing& ring) {
    require(static_cast<u32>(exponent) < ring.degree(), "the exponent must be from 0 to p - 1");
    Prng prng = Prng::from_entropy();
    return encrypt_gsw(key, secret_power(ring, static_cast<u32>(exponent)), prng.next_seed(), 0, prng);
  });
}

BOOTLACE_ENTRY(jlong, dropPrime)(JNIEnv* env, jclass, jlong handle) {
  return derive<Clwe>(env, handle, [](const Clwe& sample, const CirculantRing& ring) {
    Clwe smaller = copy_of(ring, sample);
    drop_prime(ring, smaller);
    return smaller;
  });
}

BOOTLACE_ENTRY(jlong, shrink)(JNIEnv* env, jclass, jlong handle) {
  return derive<Gsw>(env, handle, [](const Gsw& ciphertext, const CirculantRing& ring) {
    Gsw smaller{{}, {}, ciphertext.alpha};
    for (const Clwe& row : ciphertext.for_mask) smaller.for_mask.push_back(copy_of(ring, row));
    for (const Clwe& row : ciphertext.for_body) smaller.for_body.push_back(copy_of(ring, row));
    shrink(ring, smaller);
    return smaller;
  });
}

BOOTLACE_ENTRY(jlong, externalProduct)(JNIEnv* env, jclass, jlong handle, jlong sample) {
  return derive<Gsw>(env, handle, [&](const Gsw& factor, const CirculantRing& ring) {
    return external_product(ring, at<Clwe>(sample).value, factor);
  });
}

BOOTLACE_ENTRY(jlong, product)(JNIEnv* env, jclass, jlong handle, jlong first) {
  return derive<Gsw>(env, handle, [&](const Gsw& factor, const CirculantRing& ring) {
    return gsw_product(ring, at<Gsw>(first).value, factor);
  });
}

BOOTLACE_ENTRY(jlong, newSwitchKey)(JNIEnv* env, jclass, jlong from, jlong to) {
  return derive<ClweKey>(env, to, [&](const ClweKey& key, const CirculantRing& ring) {
    const RnsPoly& old_key = at<ClweKey>(from).value.spectrum();
    Prng prng = Prng::from_entropy();
    const Seed seed = prng.next_seed();
    return SwitchKeys{encrypt_rows(key, negated(ring, old_key), seed, 2, prng),
                      encrypt_rows(key, key.multiply(old_key), seed, 3, prng),
                      encrypt_gsw(key, negated(ring, key.spectrum()), seed, 0, prng)};
  });
}

BOOTLACE_ENTRY(jlong, switchSample)(JNIEnv* env, jclass, jlong handle, jlong sample) {
  return derive<SwitchKeys>(env, handle, [&](const SwitchKeys& keys, const CirculantRing& ring) {
    return switch_key(ring, at<Clwe>(sample).value, keys.minus_old);
  });
}

BOOTLACE_ENTRY(jlong, switchGsw)(JNIEnv* env, jclass, jlong handle, jlong ciphertext, jboolean parallel) {
  return derive<SwitchKeys>(env, handle, [&](const SwitchKeys& keys, const CirculantRing& ring) {
    const Gsw& old = at<Gsw>(ciphertext).value;
    return parallel == JNI_TRUE
               ? switch_gsw_in_parallel(ring, old, keys.minus_old, keys.minus_new.for_body, keys.product_of_keys)
               : switch_gsw_in_layers(ring, old, keys.minus_old, keys.minus_new);
  });
}

BOOTLACE_ENTRY(jlong, newAutomorphisms)(JNIEnv* env, jclass, jlong handle, jint threads, jobject heartbeat) {
  return derive<ClweKey>(env, handle, [&](const ClweKey& key, const CirculantRing& /*ring*/) {
    Workers workers = workers_from_java(env, threads, heartbeat);
    Prng prng = Prng::from_entropy();
    return Automorphisms::generate(key, at<ClweKey>(handle).context->automorphisms, prng, workers);
  });
}

BOOTLACE_ENTRY(jlong, mapSample)(JNIEnv* env, jclass, jlong handle, jlong sample, jint unit) {
  return derive<Automorphisms>(env, handle, [&](const Automorphisms& keys, const CirculantRing& ring) {
    return keys.apply(copy_of(ring, at<Clwe>(sample).value), static_cast<u32>(unit));
  });
}

BOOTLACE_ENTRY(jlong, mapGsw)(JNIEnv* env, jclass, jlong handle, jlong ciphertext, jint unit) {
  return derive<Automorphisms>(env, handle, [&](const Automorphisms& keys, const CirculantRing& /*ring*/) {
    return keys.apply(at<Gsw>(ciphertext).value, static_cast<u32>(unit));
  });
}

BOOTLACE_ENTRY(jlong, scalarProduct)
(JNIEnv* env, jclass, jlong handle, jlongArray powers, jintArray scalar_array, jint level, jobject heartbeat) {
  return derive<Automorphisms>(env, handle, [&](const Automorphisms& keys, const CirculantRing& /*ring*/) {
    const std::vector<i64> addresses = from_java(env, powers);
    const std::vector<u32> scalars = from_java(env, scalar_array);
    require_size(scalars.size(), addresses.size(), "the list of scalars");
    std::vector<ExponentTerm> terms;
    for (std::size_t i = 0; i < scalars.size(); ++i) terms.push_back({&at<Gsw>(addresses[i]).value, scalars[i]});
    Workers workers = workers_from_java(env, 1, heartbeat);
    return keys.scalar_product(terms, static_cast<std::size_t>(level), /*shrinks=*/false, workers);
  });
}

BOOTLACE_ENTRY(jlong, hideTable)(JNIEnv* env, jclass, jlong handle, jintArray table) {
  return guarded(env, [&] {
    const auto& secret = dynamic_cast<const GswSecret&>(*from_handle<std::unique_ptr<EngineSecret>>(handle));
    Prng prng = Prng::from_entropy();
    return new_handle<InRing<HiddenTable>>(secret.context(), secret.hide(from_java(env, table), prng));
  });
}

BOOTLACE_ENTRY(jobjectArray, lookUp)
(JNIEnv* env, jclass, jlong handle, jlong table, jobjectArray rows, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    const auto& engine = dynamic_cast<const GswEngine&>(*from_handle<std::unique_ptr<Engine>>(handle));
    Matrix matrix = matrix_from_java(env, rows, engine.dimension() + 1);
    Workers workers = workers_from_java(env, threads, heartbeat);
    return rows_to_java(env, engine.look_up(at<HiddenTable>(table).value, matrix.words(), workers));
  });
}

}  // namespace bootlace::jni
