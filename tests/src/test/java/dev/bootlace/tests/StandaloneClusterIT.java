package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example job under spark-submit, on real distributions, with processes on loopback. */
@Tag("slow")
@Timeout(1800)
class StandaloneClusterIT {
  private static final String OLD_LINE = "3.5.10";
  private static final String NEW_LINE = "4.3.0";
  private static final Path ADULT = Outcome.ROOT.resolve("../shared/data/adult.csv");
  private static final String ADULT_ANSWER = "2785 rows, 148886 hours";
  private static final String LOADED = "Loaded ServerKey";

  @TempDir private Path folder;

  @Test
  void eachExecutorLoadsTheKeyOnce() throws Exception {
    assumeTrue(Files.exists(ADULT), "the Adult data is absent");
    assertThat(output(demo(NEW_LINE, ADULT, "batch-lut8"))).contains(ADULT_ANSWER);
    assertThat(keyLoadsOfExecutors()).containsExactly(1L, 1L);
  }

  @Test
  void theAnswersSurviveAKilledExecutor() throws Exception {
    assumeTrue(Files.exists(ADULT), "the Adult data is absent");
    Process job = demo(OLD_LINE, ADULT, "batch-lut8");
    while (!keyLoadsOfExecutors().equals(List.of(1L, 1L)) && job.isAlive()) {
      Thread.sleep(500);
    }
    Thread.sleep(10_000); // Into the first batches, which take minutes.
    job.descendants()
        .filter(child -> commandOf(child).contains("CoarseGrainedExecutorBackend"))
        .findAny()
        .orElseThrow()
        .destroyForcibly();
    assertThat(output(job)).contains(ADULT_ANSWER);
    assertThat(Files.readString(folder.resolve("err"))).contains("Lost executor");
    assertThat(keyLoadsOfExecutors()).containsExactly(1L, 1L, 1L);
  }

  /** Its CSV file is as a spreadsheet saves it. */
  @Test
  void theJobRunsUnderSparkConnect() throws Exception {
    String text =
        "\uFEFF\r\nage ; education_num;hours_per_week\r\n50;14; 45\r\n\r\n;16;99\r\n30;14;50\r\n";
    Process job =
        start(
            NEW_LINE,
            "bin/spark-submit",
            "--master=local[2]",
            "--conf=spark.api.mode=connect",
            "--conf=spark.connect.grpc.binding.address=127.0.0.1",
            "--class=dev.bootlace.spark.jobs.CensusJob",
            "spark/jobs/target/jobs.jar",
            Files.writeString(folder.resolve("people.csv"), text).toString(),
            "gates",
            folder.toString());
    assertThat(output(job)).contains("1 rows, 45 hours").doesNotContain("bootstraps");
  }

  /** In Connect mode, spark-submit starts a server and leaves it running. */
  @AfterEach
  void stopDaemons() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".pid")).toList()) {
        ProcessHandle.of(Long.parseLong(Files.readString(file).strip()))
            .ifPresent(ProcessHandle::destroy);
      }
    }
  }

  private Process demo(String version, Path csv, String set) throws IOException {
    return start(version, "bin/spark-demo", csv.toString(), set, folder.toString());
  }

  private Process start(String version, String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(Outcome.ROOT.toFile());
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("SPARK_VERSION", version);
    builder.environment().put("SPARK_PID_DIR", folder.toString());
    return builder
        .redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile())
        .start();
  }

  private String output(Process job) throws Exception {
    try {
      assertThat(job.waitFor()).as(Files.readString(folder.resolve("err"))).isZero();
    } finally {
      job.descendants().forEach(ProcessHandle::destroy);
    }
    return Files.readString(folder.resolve("out"));
  }

  /** Executor logs lie at worker/application/executor/stderr. */
  private List<Long> keyLoadsOfExecutors() throws IOException {
    List<Long> loads = new ArrayList<>();
    for (String worker : List.of("worker1", "worker2")) {
      if (Files.isDirectory(folder.resolve(worker))) {
        try (Stream<Path> logs =
            Files.find(folder.resolve(worker), 3, (path, kind) -> path.endsWith("stderr"))) {
          for (Path log : logs.toList()) {
            loads.add(
                Files.readAllLines(log).stream().filter(line -> line.contains(LOADED)).count());
          }
        }
      }
    }
    return loads;
  }

  private static String commandOf(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }
}
