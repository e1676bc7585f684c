/** Text files and JSON. */
@NullMarked
package dev.bootlace.internal.text;

import org.jspecify.annotations.NullMarked;
