package dev.bootlace.spark.jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.when;

import dev.bootlace.BitWire;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.spark.EncryptedFrames;
import dev.bootlace.spark.ServerKeyReference;
import dev.bootlace.spark.SparkEvaluator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Counts the rows of a CSV file with age >= 40, education_num >= 13 and hours_per_week > 40, and
 * adds up their hours. The client key stays in the driver. Takes the file, a parameter set, and a
 * folder that the executors can read.
 */
public final class CensusJob {
  static final IntType BYTE = IntType.unsigned(8);
  static final Map<String, IntType> TYPES =
      Map.of("age", BYTE, "education_num", BYTE, "hours_per_week", BYTE);

  private CensusJob() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      throw new IllegalArgumentException("usage: CensusJob CSV PARAMETERS FOLDER");
    }
    Parameters parameters = Parameters.named(args[1]);
    Path folder = Path.of(args[2]).toAbsolutePath();
    try (SparkSession spark = SparkSession.builder().appName("census").getOrCreate();
        ClientKey client = ClientKey.generate(parameters)) {
      // A producer encrypts with the public key. It sees the clear rows, so in real use it is a job
      // of its own, on other machines. Each partition becomes a file, and later a task.
      String table = "file:" + folder.resolve("census.parquet");
      Dataset<Row> plain = readCsv(spark, Path.of(args[0]).toAbsolutePath()).repartition(2);
      EncryptedFrames.encrypt(plain, client.newEncryptionKey(), TYPES)
          .write()
          .options(EncryptedFrames.parquetOptions())
          .mode("overwrite")
          .parquet(table);

      // The cluster computes with the server key.
      SparkEvaluator fhe = SparkEvaluator.of(spark, publish(client, folder.resolve("server.key")));
      long start = System.nanoTime();
      Dataset<Row> totals = fhe.aggregate(spark.read().parquet(table), query());

      // The client decrypts.
      Row answer = EncryptedFrames.collect(totals, client).get(0);
      System.out.printf(
          "%s rows, %s hours (%s s)%n",
          answer.get(0), answer.get(1), (System.nanoTime() - start) / 1_000_000_000);
      fhe.bootstraps().ifPresent(count -> System.out.println(count + " bootstraps"));
    }
  }

  static Circuit query() {
    Circuit.Builder c = Circuit.builder();
    IntWire hours = c.input("hours_per_week", BYTE);
    BitWire hit =
        c.input("age", BYTE).ge(40).and(c.input("education_num", BYTE).ge(13)).and(hours.gt(40));
    return c.output("rows", hit.count()).output("hours", hit.select(hours, 0).sum()).build();
  }

  static ServerKeyReference publish(ClientKey client, Path file) throws IOException {
    try (ServerKey server = client.newServerKey()) {
      server.writeTo(file);
    }
    return ServerKeyReference.of(file, "file:" + file);
  }

  /** Takes commas, semicolons or tabs between cells. An empty cell is null. */
  private static Dataset<Row> readCsv(SparkSession spark, Path file) {
    Dataset<Row> lines = spark.read().text("file:" + file);
    Dataset<String> filled =
        lines.where(col("value").rlike("[^\\s,;\\uFEFF]")).as(Encoders.STRING());
    String header = filled.isEmpty() ? "" : filled.head();
    Dataset<Row> text =
        spark
            .read()
            .option("header", true)
            .option("sep", header.contains(",") ? "," : header.contains(";") ? ";" : "\t")
            .option("escape", "\"")
            .option("ignoreLeadingWhiteSpace", true)
            .option("ignoreTrailingWhiteSpace", true)
            .option("mode", "FAILFAST")
            .csv(filled);
    return text.select(TYPES.keySet().stream().map(CensusJob::wholeNumber).toArray(Column[]::new));
  }

  /** A plain cast would round fractions, and on Spark 3 turn other text into null. */
  private static Column wholeNumber(String name) {
    Column cell = trim(col(name));
    return when(cell.rlike("^[0-9]{1,9}$"), cell.cast("int"))
        .when(
            cell.notEqual(""),
            raise_error(concat_ws(" ", lit(name), lit("must be a whole number"))))
        .as(name);
  }
}
