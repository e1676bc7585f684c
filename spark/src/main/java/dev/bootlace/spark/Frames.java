package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** Steps on data frames that classic Spark and Spark Connect both have. */
final class Frames {
  private Frames() {}

  /** Names a column by its exact text, dots and backticks included. */
  static Column column(String name) {
    return functions.col("`" + name.replace("`", "``") + "`");
  }

  /** Spark ignores case by default, and Parquet cannot hold two columns of one name. */
  static void requireDistinct(StructType schema) {
    Set<String> seen = new HashSet<>();
    for (String name : schema.fieldNames()) {
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(
            "two columns would be called " + quote(name) + ", ignoring case; rename one");
      }
    }
  }

  static int indexOf(StructType schema, String name) {
    int index = Arrays.asList(schema.fieldNames()).indexOf(name);
    if (index < 0) {
      throw new IllegalArgumentException(
          "the frame has no column %s, only %s"
              .formatted(quote(name), Arrays.toString(schema.fieldNames())));
    }
    return index;
  }

  /** An encoder drops its schema's metadata, so aliases put it back. */
  static Dataset<Row> mapPartitions(
      Dataset<Row> frame, MapPartitionsFunction<Row, Row> task, StructType schema) {
    requireDistinct(schema);
    return frame
        .mapPartitions(task, Encoders.row(schema))
        .select(
            Arrays.stream(schema.fields())
                .map(field -> column(field.name()).as(field.name(), field.metadata()))
                .toArray(Column[]::new));
  }
}
