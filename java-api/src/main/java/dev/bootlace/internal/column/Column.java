package dev.bootlace.internal.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One encrypted bit or digit for each row. Immutable. */
public final class Column {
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

  public List<Segment> segments() {
    return segments;
  }

  public int rows() {
    return starts[segments.size()];
  }

  public Sample[] samples(int first, int count) {
    Sample[] samples = new Sample[count];
    int found = Arrays.binarySearch(starts, first);
    int index = found >= 0 ? found : -found - 2;
    for (int filled = 0; filled < count; index++) {
      Segment segment = segments.get(index);
      int from = first + filled - starts[index];
      for (int[] words : segment.words(from, Math.min(segment.rows(), from + count - filled))) {
        samples[filled++] = new Sample(words, segment.variance());
      }
    }
    return samples;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Column that && segments.equals(that.segments);
  }

  @Override
  public int hashCode() {
    return segments.hashCode();
  }

  /** Gathers rows into full segments, so that stored bytes do not depend on how work was tiled. */
  public static final class Builder {
    private final List<Segment> segments = new ArrayList<>();
    private final List<int[]> pending = new ArrayList<>();
    private double variance;

    public void add(Sample sample) {
      pending.add(sample.words());
      variance = Math.max(variance, sample.variance());
      if (pending.size() == Segment.Expanded.MAX_ROWS) {
        flush();
      }
    }

    public Column build() {
      if (!pending.isEmpty()) {
        flush();
      }
      return new Column(segments);
    }

    private void flush() {
      segments.add(new Segment.Expanded(pending.toArray(int[][]::new), variance));
      pending.clear();
      variance = 0;
    }
  }
}
