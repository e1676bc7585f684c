package dev.bootlace.internal.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One encrypted bit or digit for each row. Immutable. */
public final class Column {
  public static final Column EMPTY = new Column(List.of());

  private final List<Segment> segments;

  /** The first row of each segment, and then the row count. */
  private final int[] starts;

  /** Takes segments of at least one row each. */
  public Column(List<Segment> segments) {
    this.segments = List.copyOf(segments);
    starts = new int[segments.size() + 1];
    for (int i = 0; i < segments.size(); i++) {
      starts[i + 1] = Math.addExact(starts[i], segments.get(i).rows());
    }
  }

  /** Takes a bootstrap's outputs, as runs of one mask and the bodies of its rotations. */
  public static Column ofRuns(int[][] runs, int dimension, double variance) {
    Builder builder = new Builder();
    for (int[] run : runs) {
      builder.add(
          run.length == dimension + 1
              ? new Segment.Expanded(new int[][] {run}, variance)
              : new Segment.Ring(
                  Arrays.copyOf(run, dimension),
                  Arrays.copyOfRange(run, dimension, run.length),
                  variance));
    }
    return builder.build();
  }

  /** Returns rows that hide nothing: each is a body without a mask. */
  public static Column clear(int rows, IntUnaryOperator bodyOfRow, int dimension) {
    List<Segment> segments = new ArrayList<>();
    for (int first = 0; first < rows; ) {
      int end = first + Math.min(rows - first, Segment.Clear.MAX_ROWS);
      segments.add(
          new Segment.Clear(IntStream.range(first, end).map(bodyOfRow).toArray(), dimension));
      first = end;
    }
    return new Column(segments);
  }

  public static Column concat(List<Column> columns) {
    Builder builder = new Builder();
    columns.forEach(builder::add);
    return builder.build();
  }

  /** Repeats the row of a column that has only one. */
  public Column repeat(int rows) {
    if (segments.get(0) instanceof Segment.Clear clear) {
      return clear(rows, row -> clear.bodies()[0], clear.dimension());
    }
    Sample sample = samples(0, 1)[0];
    List<Segment> repeats = new ArrayList<>();
    for (int left = rows; left > 0; left -= Segment.Repeated.MAX_ROWS) {
      repeats.add(
          new Segment.Repeated(
              sample.words(), Math.min(left, Segment.Repeated.MAX_ROWS), sample.variance()));
    }
    return new Column(repeats);
  }

  public boolean isClear() {
    for (Segment segment : segments) {
      if (!(segment instanceof Segment.Clear)) {
        return false;
      }
    }
    return true;
  }

  public int[] clearBodies() {
    return segments.stream()
        .flatMapToInt(segment -> Arrays.stream(((Segment.Clear) segment).bodies()))
        .toArray();
  }

  public List<Segment> segments() {
    return segments;
  }

  public int rows() {
    return starts[segments.size()];
  }

  public Sample[] samples(int first, int count) {
    Sample[] samples = new Sample[count];
    for (int filled = 0, index = indexOf(first); filled < count; index++) {
      Segment segment = segments.get(index);
      int from = first + filled - starts[index];
      for (int[] words : segment.words(from, Math.min(segment.rows(), from + count - filled))) {
        samples[filled++] = new Sample(words, segment.variance());
      }
    }
    return samples;
  }

  /** Returns the rows from {@code from} up to {@code to}. */
  public Column slice(int from, int to) {
    return cut(from, to, false);
  }

  /** As {@link #slice}, but copies no mask. To be stored, the result must be {@link #detached}. */
  public Column window(int from, int to) {
    return cut(from, to, true);
  }

  public Column detached() {
    return new Column(
        segments.stream()
            .map(segment -> segment instanceof Segment.Window window ? window.detach() : segment)
            .toList());
  }

  private Column cut(int from, int to, boolean shared) {
    List<Segment> kept = new ArrayList<>();
    for (int index = indexOf(from); from < to && starts[index] < to; index++) {
      Segment segment = segments.get(index);
      int first = Math.max(0, from - starts[index]);
      int end = Math.min(segment.rows(), to - starts[index]);
      if (end - first == segment.rows()) {
        kept.add(segment);
      } else if (shared && (segment instanceof Segment.Ring || segment instanceof Segment.Seeded)) {
        kept.add(new Segment.Window(segment, first, end - first));
      } else {
        kept.add(segment.slice(first, end));
      }
    }
    return new Column(kept);
  }

  /** Returns a constant less each row. */
  public Column subtractFrom(int constant) {
    List<Segment> differences = new ArrayList<>();
    for (Segment segment : segments) {
      differences.add(segment.subtractFrom(constant));
    }
    return new Column(differences);
  }

  private int indexOf(int row) {
    int found = Arrays.binarySearch(starts, row);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Column that && segments.equals(that.segments);
  }

  @Override
  public int hashCode() {
    return segments.hashCode();
  }

  /** Joins columns. It fills expanded segments, so their stored bytes do not depend on tiling. */
  public static final class Builder {
    private final List<Segment> segments = new ArrayList<>();
    private final List<int[]> pending = new ArrayList<>();
    private double variance;

    public void add(Column column) {
      column.segments.forEach(this::add);
    }

    public Column build() {
      flush();
      return new Column(segments);
    }

    private void add(Segment segment) {
      if (segment instanceof Segment.Expanded expanded) {
        for (int[] sample : expanded.samples()) {
          pending.add(sample);
          variance = Math.max(variance, segment.variance());
          if (pending.size() == Segment.Expanded.MAX_ROWS) {
            flush();
          }
        }
      } else {
        flush();
        segments.add(segment);
      }
    }

    private void flush() {
      if (!pending.isEmpty()) {
        segments.add(new Segment.Expanded(pending.toArray(int[][]::new), variance));
      }
      pending.clear();
      variance = 0;
    }
  }
}
