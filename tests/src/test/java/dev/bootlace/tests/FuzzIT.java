package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootlace.Parameters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs Jazzer on each parser, under a 256 MiB heap: from a fixed seed, or for as long as the
 * property fuzz.seconds says. An input that fails is left in tests/target/fuzz.
 */
class FuzzIT {
  /** Room for the largest server key among the fixtures. */
  private static final int LONGEST_INPUT = 420_000;

  private static List<byte[]> files(Path folder, String names) throws IOException {
    List<byte[]> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path :
          paths.filter(file -> file.getFileName().toString().matches(names)).sorted().toList()) {
        files.add(Files.readAllBytes(path));
      }
    }
    return files;
  }

  private static List<byte[]> seeds(String target) throws IOException {
    List<String> texts =
        switch (target) {
          case "bristol" ->
              List.of(
                  "5 9\n2 2 1\n1 2\n\n1 1 1 3 EQ\n1 1 0 4 EQW\n4 2 0 1 2 3 5 6 MAND\n1 1 5 7 INV\n2 1 4 6 8 XOR\n",
                  "1 3\r\n1 1 1\r\n\r\n2 1 0 1 2 AND\r\n");
          case "values" -> List.of("1\n-2\n0x1F\n", "\uFEFF +7 \r\n\r\n255");
          case "parameters" ->
              Stream.of("toy-amortized", "paper-lll24-b-1024-27", "paper-final-beta2", "batch-lut9")
                  .map(name -> Parameters.named(name).toJson())
                  .toList();
          default -> List.of();
        };
    Map<String, String> names =
        Map.of(
            "stored", ".*[.](key|ct)", "program", "circuit.bin", "parameters", "parameters.json");
    List<byte[]> seeds = files(Fixtures.FOLDER, names.getOrDefault(target, ""));
    texts.forEach(text -> seeds.add(text.getBytes(UTF_8)));
    return seeds;
  }

  @ParameterizedTest
  @ValueSource(strings = {"stored", "program", "bristol", "parameters", "values"})
  void noInputCrashesHangsOrExhaustsAParser(String target) throws Exception {
    Path parent = Files.createDirectories(Outcome.ROOT.resolve("tests/target/fuzz"));
    Path folder = Files.createTempDirectory(parent, target);
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    List<byte[]> seeds = seeds(target);
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed" + i), seeds.get(i));
    }
    Integer seconds = Integer.getInteger("fuzz.seconds");
    Outcome outcome =
        Outcome.ofJava(
            folder,
            Map.of(),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-Dbootlace.root=" + Outcome.ROOT,
            "-Dfuzz.target=" + target,
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + FuzzTargets.class.getName(),
            "--instrumentation_includes=dev.bootlace.**",
            "-max_len=" + LONGEST_INPUT,
            "-timeout=60",
            seconds == null ? "-runs=5000" : "-max_total_time=" + seconds,
            seconds == null ? "-seed=1" : "-seed=0",
            corpus.toString());
    outcome.succeeded();
    assertThat(outcome.err()).containsPattern("Done [0-9]{4,} runs");
    outcome
        .err()
        .lines()
        .filter(line -> line.contains("DONE"))
        .forEach(line -> System.out.println(target + ": " + line));
  }
}
