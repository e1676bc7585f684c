package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.internal.text.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The GSW engine at full size. Each run is a process of its own, whose heap and native memory are
 * capped within 12 GiB.
 */
@Tag("slow")
class AmortizedTest {
  @TempDir private Path folder;

  private Outcome run(String command) throws Exception {
    List<String> args =
        new ArrayList<>(
            List.of(
                "-Xmx512m",
                "-Dbootlace.native.limit=11g",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.bootlace.cli.Main"));
    args.addAll(List.of(command.split(" ")));
    return Outcome.ofJava(folder, Map.of(), args.toArray(String[]::new));
  }

  private void write(String name, int[] values) throws IOException {
    Files.write(folder.resolve(name), Arrays.stream(values).mapToObj(String::valueOf).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "amortized-lut7, 1024",
    "paper-gpl23-single, 4",
    "paper-gpl23-3-primes, 2",
    "paper-gpl23-4-primes, 2"
  })
  void aRandomTableIsRightForEveryMessageThroughStoredKeys(String set, int rows) throws Exception {
    Random random = new Random(3);
    int[] table = random.ints(128, 0, 128).toArray();
    int[] values = IntStream.range(0, rows).map(row -> (127 + row * 37) % 128).toArray();
    write("table", table);
    write("values", values);
    assertThat(run("keygen --params " + set + " --allow-insecure --out .").err())
        .contains("MiB of memory");
    run("encrypt --key encryption.key --type digit --in values --out in.ct").succeeded();
    run("lookup --key server.key --table table --in in.ct --out out.ct").succeeded();
    assertThat(
            run("decrypt --key client.key --in out.ct").succeeded().lines().map(Integer::valueOf))
        .containsExactlyElementsOf(Arrays.stream(values).mapToObj(x -> table[x]).toList());
  }

  /** The probe bootstraps one value for each sample, so this is one batch. */
  @Test
  void noiseMatchesTheModel() throws Exception {
    JsonObject noise =
        JsonObject.parse(run("noise --params amortized-lut7 --samples 1024 --json").succeeded());
    double measured = noise.takeDouble("measured_stddev");
    double predicted = noise.takeDouble("predicted_stddev");
    System.out.printf("amortized-lut7: predicted %.4g, measured %.4g%n", predicted, measured);
    assertThat(measured / predicted).isCloseTo(1, within(5 / Math.sqrt(2 * 1024)));
  }
}
