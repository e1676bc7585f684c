package dev.bootlace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * A JMH profiler that samples the JVM's threads, but for its compilers, with Linux perf, and
 * reports each {@link Part}'s share. The core must be a file that stays, so pass
 * -Dbootlace.native.path. Without a warm-up iteration, the samples include the benchmark's setup.
 */
public final class PerfShares implements InternalProfiler {
  /** The first that matches a sample's library and symbol takes it. */
  public enum Part {
    NTT("NTTs", "VectorNtt"),
    PRODUCTS("Products", "multiply_columns|VectorLimb::|subtract_rotated"),
    DIGITS("Digits and sums", "VectorRing"),
    KEY_SWITCH("LWE key switch", "add_rows|LweKeySwitch"),
    JAVA("Java and JNI", "^(libjvm|libjava|\\[JIT\\])|Java_dev_|jni::"),
    REST("Rest", "");

    private final String heading;
    private final Pattern symbols;

    Part(String heading, String symbols) {
      this.heading = heading;
      this.symbols = Pattern.compile(symbols);
    }

    public String heading() {
      return heading;
    }
  }

  /** How often to look whether perf has begun to write, and so to sample. */
  private static final long POLL_NANOS = 10_000_000;

  private @Nullable Process recording;
  private Path samples = Path.of("");

  /** Sums the lines of a report: a count of samples, and then a library, a symbol and a thread. */
  static Map<Part, Double> shares(String report) {
    Map<Part, Double> shares = new EnumMap<>(Part.class);
    Arrays.stream(Part.values()).forEach(part -> shares.put(part, 0.0));
    for (String line : report.lines().toList()) {
      String[] fields = line.strip().split("\\s+", 2);
      if (fields.length == 2 && fields[0].matches("[0-9]+") && !line.contains(" CompilerThre")) {
        Arrays.stream(Part.values())
            .filter(part -> part.symbols.matcher(fields[1]).find())
            .findFirst()
            .ifPresent(part -> shares.merge(part, Double.valueOf(fields[0]), Double::sum));
      }
    }
    double total = shares.values().stream().mapToDouble(count -> count).sum();
    if (total == 0) {
      throw new IllegalStateException("perf took no samples");
    }
    shares.replaceAll((part, count) -> 100 * count / total);
    return shares;
  }

  @Override
  public String getDescription() {
    return "Shares of time, from perf";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    if (iteration.getType() == IterationType.MEASUREMENT) {
      try {
        samples = Files.createTempFile("bootlace", ".perf");
        String pid = Long.toString(ProcessHandle.current().pid());
        recording =
            perf("record", "-qN", "-e", "cpu-clock", "-F", "2000", "-p", pid, "-o" + samples)
                .start();
        while (recording.isAlive() && Files.size(samples) == 0) {
          LockSupport.parkNanos(POLL_NANOS);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (recording == null) {
      return List.of();
    }
    recording.destroy();
    recording.onExit().join();
    try {
      Process report =
          perf("report", "--stdio", "-F", "sample,dso,sym,comm", "-i" + samples).start();
      String text = new String(report.getInputStream().readAllBytes(), UTF_8);
      Files.delete(samples);
      return shares(text).entrySet().stream()
          .map(e -> new ScalarResult(e.getKey().name(), e.getValue(), "%", AggregationPolicy.AVG))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ProcessBuilder perf(String... arguments) {
    ProcessBuilder builder = new ProcessBuilder("perf").redirectError(Redirect.DISCARD);
    builder.command().addAll(List.of(arguments));
    return builder;
  }
}
