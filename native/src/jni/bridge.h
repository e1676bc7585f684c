// What all JNI entries share: one exception guard, handles, array copies and calls back into Java.
// Arrays are copied, never pinned, since pinning during long work would stall the collector.
#pragma once

#include <jni.h>

#include <exception>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/settings.h"
#include "scheme/bytes.h"
#include "scheme/workers.h"

namespace bootlace::jni {

/// Unwinds to the guard while a Java exception is pending.
struct JavaException : std::exception {};

void throw_if_pending(JNIEnv* env);

/// A local reference that is released at once, since loops here make more than a frame holds.
template <class Reference>
class Local {
 public:
  Local(JNIEnv* env, jobject reference) : env_(env), reference_(static_cast<Reference>(reference)) {
    throw_if_pending(env);
  }
  Local(const Local&) = delete;
  Local& operator=(const Local&) = delete;
  ~Local() { env_->DeleteLocalRef(reference_); }
  Reference operator*() const noexcept { return reference_; }

 private:
  JNIEnv* env_;
  Reference reference_;
};

jmethodID method_of(JNIEnv* env, jobject object, const char* name, const char* signature);

/// Turns the exception being handled into a pending Java one, unless there is one already.
void throw_to_java(JNIEnv* env) noexcept;

template <class Body>
auto guarded(JNIEnv* env, Body body) noexcept -> decltype(body()) {
  try {
    return body();
  } catch (...) {
    throw_to_java(env);
  }
  return decltype(body())();
}

/// Anything that Java owns by address.
struct Handle {
  virtual ~Handle() = default;
};

template <class T>
struct Owned final : Handle {
  template <class... Arguments>
  explicit Owned(Arguments&&... arguments) : value(std::forward<Arguments>(arguments)...) {}
  T value;
};

template <class T, class... Arguments>
jlong new_handle(Arguments&&... arguments) {
  return reinterpret_cast<jlong>(static_cast<Handle*>(new Owned<T>(std::forward<Arguments>(arguments)...)));
}

inline Handle* to_handle(jlong address) noexcept {
  return reinterpret_cast<Handle*>(address);  // NOLINT(performance-no-int-to-ptr): Java holds it as a number.
}

template <class T>
const T& from_handle(jlong address) {
  const auto* owned = dynamic_cast<const Owned<T>*>(to_handle(address));
  if (owned == nullptr) throw std::invalid_argument("the handle is null or of another kind");
  return owned->value;
}

std::string from_java(JNIEnv* env, jstring text);
std::vector<u8> from_java(JNIEnv* env, jbyteArray array);
std::vector<u32> from_java(JNIEnv* env, jintArray array);
std::vector<i64> from_java(JNIEnv* env, jlongArray array);
jbyteArray to_java(JNIEnv* env, std::span<const u8> values);
jintArray to_java(JNIEnv* env, std::span<const u32> values);
jlongArray to_java(JNIEnv* env, std::span<const i64> values);

/// Java sees residues in [0, q), and the core works centred. The second overwrites its values.
std::vector<i64> centred_from_java(JNIEnv* env, jlongArray array, i64 q);
jlongArray residues_to_java(JNIEnv* env, std::span<i64> values, i64 q);

/// From and to an int[][].
std::vector<std::vector<u32>> rows_from_java(JNIEnv* env, jobjectArray rows);
jobjectArray rows_to_java(JNIEnv* env, const std::vector<std::vector<u32>>& rows);

/// Words on huge pages, which for a batch of samples are far quicker to fill than a vector's.
class Matrix {
 public:
  explicit Matrix(std::size_t size) : size_(size), memory_(size * sizeof(u32)) {}
  [[nodiscard]] std::span<u32> words() noexcept { return {reinterpret_cast<u32*>(memory_.data()), size_}; }

 private:
  std::size_t size_;
  Buffer memory_;
};

/// Between an int[][] whose rows all have `width` words and those rows end to end.
Matrix matrix_from_java(JNIEnv* env, jobjectArray rows, std::size_t width);
jobjectArray matrix_to_java(JNIEnv* env, std::span<const u32> words, std::size_t width);

Settings settings_from_java(JNIEnv* env, jobjectArray names, jlongArray values);

/// Workers whose heartbeat is a Java LongConsumer.
Workers workers_from_java(JNIEnv* env, jint threads, jobject heartbeat);

/// Lends native memory to a Java ByteTransfer, which fills or drains it.
class JavaTransfer final : public ByteSink, public ByteSource {
 public:
  JavaTransfer(JNIEnv* env, jobject transfer);
  void write(std::span<const std::byte> bytes) override;
  void read(std::span<std::byte> bytes) override;

 private:
  JNIEnv* env_;
  jobject transfer_;
  jmethodID method_;
};

}  // namespace bootlace::jni
