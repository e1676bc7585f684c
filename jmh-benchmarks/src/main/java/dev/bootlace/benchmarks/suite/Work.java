package dev.bootlace.benchmarks.suite;

import dev.bootlace.Parameters;
import dev.bootlace.benchmarks.Variants;
import dev.bootlace.benchmarks.suite.Trial.Length;

/**
 * One call of an evaluator on one thread.
 *
 * @param benchmark its class
 * @param set as {@link Variants} names it
 * @param rows in each input
 */
record Work(String benchmark, String set, int rows) {
  static final int BATCH = 32768;

  static Work gate(String set, int rows) {
    return new Work("GateBenchmark", set, rows);
  }

  static Work lookup(String set, int rows) {
    return new Work("LookupBenchmark", set, rows);
  }

  Parameters parameters() {
    return Variants.named(set);
  }

  Length length() {
    Parameters parameters = parameters();
    boolean singly =
        parameters.batchSize() == 1 || (parameters.engine().equals("adaptive") && rows <= 1024);
    if (parameters.engine().equals("gsw")
        || parameters.tableBits() > 9
        || rows > (singly ? 1024 : BATCH)) {
      return Length.MINUTES;
    }
    return singly && rows <= 100 ? Length.MILLISECONDS : Length.SECONDS;
  }

  Trial trial() {
    return Trial.of(benchmark + ".run", length()).with("set", set).with("rows", rows);
  }
}
