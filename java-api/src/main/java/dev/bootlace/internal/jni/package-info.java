/** Loading and calling the native core. */
@NullMarked
package dev.bootlace.internal.jni;

import org.jspecify.annotations.NullMarked;
