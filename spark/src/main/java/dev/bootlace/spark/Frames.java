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
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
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

  /**
   * Maps partitions with every string as its bytes, since Java would replace those that are not
   * UTF-8. An encoder drops its schema's metadata, so aliases put it back.
   */
  static Dataset<Row> mapPartitions(
      Dataset<Row> frame, MapPartitionsFunction<Row, Row> task, StructType schema) {
    requireDistinct(schema);
    return cast(
        cast(frame, withBytes(frame.schema())).mapPartitions(task, Encoders.row(withBytes(schema))),
        schema);
  }

  private static Dataset<Row> cast(Dataset<Row> frame, StructType schema) {
    StructField[] from = frame.schema().fields();
    Column[] columns = new Column[from.length];
    for (int index = 0; index < columns.length; index++) {
      StructField to = schema.fields()[index];
      Column column = column(to.name());
      boolean same = from[index].dataType().equals(to.dataType());
      columns[index] = (same ? column : column.cast(to.dataType())).as(to.name(), to.metadata());
    }
    return frame.select(columns);
  }

  private static StructType withBytes(StructType schema) {
    return new StructType(
        Arrays.stream(schema.fields())
            .map(
                field ->
                    new StructField(
                        field.name(),
                        withBytes(field.dataType()),
                        field.nullable(),
                        Metadata.empty()))
            .toArray(StructField[]::new));
  }

  private static DataType withBytes(DataType type) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(withBytes(array.elementType()), array.containsNull());
    } else if (type instanceof MapType map) {
      return DataTypes.createMapType(
          withBytes(map.keyType()), withBytes(map.valueType()), map.valueContainsNull());
    } else if (type instanceof StructType struct) {
      return withBytes(struct);
    }
    return type.equals(DataTypes.StringType) ? DataTypes.BinaryType : type;
  }
}
