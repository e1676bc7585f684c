/** Short programs, each run by a test. */
@NullMarked
package dev.bootlace.examples;

import org.jspecify.annotations.NullMarked;
