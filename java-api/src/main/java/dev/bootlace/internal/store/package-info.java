/** The stored format of docs/format.md. */
@NullMarked
package dev.bootlace.internal.store;

import org.jspecify.annotations.NullMarked;
