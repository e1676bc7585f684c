#include "jni/binding.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <string_view>

#include "jni/bridge.h"
#include "math/require.h"

namespace bootlace::jni {
namespace {

constexpr std::string_view kLoader = "internal/jni/NativeLoader";
constexpr std::size_t kLongestPackage = 400;

/// With slashes, and one at its end. Written once, on loading.
std::array<char, kLongestPackage + 1> own_package{};

jobject call_getter(JNIEnv* env, jobject object, const char* name, const char* signature) {
  jobject result = env->CallObjectMethod(object, method_of(env, object, name, signature));
  throw_if_pending(env);
  return result;
}

/// The loader is the class that called System.load, so its name is on the stack.
void find_own_package(JNIEnv* env) {
  const Local<jclass> type(env, env->FindClass("java/lang/Throwable"));
  jmethodID constructor = env->GetMethodID(*type, "<init>", "()V");
  throw_if_pending(env);
  const Local<jobject> here(env, env->NewObject(*type, constructor));
  const Local<jobjectArray> frames(env, call_getter(env, *here, "getStackTrace", "()[Ljava/lang/StackTraceElement;"));
  std::string package = "dev/bootlace/";  // For a JVM that keeps no stack traces.
  for (jsize i = env->GetArrayLength(*frames); i-- > 0;) {
    const Local<jobject> frame(env, env->GetObjectArrayElement(*frames, i));
    std::string name =
        from_java(env, *Local<jstring>(env, call_getter(env, *frame, "getClassName", "()Ljava/lang/String;")));
    std::replace(name.begin(), name.end(), '.', '/');
    if (name.ends_with(kLoader)) package = name.substr(0, name.size() - kLoader.size());
  }
  require(package.size() <= kLongestPackage, "Bootlace was moved to a package whose name is too long");
  *std::copy(package.begin(), package.end(), own_package.begin()) = '\0';
}

void register_entry(JNIEnv* env, jclass owner, std::string name, std::string descriptor, void* entry) {
  const JNINativeMethod method{name.data(), descriptor.data(), entry};
  env->RegisterNatives(owner, &method, 1);
  throw_if_pending(env);
}

jstring JNICALL version(JNIEnv* env, jclass /*loader*/) { return env->NewStringUTF(BOOTLACE_VERSION); }

void JNICALL bind(JNIEnv* env, jclass /*loader*/, jclass owner, jstring name, jstring descriptor, jstring entry) {
  guarded(env, [&] {
    const std::string symbol = "Java_dev_bootlace_internal_jni_" + from_java(env, entry);
    void* address = dlsym(RTLD_DEFAULT, symbol.c_str());  // The caller's own library is in its default scope.
    if (address == nullptr) throw std::runtime_error("the native core lacks " + symbol);
    register_entry(env, owner, from_java(env, name), from_java(env, descriptor), address);
  });
}

}  // namespace

jclass find_own_class(JNIEnv* env, const char* name) noexcept {
  std::array<char, 2 * kLongestPackage> path{};
  static_cast<void>(std::snprintf(path.data(), path.size(), "%s%s", own_package.data(), name));
  return env->FindClass(path.data());
}

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_10) != JNI_OK) return JNI_ERR;
  guarded(env, [&] {
    find_own_package(env);
    const Local<jclass> loader(env, find_own_class(env, kLoader.data()));
    register_entry(env, *loader, "version", "()Ljava/lang/String;", reinterpret_cast<void*>(version));
    register_entry(env, *loader, "bind", "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V",
                   reinterpret_cast<void*>(bind));
  });
  return JNI_VERSION_10;
}

}  // namespace bootlace::jni
