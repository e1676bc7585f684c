/** From operations on whole values to bootstraps, by gates or by digit lookups. */
@NullMarked
package dev.bootlace.internal.lowering;

import org.jspecify.annotations.NullMarked;
