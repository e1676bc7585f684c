/** JMH benchmarks, all through the public API. */
@NullMarked
package dev.bootlace.benchmarks;

import org.jspecify.annotations.NullMarked;
