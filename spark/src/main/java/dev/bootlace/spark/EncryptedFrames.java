package dev.bootlace.spark;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptionKey;
import dev.bootlace.IntType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Encrypts and decrypts columns of data frames.
 *
 * <p>An encrypted frame is <em>packed</em>: each of its rows stands for many rows of the table. An
 * encrypted column is binary, and a clear one is an array with an element for each row. Selecting,
 * dropping and renaming columns, unions and repartitioning work as on any frame. Filters, joins and
 * counts see whole packs. Which values are null is not hidden.
 */
public final class EncryptedFrames {
  private EncryptedFrames() {}

  /**
   * Encrypts the named columns, and packs the others in the clear. A value out of its type's range
   * fails the job.
   *
   * @param types for columns that are boolean, integers, or decimals without a fraction
   */
  public static Dataset<Row> encrypt(
      Dataset<Row> frame, EncryptionKey key, Map<String, IntType> types) {
    PackedSchema packed = EncryptTask.schemaOf(frame.schema(), types, key.keyId());
    return Frames.mapPartitions(
        frame, new EncryptTask(packed, Bytes.of(key::writeTo), false), packed.schema());
  }

  /** The same with the client key, whose ciphertexts are smaller and less noisy. */
  public static Dataset<Row> encrypt(
      Dataset<Row> frame, ShippedClientKey key, Map<String, IntType> types) {
    PackedSchema packed = EncryptTask.schemaOf(frame.schema(), types, key.keyId());
    return Frames.mapPartitions(
        frame, new EncryptTask(packed, key.stored(), true), packed.schema());
  }

  /**
   * Fetches a packed frame and decrypts it in this JVM, so that neither the key nor the result
   * reaches the cluster. A column gets back the type that it was encrypted from. A computed one is
   * boolean for u1, and otherwise the first of long, decimal and string that holds its type.
   */
  public static List<Row> collect(Dataset<Row> frame, ClientKey key) {
    PackedSchema packed = new PackedSchema(frame.schema());
    packed.requireKey(key.keyId());
    List<Row> rows = new ArrayList<>();
    DecryptTask.unpack(frame.collectAsList().iterator(), packed, key).forEachRemaining(rows::add);
    return rows;
  }

  /** As {@link #collect}, but on the executors, for results of any size. */
  public static Dataset<Row> decrypt(Dataset<Row> frame, ShippedClientKey key) {
    PackedSchema packed = new PackedSchema(frame.schema());
    packed.requireKey(key.keyId());
    return Frames.mapPartitions(frame, new DecryptTask(packed, key.stored()), packed.plainSchema());
  }

  /**
   * Returns the options for writing a packed frame as Parquet. The default writer buffers a hundred
   * cells or more for each column, and tries to compress what is random.
   */
  public static Map<String, String> parquetOptions() {
    return Map.of(
        "compression", "none",
        "parquet.enable.dictionary", "false",
        "parquet.page.size.row.check.min", "1",
        "parquet.page.size.row.check.max", "1",
        "parquet.block.size", String.valueOf(32 << 20));
  }
}
