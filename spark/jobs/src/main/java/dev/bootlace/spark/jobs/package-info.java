/** An example job and a benchmark, for spark-submit. */
@NullMarked
package dev.bootlace.spark.jobs;

import org.jspecify.annotations.NullMarked;
