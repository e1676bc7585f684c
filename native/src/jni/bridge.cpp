#include "jni/bridge.h"

#include <array>
#include <cstdio>
#include <limits>
#include <new>

#include "jni/binding.h"
#include "kernel/live_bytes.h"
#include "math/require.h"

namespace bootlace::jni {
namespace {

void raise(JNIEnv* env, jclass type, const char* message) noexcept {
  if (type != nullptr) env->ThrowNew(type, message);
}

jsize length_of(JNIEnv* env, jarray array) {
  require(array != nullptr, "an array is null");
  return env->GetArrayLength(array);
}

jsize java_size(std::size_t size) {
  require(size <= static_cast<std::size_t>(std::numeric_limits<jsize>::max()), "the result is too long for an array");
  return static_cast<jsize>(size);
}

template <class Word, class Array, class JavaWord>
std::vector<Word> copy_in(JNIEnv* env, Array array, void (JNIEnv::*get)(Array, jsize, jsize, JavaWord*)) {
  const jsize length = length_of(env, array);
  std::vector<Word> values(static_cast<std::size_t>(length));
  (env->*get)(array, 0, length, reinterpret_cast<JavaWord*>(values.data()));
  throw_if_pending(env);
  return values;
}

template <class Word, class Array, class JavaWord>
Array copy_out(JNIEnv* env, std::span<const Word> values, Array (JNIEnv::*make)(jsize),
               void (JNIEnv::*set)(Array, jsize, jsize, const JavaWord*)) {
  Array array = (env->*make)(java_size(values.size()));
  throw_if_pending(env);
  (env->*set)(array, 0, java_size(values.size()), reinterpret_cast<const JavaWord*>(values.data()));
  throw_if_pending(env);
  return array;
}

template <class RowAt>
jobjectArray new_rows(JNIEnv* env, std::size_t count, RowAt row_at) {
  jobjectArray rows = env->NewObjectArray(java_size(count), *Local<jclass>(env, env->FindClass("[I")), nullptr);
  throw_if_pending(env);
  for (std::size_t i = 0; i < count; ++i) {
    const Local<jintArray> row(env, to_java(env, row_at(i)));
    env->SetObjectArrayElement(rows, static_cast<jsize>(i), *row);
    throw_if_pending(env);
  }
  return rows;
}

}  // namespace

void throw_if_pending(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_TRUE) throw JavaException();
}

jmethodID method_of(JNIEnv* env, jobject object, const char* name, const char* signature) {
  require(object != nullptr, "a callback is null");
  const Local<jclass> type(env, env->GetObjectClass(object));
  jmethodID method = env->GetMethodID(*type, name, signature);
  throw_if_pending(env);
  return method;
}

// Running out of native memory is no OutOfMemoryError, which Spark and others answer by ending the process.
void throw_to_java(JNIEnv* env) noexcept {
  if (env->ExceptionCheck() == JNI_TRUE) return;
  const auto fail = [env](const char* message) { raise(env, find_own_class(env, "BootlaceException"), message); };
  try {
    throw;
  } catch (const FormatError& e) {
    raise(env, find_own_class(env, "FormatException"), e.what());
  } catch (const std::invalid_argument& e) {
    raise(env, env->FindClass("java/lang/IllegalArgumentException"), e.what());
  } catch (const OverLimit& e) {
    std::array<char, 256> message{};
    static_cast<void>(std::snprintf(
        message.data(), message.size(),
        "native memory would pass its limit of %zu bytes: %zu were live and %zu more were needed; close keys, or raise "
        "bootlace.native.limit",
        e.most, e.held, e.wanted));
    fail(message.data());
  } catch (const std::bad_alloc&) {
    fail("the system has no more native memory to give");
  } catch (const std::exception& e) {
    fail(e.what());
  } catch (...) {
    fail("unknown native failure");
  }
}

std::string from_java(JNIEnv* env, jstring text) {
  require(text != nullptr, "a string is null");
  std::string result(static_cast<std::size_t>(env->GetStringUTFLength(text)), '\0');
  env->GetStringUTFRegion(text, 0, env->GetStringLength(text), result.data());
  throw_if_pending(env);
  return result;
}

std::vector<u8> from_java(JNIEnv* env, jbyteArray array) {
  return copy_in<u8>(env, array, &JNIEnv::GetByteArrayRegion);
}

std::vector<u32> from_java(JNIEnv* env, jintArray array) {
  return copy_in<u32>(env, array, &JNIEnv::GetIntArrayRegion);
}

