// The entries of dev.bootlace.internal.jni.NativeNgs.
#include <memory>
#include <utility>

#include "engine/ntru/ntru_context.h"
#include "jni/bridge.h"
#include "math/dispatch.h"

#define BOOTLACE_ENTRY(Result, name) extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeNgs_##name

namespace bootlace::jni {
namespace {

struct NgsSecret {
  NgsSecret(const Settings& settings, Prng& prng)
      : context(std::make_shared<NtruContext>(settings, active_target())),
        key(context->rings[0], context->shape, active_target(), context->draw_ring_key(prng)) {}

  std::shared_ptr<const NtruContext> context;
  NgsKey key;
};

/// A vector ciphertext, which may outlive the key that made it.
struct NgsVector {
  NgsVector(const NgsSecret& secret, std::size_t base, std::span<const i64> message)
      : context(secret.context), ring(&context->rings.at(base)), rows(*ring, ring->gadget().digits) {
    Prng prng = Prng::from_entropy();
    secret.key.encrypt_vector(*ring, message, prng, rows, 0);
  }

  std::shared_ptr<const NtruContext> context;
  const GadgetRing* ring;
  Multipliers rows;
};

i64 modulus_of(const NtruContext& context) noexcept { return context.rings[0].gadget().modulus; }

}  // namespace

BOOTLACE_ENTRY(jlong, generateKey)(JNIEnv* env, jclass, jobjectArray names, jlongArray values) {
  return guarded(env, [&] {
    Prng prng = Prng::from_entropy();
    return new_handle<NgsSecret>(settings_from_java(env, names, values), prng);
  });
}

BOOTLACE_ENTRY(jlongArray, encrypt)(JNIEnv* env, jclass, jlong handle, jlongArray message) {
  return guarded(env, [&] {
    const auto& secret = from_handle<NgsSecret>(handle);
    const i64 q = modulus_of(*secret.context);
    Prng prng = Prng::from_entropy();
    std::vector<i64> scalar(secret.context->degree());
    secret.key.encrypt(centred_from_java(env, message, q), prng, scalar);
    for (i64& value : scalar) value %= q;  // A ciphertext modulo PQ is also one modulo Q.
    return residues_to_java(env, scalar, q);
  });
}

BOOTLACE_ENTRY(jlongArray, phase)(JNIEnv* env, jclass, jlong handle, jlongArray scalar) {
  return guarded(env, [&] {
    const auto& secret = from_handle<NgsSecret>(handle);
    const i64 q = modulus_of(*secret.context);
    SecretVector<i64> result(secret.context->degree());
    secret.key.phase(centred_from_java(env, scalar, q), q, result);
    return residues_to_java(env, result, q);
  });
}

BOOTLACE_ENTRY(jlong, encryptVector)(JNIEnv* env, jclass, jlong handle, jint base, jlongArray message) {
  return guarded(env, [&] {
    const auto& secret = from_handle<NgsSecret>(handle);
    return new_handle<NgsVector>(secret, static_cast<std::size_t>(base),
                                 centred_from_java(env, message, modulus_of(*secret.context)));
  });
}

BOOTLACE_ENTRY(jlongArray, multiply)(JNIEnv* env, jclass, jlong handle, jlongArray scalar) {
  return guarded(env, [&] {
    const auto& vector = from_handle<NgsVector>(handle);
    const i64 q = modulus_of(*vector.context);
    std::vector<i64> result = ngs_product(*vector.ring, vector.rows, centred_from_java(env, scalar, q));
    return residues_to_java(env, result, q);
  });
}

}  // namespace bootlace::jni
