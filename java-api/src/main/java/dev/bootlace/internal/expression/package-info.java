/** Circuits as users state them: typed operations on whole values. */
@NullMarked
package dev.bootlace.internal.expression;

import org.jspecify.annotations.NullMarked;
