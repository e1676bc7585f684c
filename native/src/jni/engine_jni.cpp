// The entries of dev.bootlace.internal.jni.NativeEngine.
#include <memory>

#include "engine/engine.h"
#include "jni/bridge.h"
#include "math/dispatch.h"
#include "math/require.h"
#include "math/roots.h"
#include "scheme/public_key.h"

#define BOOTLACE_ENTRY(Result, name) \
  extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeEngine_##name

namespace bootlace::jni {
namespace {

using SecretPointer = std::unique_ptr<EngineSecret>;
using EnginePointer = std::unique_ptr<Engine>;

const EngineSecret& secret_at(jlong handle) { return *from_handle<SecretPointer>(handle); }
const Engine& engine_at(jlong handle) { return *from_handle<EnginePointer>(handle); }

Seed seed_from_java(JNIEnv* env, jbyteArray array) {
  const std::vector<u8> bytes = from_java(env, array);
  Seed seed;
  require_size(bytes.size(), seed.size(), "the seed");
  std::copy(bytes.begin(), bytes.end(), seed.begin());
  return seed;
}

}  // namespace

BOOTLACE_ENTRY(void, free)(JNIEnv*, jclass, jlong handle) { delete to_handle(handle); }

BOOTLACE_ENTRY(jlong, generateSecret)(JNIEnv* env, jclass, jstring engine, jobjectArray names, jlongArray values) {
  return guarded(env, [&] {
    const EngineFactory& factory = find_engine(from_java(env, engine));
    Prng prng = Prng::from_entropy();
    return new_handle<SecretPointer>(
        factory.generate_secret(settings_from_java(env, names, values), active_target(), prng));
  });
}

BOOTLACE_ENTRY(jlong, readSecret)
(JNIEnv* env, jclass, jstring engine, jobjectArray names, jlongArray values, jobject source) {
  return guarded(env, [&] {
    const EngineFactory& factory = find_engine(from_java(env, engine));
    JavaTransfer transfer(env, source);
    return new_handle<SecretPointer>(
        factory.read_secret(settings_from_java(env, names, values), active_target(), transfer));
  });
}

BOOTLACE_ENTRY(void, writeSecret)(JNIEnv* env, jclass, jlong secret, jobject sink) {
  guarded(env, [&] {
    JavaTransfer transfer(env, sink);
    secret_at(secret).write(transfer);
  });
}

BOOTLACE_ENTRY(jlong, newEngine)(JNIEnv* env, jclass, jlong secret, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    Workers workers = workers_from_java(env, threads, heartbeat);
    Prng prng = Prng::from_entropy();
    return new_handle<EnginePointer>(secret_at(secret).new_engine(prng, workers));
  });
}

BOOTLACE_ENTRY(jlong, readEngine)
(JNIEnv* env, jclass, jstring engine, jobjectArray names, jlongArray values, jobject source, jint threads,
 jobject heartbeat) {
  return guarded(env, [&] {
    const EngineFactory& factory = find_engine(from_java(env, engine));
    JavaTransfer transfer(env, source);
    Workers workers = workers_from_java(env, threads, heartbeat);
    return new_handle<EnginePointer>(
        factory.read_engine(settings_from_java(env, names, values), active_target(), transfer, workers));
  });
}

BOOTLACE_ENTRY(void, writeEngine)(JNIEnv* env, jclass, jlong engine, jobject sink) {
  guarded(env, [&] {
    JavaTransfer transfer(env, sink);
    engine_at(engine).write(transfer);
  });
}

BOOTLACE_ENTRY(jbyteArray, encrypt)
(JNIEnv* env, jclass, jlong secret, jintArray words, jint modulus_bits, jdouble stddev) {
  return guarded(env, [&] {
    const SecretKey& key = secret_at(secret).ciphertext_key();
    const Gaussian error(stddev);
    Prng prng = Prng::from_entropy();
    const Seed seed = prng.next_seed();
    std::vector<u32> bodies = from_java(env, words);
    std::vector<u32> mask(key.size());
    for (std::size_t row = 0; row < bodies.size(); ++row) {
      expand_mask(seed, row, modulus_bits, mask);
      bodies[row] = encrypt_body(mask, key, bodies[row], error(prng), modulus_bits);
    }
    env->SetIntArrayRegion(words, 0, static_cast<jsize>(bodies.size()), reinterpret_cast<const jint*>(bodies.data()));
    throw_if_pending(env);
    return to_java(env, seed);
  });
}

