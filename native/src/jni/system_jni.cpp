// The entries of dev.bootlace.internal.jni.NativeSystem.
#include <fcntl.h>
#include <unistd.h>

#include <string>

#include "jni/bridge.h"
#include "kernel/live_bytes.h"
#include "math/dispatch.h"

#define BOOTLACE_ENTRY(Result, name) \
  extern "C" JNIEXPORT Result JNICALL Java_dev_bootlace_internal_jni_NativeSystem_##name

namespace bootlace::jni {
namespace {

std::string path_from_java(JNIEnv* env, jbyteArray path) {
  const std::vector<u8> bytes = from_java(env, path);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

BOOTLACE_ENTRY(jstring, kernel)(JNIEnv* env, jclass) {
  return guarded(env, [&] { return env->NewStringUTF(active_target().name.data()); });
}

BOOTLACE_ENTRY(jstring, kernels)(JNIEnv* env, jclass) {
  return guarded(env, [&] {
    std::string names;
    for (const Target* target : supported_targets()) names.append(target->name).push_back(' ');
    return env->NewStringUTF(names.c_str());
  });
}

BOOTLACE_ENTRY(jlong, liveBytes)(JNIEnv*, jclass) { return static_cast<jlong>(live_bytes()); }

BOOTLACE_ENTRY(jlong, byteLimit)(JNIEnv*, jclass) { return static_cast<jlong>(byte_limit()); }

BOOTLACE_ENTRY(void, limitBytes)(JNIEnv*, jclass, jlong most) { limit_bytes(static_cast<std::size_t>(most)); }

BOOTLACE_ENTRY(jint, openUnnamed)(JNIEnv* env, jclass, jbyteArray folder, jint mode) {
  return guarded(env,
                 [&] { return open(path_from_java(env, folder).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode); });
}

BOOTLACE_ENTRY(jboolean, link)(JNIEnv* env, jclass, jint descriptor, jbyteArray path) {
  return guarded(env, [&]() -> jboolean {
    const std::string from = "/proc/self/fd/" + std::to_string(descriptor);
    const int status = linkat(AT_FDCWD, from.c_str(), AT_FDCWD, path_from_java(env, path).c_str(), AT_SYMLINK_FOLLOW);
    return status == 0 ? JNI_TRUE : JNI_FALSE;
  });
}

BOOTLACE_ENTRY(void, close)(JNIEnv*, jclass, jint descriptor) { close(descriptor); }

}  // namespace bootlace::jni
