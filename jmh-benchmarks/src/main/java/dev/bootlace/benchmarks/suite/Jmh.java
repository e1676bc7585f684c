package dev.bootlace.benchmarks.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs trials, and keeps their results. JMH is a process of its own, since only the environment can
 * choose a kernel.
 */
final class Jmh {
  private final boolean quick;
  private final Map<Trial, JsonNode> results = new HashMap<>();

  Jmh(boolean quick) {
    this.quick = quick;
  }

  boolean isQuick() {
    return quick;
  }

  /** Returns the median over iterations of the time for one call. */
  double millis(Trial trial) {
    return result(trial).required("primaryMetric").at("/scorePercentiles/50.0").asDouble();
  }

  /** The same, never from an earlier run: both sides of a ratio must meet the same machine. */
  double millisNow(Trial trial) {
    results.remove(trial);
    return millis(trial);
  }

  /** Returns what a profiler reported under this name. */
  double metric(Trial trial, String name) {
    return result(trial).required("secondaryMetrics").required(name).required("score").asDouble();
  }

  private JsonNode result(Trial trial) {
    return results.computeIfAbsent(trial, this::run);
  }

  private JsonNode run(Trial trial) {
    System.err.println(
        String.join(" ", trial.method(), String.join(" ", trial.options()), trial.kernel()));
    try {
      Path file = Files.createTempFile("bootlace", ".json");
      try {
        List<String> arguments = new ArrayList<>();
        arguments.addAll(List.of("org.openjdk.jmh.Main", "[.]" + trial.method() + "$"));
        arguments.addAll(List.of("-foe", "true", "-to", "60m", "-rf", "json", "-rff", "" + file));
        arguments.addAll(List.of("-prof", "dev.bootlace.benchmarks.Resident"));
        arguments.addAll(trial.length().options(quick));
        arguments.addAll(trial.options());
        Programs.output(
            Programs.java(arguments),
            trial.kernel().isEmpty() ? Map.of() : Map.of("BOOTLACE_KERNEL", trial.kernel()));
        return new ObjectMapper().readTree(file.toFile()).required(0);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
