/** Runs the benchmarks beside other libraries, and writes the performance page from them. */
@NullMarked
package dev.bootlace.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
