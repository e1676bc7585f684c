package dev.bootlace.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/**
 * One row of a packed frame, which stands for many rows of the table.
 *
 * @param rows at least one
 * @param parts for each column: a {@link Cell}, a {@link Clear} or a {@link Constant}
 */
record Pack(int rows, List<Part> parts) {
  static final int MAX_ROWS = 1 << 20;
  static final int MAX_CELL_BYTES = 1 << 20;

  /** One column's share of a pack. */
  interface Part {
    Part slice(int from, int to);

    long bytes();

    /** Returns how many pieces this must be cut into, at least, for each to be within its bound. */
    default long pieces() {
      return (bytes() - 1) / MAX_CELL_BYTES + 1;
    }

    /** Returns the value that Spark stores. */
    @Nullable Object stored();
  }

  /** A clear value for each row. */
  record Clear(List<?> values) implements Part {
    @Override
    public Clear slice(int from, int to) {
      return new Clear(values.subList(from, to));
    }

    @Override
    public long bytes() {
      return ValueSizes.of(values);
    }

    /** Spark may hand a row straight to the next task's code, which expects a Scala sequence. */
    @Override
    public Object stored() {
      return scala.collection.JavaConverters.asScalaBuffer(values);
    }
  }

  /** One clear value for all rows, such as that of a partition column. */
  record Constant(@Nullable Object stored) implements Part {
    @Override
    public Constant slice(int from, int to) {
      return this;
    }

    @Override
    public long bytes() {
      return 0; // No split would shrink it.
    }
  }

  Cell cell(int column) {
    return (Cell) parts.get(column);
  }

  /** Returns a clear column's value for each row. */
  List<?> clear(int column) {
    return parts.get(column) instanceof Clear clear
        ? clear.values()
        : Collections.nCopies(rows, parts.get(column).stored());
  }

  long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  Pack slice(int from, int to) {
    return new Pack(to - from, parts.stream().map(part -> part.slice(from, to)).toList());
  }

  /** Returns Spark's rows: as many as keep each cell within its bound, or down to one value. */
  Iterator<Row> toRows() {
    long pieces = Math.min(rows, parts.stream().mapToLong(Part::pieces).max().orElse(1));
    if (pieces <= 1) {
      return List.of(RowFactory.create(parts.stream().map(Part::stored).toArray())).iterator();
    }
    return Lazily.flatMap(
        LongStream.range(0, pieces).iterator(),
        piece ->
            slice((int) (rows * piece / pieces), (int) (rows * (piece + 1) / pieces)).toRows());
  }
}
