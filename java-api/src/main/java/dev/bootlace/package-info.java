/**
 * Keys, ciphertexts and evaluation. Start at {@link dev.bootlace.ClientKey} and {@link
 * dev.bootlace.Evaluator}.
 */
@NullMarked
package dev.bootlace;

import org.jspecify.annotations.NullMarked;