std::vector<i64> from_java(JNIEnv* env, jlongArray array) {
  return copy_in<i64>(env, array, &JNIEnv::GetLongArrayRegion);
}

jbyteArray to_java(JNIEnv* env, std::span<const u8> values) {
  return copy_out(env, values, &JNIEnv::NewByteArray, &JNIEnv::SetByteArrayRegion);
}

jintArray to_java(JNIEnv* env, std::span<const u32> values) {
  return copy_out(env, values, &JNIEnv::NewIntArray, &JNIEnv::SetIntArrayRegion);
}

jlongArray to_java(JNIEnv* env, std::span<const i64> values) {
  return copy_out(env, values, &JNIEnv::NewLongArray, &JNIEnv::SetLongArrayRegion);
}

std::vector<std::vector<u32>> rows_from_java(JNIEnv* env, jobjectArray rows) {
  std::vector<std::vector<u32>> result;
  for (jsize i = 0, count = length_of(env, rows); i < count; ++i) {
    result.push_back(from_java(env, *Local<jintArray>(env, env->GetObjectArrayElement(rows, i))));
  }
  return result;
}

Matrix matrix_from_java(JNIEnv* env, jobjectArray rows, std::size_t width) {
  const jsize count = length_of(env, rows);
  Matrix matrix(static_cast<std::size_t>(count) * width);
  for (jsize i = 0; i < count; ++i) {
    const Local<jintArray> row(env, env->GetObjectArrayElement(rows, i));
    require_size(static_cast<std::size_t>(length_of(env, *row)), width, "a sample");
    env->GetIntArrayRegion(*row, 0, java_size(width),
                           reinterpret_cast<jint*>(&matrix.words()[static_cast<std::size_t>(i) * width]));
    throw_if_pending(env);
  }
  return matrix;
}

jobjectArray rows_to_java(JNIEnv* env, const std::vector<std::vector<u32>>& rows) {
  return new_rows(env, rows.size(), [&](std::size_t i) { return std::span(rows[i]); });
}

jobjectArray matrix_to_java(JNIEnv* env, std::span<const u32> words, std::size_t width) {
  return new_rows(env, words.size() / width, [&](std::size_t i) { return words.subspan(i * width, width); });
}

std::vector<i64> centred_from_java(JNIEnv* env, jlongArray array, i64 q) {
  std::vector<i64> values = from_java(env, array);
  for (i64& value : values) {
    require(value >= 0 && value < q, "a coefficient is not from 0 to the modulus less one");
    value = center(value, q);
  }
  return values;
}

jlongArray residues_to_java(JNIEnv* env, std::span<i64> values, i64 q) {
  for (i64& value : values) value = static_cast<i64>(to_residue(value, q));
  return to_java(env, std::span<const i64>(values));
}

Settings settings_from_java(JNIEnv* env, jobjectArray names, jlongArray values) {
  const std::vector<i64> numbers = from_java(env, values);
  require_size(static_cast<std::size_t>(length_of(env, names)), numbers.size(), "the list of setting names");
  Settings::Entries entries;
  for (const i64 number : numbers) {
    const Local<jstring> name(env, env->GetObjectArrayElement(names, java_size(entries.size())));
    entries.emplace_back(from_java(env, *name), number);
  }
  return Settings(std::move(entries));
}

Workers workers_from_java(JNIEnv* env, jint threads, jobject heartbeat) {
  jmethodID accept = method_of(env, heartbeat, "accept", "(J)V");
  return Workers(static_cast<std::size_t>(threads), [=](std::size_t finished) {
    env->CallVoidMethod(heartbeat, accept, static_cast<jlong>(finished));
    throw_if_pending(env);
  });
}

JavaTransfer::JavaTransfer(JNIEnv* env, jobject transfer)
    : env_(env), transfer_(transfer), method_(method_of(env, transfer, "transfer", "(Ljava/nio/ByteBuffer;)V")) {}

void JavaTransfer::write(std::span<const std::byte> bytes) {
  read({const_cast<std::byte*>(bytes.data()), bytes.size()});  // JNI has no read-only view; a sink only drains it.
}

void JavaTransfer::read(std::span<std::byte> bytes) {
  const Local<jobject> view(env_, env_->NewDirectByteBuffer(bytes.data(), java_size(bytes.size())));
  env_->CallVoidMethod(transfer_, method_, *view);
  throw_if_pending(env_);
}

}  // namespace bootlace::jni
