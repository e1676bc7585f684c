package dev.bootlace.spark;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.SizeEstimator;
import org.jspecify.annotations.Nullable;

/** Estimates the stored size of clear values, so that long ones make short packs. */
final class ValueSizes {
  private static final int FIXED_BYTES = 8;

  private ValueSizes() {}

  static long of(@Nullable Object value) {
    if (value instanceof String text) {
      return FIXED_BYTES + 3L * text.length(); // The most that UTF-8 takes for a char.
    } else if (value instanceof byte[] bytes) {
      return FIXED_BYTES + (long) bytes.length;
    } else if (value instanceof Row row) {
      return IntStream.range(0, row.size()).mapToLong(field -> of(row.get(field))).sum();
    } else if (value instanceof List<?> list) {
      return list.stream().mapToLong(ValueSizes::of).sum();
    } else if (value instanceof scala.collection.Seq) {
      return of(RowFactory.create(value).getList(0)); // Row converts alike on every Scala.
    } else if (value instanceof scala.collection.Map) {
      return RowFactory.create(value).getJavaMap(0).entrySet().stream()
          .mapToLong(entry -> of(entry.getKey()) + of(entry.getValue()))
          .sum();
    }
    boolean fixed =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof java.util.Date
            || value instanceof java.time.temporal.Temporal;
    // What is left are such as ML vectors and variants.
    return fixed ? FIXED_BYTES : SizeEstimator.estimate(value);
  }
}
