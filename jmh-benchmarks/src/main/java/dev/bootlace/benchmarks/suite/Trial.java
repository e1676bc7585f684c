package dev.bootlace.benchmarks.suite;

import java.util.ArrayList;
import java.util.List;

/**
 * One JMH benchmark with all its parameters.
 *
 * @param method as in {@code GateBenchmark.run}
 * @param length of one call, which decides how often it is repeated
 * @param options for JMH's command line
 * @param kernel to force, or empty for the default
 */
record Trial(String method, Length length, List<String> options, String kernel) {
  /** JMH's options for the full run and the quick one. */
  enum Length {
    /** Milliseconds, after the 5,000 calls that Java's optimizing compiler waits for. */
    WARMED("-wi 1 -w 45s -i 7 -r 1s", "-wi 1 -w 3s -i 3 -r 500ms"),
    MILLISECONDS("-wi 1 -w 1s -i 5 -r 500ms", "-wi 1 -w 500ms -i 3 -r 300ms"),
    /** Seconds, after one call, which keeps the making of keys out of a profile. */
    PRIMED("-bm ss -wi 1 -i 2", "-bm ss -wi 1 -i 1"),
    SECONDS("-bm ss -wi 0 -i 3", "-bm ss -wi 0 -i 1"),
    MINUTES("-bm ss -wi 0 -i 1", "-bm ss -wi 0 -i 1");

    private final String full;
    private final String quick;

    Length(String full, String quick) {
      this.full = full;
      this.quick = quick;
    }

    List<String> options(boolean quickly) {
      return List.of((quickly ? quick : full).split(" ", -1));
    }
  }

  static Trial of(String method, Length length) {
    return new Trial(method, length, List.of(), "");
  }

  Trial with(String parameter, Object value) {
    return plus("-p", parameter + "=" + value);
  }

  Trial plus(String... more) {
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of(more));
    return new Trial(method, length, List.copyOf(all), kernel);
  }

  Trial once() {
    return length == Length.SECONDS ? new Trial(method, Length.MINUTES, options, kernel) : this;
  }

  /** Runs long enough first that a profile shows the steady state. */
  Trial primed() {
    Length longer = length == Length.MILLISECONDS ? Length.WARMED : Length.PRIMED;
    return new Trial(method, longer, options, kernel);
  }

  Trial on(String forced) {
    return new Trial(method, length, options, forced);
  }
}
