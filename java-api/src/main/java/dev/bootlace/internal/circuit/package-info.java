/** Circuits, from reading them to running them. */
@NullMarked
package dev.bootlace.internal.circuit;

import org.jspecify.annotations.NullMarked;
