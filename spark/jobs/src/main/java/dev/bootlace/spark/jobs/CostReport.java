package dev.bootlace.spark.jobs;

import static dev.bootlace.spark.jobs.CensusJob.BYTE;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import dev.bootlace.spark.EncryptedFrames;
import dev.bootlace.spark.ShippedClientKey;
import dev.bootlace.spark.SparkEvaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * What Spark adds to the library's time, or an executor's memory, in local mode. The job reads
 * Parquet, compares a byte with a constant, and writes Parquet. Takes {@code time} or {@code
 * memory}, a parameter set and a row count.
 */
public final class CostReport {
  private static final int REPEATS = 3;

  private final SparkSession spark;
  private final ClientKey client;
  private final Path folder;
  private final int rows;
  private final Circuit circuit;
  private final SparkEvaluator fhe;

  private CostReport(SparkSession spark, ClientKey client, Path folder, int rows)
      throws IOException {
    this.spark = spark;
    this.client = client;
    this.folder = folder;
    this.rows = rows;
    Circuit.Builder c = Circuit.builder();
    circuit = c.output("old", c.input("age", BYTE).ge(40)).build();
    fhe = SparkEvaluator.of(spark, CensusJob.publish(client, folder.resolve("server.key")));
  }

  public static void main(String[] args) throws Exception {
    Path folder = Files.createTempDirectory("bootlace-spark");
    try (SparkSession spark = SparkSession.builder().getOrCreate();
        ClientKey client = ClientKey.generate(Parameters.named(args[1]))) {
      CostReport report = new CostReport(spark, client, folder, Integer.parseInt(args[2]));
      System.out.printf("%s, %s rows:%n", args[1], args[2]);
      if (args[0].equals("time")) {
        report.time(spark.sparkContext().defaultParallelism());
      } else {
        report.memory();
      }
    } finally {
      org.apache.commons.io.FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Both sides run one single-threaded evaluation on each core. They take turns. */
  private void time(int cores) throws Exception {
    encrypt(cores);
    ExecutorService threads = Executors.newFixedThreadPool(cores);
    try (ServerKey server = ServerKey.readFrom(folder.resolve("server.key"))) {
      Evaluator library = Evaluator.builder(server).threads(1).build();
      List<Callable<Results>> runs = new ArrayList<>();
      while (runs.size() < cores) {
        long[] ages = LongStream.range(0, rows / cores).map(row -> row % 100).toArray();
        Map<String, EncryptedInts> input =
            Map.of("age", client.newEncryptionKey().encrypt(BYTE, ages));
        runs.add(() -> library.run(circuit, input));
      }
      for (int repeat = 0; repeat <= REPEATS; repeat++) {
        long start = System.nanoTime();
        for (Future<Results> run : threads.invokeAll(runs)) {
          run.get();
        }
        double alone = (System.nanoTime() - start) / 1e9;
        double inSpark = evaluate();
        System.out.printf(
            Locale.ROOT,
            "  library %.2f s, Spark %.2f s, ratio %.3f%s%n",
            alone,
            inSpark,
            inSpark / alone,
            repeat == 0 ? " (warm-up; Spark loads the key)" : "");
      }
      System.out.printf(
          "  bootstraps: library %s, Spark %s%n",
          library.bootstraps(), fhe.bootstraps().orElseThrow());
    } finally {
      threads.shutdown();
    }
    check();
  }

  /** One task takes all rows. */
  private void memory() throws IOException {
    encrypt(1);
    Files.writeString(Path.of("/proc/self/clear_refs"), "5"); // Forgets the peak of key generation.
    double seconds = evaluate();
    String peak =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findAny()
            .orElseThrow();
    System.out.printf(
        Locale.ROOT,
        "  %.1f s, peak resident %d MiB with a heap of %d MiB; advised overhead %s%n",
        seconds,
        Long.parseLong(peak.replaceAll("\\D", "")) >> 10,
        Runtime.getRuntime().maxMemory() >> 20,
        SparkEvaluator.memoryOverhead(client.parameters(), circuit, 1, 1, 1));
    check();
  }

  private void encrypt(int partitions) {
    Dataset<Row> plain = spark.range(0, rows, 1, partitions).selectExpr("id", "id % 100 as age");
    write(EncryptedFrames.encrypt(plain, client.newEncryptionKey(), Map.of("age", BYTE)), "in");
  }

  private double evaluate() {
    long start = System.nanoTime();
    write(fhe.evaluate(read("in"), circuit), "out");
    return (System.nanoTime() - start) / 1e9;
  }

  private void check() {
    Dataset<Row> plain = EncryptedFrames.decrypt(read("out"), ShippedClientKey.of(client));
    if (plain.where("old = (id % 100 >= 40)").count() != rows) {
      throw new IllegalStateException("a result is wrong");
    }
  }

  private Dataset<Row> read(String name) {
    return spark.read().parquet("file:" + folder.resolve(name));
  }

  private void write(Dataset<Row> packed, String name) {
    packed
        .write()
        .options(EncryptedFrames.parquetOptions())
        .mode("overwrite")
        .parquet("file:" + folder.resolve(name));
  }
}
