/** Not part of the API: this package and those below it change without notice. */
@NullMarked
package dev.bootlace.internal;

import org.jspecify.annotations.NullMarked;
