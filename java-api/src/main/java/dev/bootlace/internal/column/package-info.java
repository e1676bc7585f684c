/** Ciphertexts in memory. */
@NullMarked
package dev.bootlace.internal.column;

import org.jspecify.annotations.NullMarked;