BOOTLACE_ENTRY(jbyteArray, newPublicKey)
(JNIEnv* env, jclass, jlong secret, jintArray body, jint modulus_bits, jdouble stddev) {
  return guarded(env, [&] {
    Prng prng = Prng::from_entropy();
    const PublicKey key = PublicKey::generate(secret_at(secret).ciphertext_key(), modulus_bits, Gaussian(stddev), prng);
    env->SetIntArrayRegion(body, 0, static_cast<jsize>(key.body.size()),
                           reinterpret_cast<const jint*>(key.body.data()));
    throw_if_pending(env);
    return to_java(env, key.seed);
  });
}

BOOTLACE_ENTRY(jintArray, encryptPublicly)
(JNIEnv* env, jclass, jbyteArray seed, jintArray body, jintArray messages, jint modulus_bits, jdouble stddev,
 jboolean gaussian) {
  return guarded(env, [&] {
    const PublicKey key{seed_from_java(env, seed), from_java(env, body), modulus_bits};
    Prng prng = Prng::from_entropy();
    const auto one_time = gaussian == JNI_TRUE ? KeyDistribution::kGaussian : KeyDistribution::kTernary;
    return to_java(env, key.encrypt(from_java(env, messages), one_time, Gaussian(stddev), prng));
  });
}

BOOTLACE_ENTRY(jobjectArray, expand)
(JNIEnv* env, jclass, jbyteArray seed_bytes, jint first_row, jintArray body_words, jint dimension, jint modulus_bits) {
  return guarded(env, [&] {
    const auto size = static_cast<std::size_t>(dimension);
    require(first_row >= 0 && size >= 1 && size <= kMaxDegree, "the row or the dimension is out of range");
    const Seed seed = seed_from_java(env, seed_bytes);
    const std::vector<u32> bodies = from_java(env, body_words);
    std::vector<u32> samples(bodies.size() * (size + 1));
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      expand_mask(seed, static_cast<u64>(first_row) + i, modulus_bits,
                  std::span(samples).subspan(i * (size + 1), size));
      samples[i * (size + 1) + size] = bodies[i];
    }
    return matrix_to_java(env, samples, size + 1);
  });
}

BOOTLACE_ENTRY(jintArray, phases)(JNIEnv* env, jclass, jlong secret, jobjectArray rows) {
  return guarded(env, [&] {
    const SecretKey& key = secret_at(secret).ciphertext_key();
    Matrix matrix = matrix_from_java(env, rows, key.size() + 1);
    const std::span<const u32> samples = matrix.words();
    SecretVector<u32> phases;
    for (std::size_t at = 0; at < samples.size(); at += key.size() + 1) {
      phases.push_back(phase(std::span(samples).subspan(at, key.size() + 1), key));
    }
    return to_java(env, phases);
  });
}

BOOTLACE_ENTRY(jintArray, decisionPhases)(JNIEnv* env, jclass, jlong secret, jlong engine, jobjectArray rows) {
  return guarded(env, [&] {
    Matrix matrix = matrix_from_java(env, rows, engine_at(engine).dimension() + 1);
    const std::span<const u32> samples = matrix.words();
    return to_java(env, secret_at(secret).decision_phases(engine_at(engine), samples));
  });
}

BOOTLACE_ENTRY(jobjectArray, bootstrap)
(JNIEnv* env, jclass, jlong handle, jobjectArray rows, jobjectArray table_rows, jintArray sample_indexes,
 jintArray table_indexes, jint threads, jobject heartbeat) {
  return guarded(env, [&] {
    const Engine& engine = engine_at(handle);
    Matrix matrix = matrix_from_java(env, rows, engine.dimension() + 1);
    const std::span<const u32> samples = matrix.words();
    const std::vector<Table> tables = rows_from_java(env, table_rows);
    const std::vector<u32> sample_of = from_java(env, sample_indexes);
    const std::vector<u32> table_of = from_java(env, table_indexes);
    Workers workers = workers_from_java(env, threads, heartbeat);
    return rows_to_java(env, engine.bootstrap({samples, tables, sample_of, table_of}, workers));
  });
}

}  // namespace bootlace::jni
