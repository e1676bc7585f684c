// Binds the entries to their Java classes in whatever package those are, since a shaded jar may have moved them.
#pragma once

#include <jni.h>

namespace bootlace::jni {

/// FindClass for a name within the package dev.bootlace, wherever that now is. Allocates no native memory.
jclass find_own_class(JNIEnv* env, const char* name) noexcept;

}  // namespace bootlace::jni
