package dev.bootlace.spark;

import dev.bootlace.BfvParameters;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One local session for all tests, with three CPUs for each of two tasks, and toy keys. */
final class Local {
  static final IntType U4 = IntType.unsigned(4);
  static final Path FOLDER = newFolder();
  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[6]")
          .config("spark.task.cpus", 3)
          .config("spark.ui.enabled", false)
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.sql.shuffle.partitions", 3)
          .config("spark.sql.warehouse.dir", FOLDER.resolve("warehouse").toString())
          .getOrCreate();

  static final Tenant RGSW = Tenant.of(Parameters.named("toy-rgsw"));
  static final Tenant BATCH = Tenant.of(Parameters.named("toy-batch"));

  /** Integers are in radix 8 here, and in bits on the named toy sets. */
  static final Tenant DIGITS =
      Tenant.of(
          BfvParameters.builder()
              .tableBits(7)
              .inputWeight(20)
              .lweDimension(16)
              .lweKeyWeight(4)
              .ringDegree(128)
              .plaintextModulus(3329)
              .polynomial(4, 4)
              .keySwitch(101711873, 4)
              .build());

  record Tenant(ClientKey client, Path file, ServerKeyReference reference) {
    static Tenant of(Parameters parameters) {
      ClientKey client = ClientKey.generate(parameters.allowInsecure());
      Path file = FOLDER.resolve(client.keyId() + " server.key");
      try (ServerKey server = client.newServerKey()) {
        server.writeTo(file);
        return new Tenant(client, file, ServerKeyReference.of(server, file.toUri().toString()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    SparkEvaluator evaluator() {
      return SparkEvaluator.of(SPARK, reference);
    }

    Dataset<Row> encrypt(Dataset<Row> frame, Map<String, IntType> types) {
      return EncryptedFrames.encrypt(frame, client.newEncryptionKey(), types);
    }

    /** Has a clear id from 0, and x = id mod 16. */
    Dataset<Row> counting(int rows, int partitions) {
      return encrypt(range(rows, partitions, "id", "id % 16 as x"), Map.of("x", U4));
    }

    List<Row> open(Dataset<Row> frame) {
      return EncryptedFrames.collect(frame, client);
    }

    @Override
    public String toString() {
      return client.parameters().name();
    }
  }

  private Local() {}

  static List<Tenant> tenants() {
    return List.of(RGSW, BATCH, DIGITS);
  }

  static Dataset<Row> range(int rows, int partitions, String... columns) {
    return SPARK.range(0, rows, 1, partitions).selectExpr(columns);
  }

  /** Returns a circuit from x to y. */
  static Circuit ofX(UnaryOperator<IntWire> function) {
    Circuit.Builder c = Circuit.builder();
    return c.output("y", function.apply(c.input("x", U4))).build();
  }

  private static Path newFolder() {
    try {
      Path folder = Files.createTempDirectory("bootlace-spark");
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
