package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedInts;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built jars, each in a JVM of its own. */
class PackagingIT {
  private static final Path GREATER = Outcome.ROOT.resolve("examples/circuits/greater8.txt");

  @TempDir Path folder;

  private Outcome cli(String kernel, String command) throws Exception {
    return Outcome.ofJava(
        folder,
        Map.of("BOOTLACE_KERNEL", kernel),
        Stream.concat(Stream.of("-jar", Outcome.CLI), Arrays.stream(command.split(" ")))
            .toArray(String[]::new));
  }

  private static String example(String name) {
    return Outcome.ROOT
        .resolve("examples/src/main/java/dev/bootlace/examples/" + name + ".java")
        .toString();
  }

  @Test
  void aProcessWithOnlyTheServerKeyGivesTheSameBytesOnEveryKernel() throws Exception {
    Files.copy(GREATER, folder.resolve("greater"));
    try (ClientKey client = ClientKey.generate(Parameters.named("gates"));
        ServerKey server = client.newServerKey()) {
      server.writeTo(folder.resolve("server.key"));
      client.encrypt(IntType.unsigned(8), 200, 3).writeTo(folder.resolve("a.ct"));
      client.encrypt(IntType.unsigned(8), 199).writeTo(folder.resolve("b.ct"));
      String command =
          "circuit --key server.key --circuit greater --in a.ct --in b.ct --stats stats --out ";
      cli("", command + "vector.ct").succeeded();
      cli("scalar", command + "scalar.ct --threads 1").succeeded();
      assertThat(Files.readString(folder.resolve("stats"))).contains("\"kernel\": \"scalar\"");
      assertThat(client.decrypt(EncryptedInts.readFrom(folder.resolve("vector.ct"))))
          .containsExactly(1, 0);
      assertThat(folder.resolve("scalar.ct")).hasSameBinaryContentAs(folder.resolve("vector.ct"));
    }
  }

  @Test
  void anOutputToStandardOutputIsAppendedToTheLogBehindIt() throws Exception {
    cli("", "keygen --params toy-rgsw --allow-insecure --out .").succeeded();
    Files.writeString(folder.resolve("values"), "1");
    Path log = Files.writeString(folder.resolve("log"), "earlier\n");
    List<String> command = new ArrayList<>(List.of(Outcome.JAVA, "-jar", Outcome.CLI));
    command.addAll(
        List.of("encrypt --key client.key --type bit --in values --out /dev/stdout".split(" ")));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    assertThat(
            builder
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start()
                .waitFor())
        .isZero();
    assertThat(Files.readAllBytes(log)).startsWith("earlier\nBOOTLACE".getBytes(UTF_8));
  }

  @Test
  void anUnknownKernelIsOneClearLine() throws Exception {
    Outcome outcome = cli("abacus", "info");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("BOOTLACE_KERNEL", "abacus", "scalar").hasLineCount(1);
  }

  @Test
  void theDemoRunsAndLeavesNothingBehind() throws Exception {
    Outcome demo =
        Outcome.ofJava(folder, Map.of(), "-Djava.io.tmpdir=" + folder, "-jar", Outcome.CLI, "demo");
    assertThat(demo.succeeded()).contains("128-bit", "4 rows, with 31 hours of overtime", " ms");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ScoringService|[176, 47]",
        "DecisionTree|[0, 1, 2, 2]",
        "CsvQuery|3 rows, 141 hours"
      })
  void integerExamplesGiveTheirAnswers(String name, String answer) throws Exception {
    String people = Outcome.ROOT.resolve("examples/data/people.csv").toString();
    assertThat(
            Outcome.ofJava(folder, Map.of(), "-cp", Outcome.library(), example(name), people)
                .succeeded())
        .startsWith(answer);
  }

  @Test
  @Tag("slow")
  void theQueryOverTheAdultDataIsRightUnderBatchLut8() throws Exception {
    Path adult = Outcome.ROOT.resolve("../shared/data/adult.csv");
    assumeTrue(Files.exists(adult), "the Adult data is not beside this checkout");
    String answer =
        Outcome.ofJava(
                folder,
                Map.of(),
                "-cp",
                Outcome.library(),
                example("CsvQuery"),
                adult.toString(),
                "batch-lut8")
            .succeeded();
    System.out.print(answer);
    assertThat(answer).startsWith("2785 rows, 148886 hours");
  }

  @Test
  void examplesNeedOnlyTheLibraryJarAndItsDependency() throws Exception {
    assertThat(
            Outcome.ofJava(folder, Map.of(), "-cp", Outcome.library(), example("TableLookup"))
                .succeeded())
        .isEqualTo("[0, 2, 3, 4]\n");
    assertThat(
            Outcome.ofJava(
                    folder,
                    Map.of(),
                    "-cp",
                    Outcome.library(),
                    example("ClientAndServer"),
                    GREATER.toString(),
                    ".")
                .succeeded())
        .isEqualTo("[true, false, false]\n");
  }
}
