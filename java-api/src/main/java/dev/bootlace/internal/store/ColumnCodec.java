package dev.bootlace.internal.store;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Segment;
import dev.bootlace.internal.params.EngineProfile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Stores a column as its segments. Reading allocates one bounded segment at a time. */
public final class ColumnCodec {
  private static final int SEEDED = 1;
  private static final int EXPANDED = 2;

  /** Form, modulus bits, rows and variance. */
  private static final int SEGMENT_HEADER_BYTES = 14;

  private ColumnCodec() {}

  public static long bytes(Column column, EngineProfile profile) {
    long bytes = 0;
    for (Segment segment : column.segments()) {
      bytes +=
          segment instanceof Segment.Seeded
              ? SEGMENT_HEADER_BYTES
                  + Segment.Seeded.SEED_BYTES
                  + (long) segment.rows() * Integer.BYTES
              : expandedBytes(segment.rows(), profile);
    }
    return bytes;
  }

  /** Returns the size of a computed column. */
  public static long expandedBytes(long rows, EngineProfile profile) {
    long segments = (rows + Segment.Expanded.MAX_ROWS - 1) / Segment.Expanded.MAX_ROWS;
    return segments * SEGMENT_HEADER_BYTES + rows * profile.sampleBytes();
  }

  public static void write(Column column, StoredWriter out) throws IOException {
    for (Segment segment : column.segments()) {
      if (segment instanceof Segment.Seeded seeded) {
        out.put(header(SEEDED, seeded.modulusBits(), segment));
        out.put(ByteBuffer.wrap(seeded.seed()));
        out.putInts(seeded.bodies());
      } else {
        out.put(header(EXPANDED, Integer.SIZE, segment));
        for (int[] sample : segment.words(0, segment.rows())) {
          out.putInts(sample);
        }
      }
    }
  }

  public static Column read(StoredReader in, int rows, EngineProfile profile) throws IOException {
    List<Segment> segments = new ArrayList<>();
    for (int left = rows; left > 0; ) {
      Segment segment = readSegment(in, left, profile);
      segments.add(segment);
      left -= segment.rows();
    }
    return new Column(segments);
  }

  private static ByteBuffer header(int form, int modulusBits, Segment segment) {
    return StoredWriter.buffer(SEGMENT_HEADER_BYTES)
        .put((byte) form)
        .put((byte) modulusBits)
        .putInt(segment.rows())
        .putDouble(segment.variance())
        .flip();
  }

  private static Segment readSegment(StoredReader in, int left, EngineProfile profile)
      throws IOException {
    ByteBuffer header = in.get(SEGMENT_HEADER_BYTES);
    int form = header.get();
    int modulusBits = header.get();
    int rows = header.getInt();
    double variance = header.getDouble();
    boolean seeded = form == SEEDED && modulusBits == profile.freshModulusBits();
    if (!seeded && (form != EXPANDED || modulusBits != Integer.SIZE)) {
      throw StoredReader.damaged("a segment's form is not one that this release writes");
    }
    int most = Math.min(left, seeded ? Segment.Seeded.MAX_ROWS : Segment.Expanded.MAX_ROWS);
    if (rows < 1 || rows > most) {
      throw StoredReader.damaged("a segment claims " + rows + " rows, where 1 to " + most + " fit");
    }
    if (!Double.isFinite(variance) || variance < 0) {
      throw StoredReader.damaged("a segment claims a noise variance of " + variance);
    }
    if (seeded) {
      byte[] seed = new byte[Segment.Seeded.SEED_BYTES];
      in.get(ByteBuffer.wrap(seed));
      return new Segment.Seeded(seed, in.getInts(rows), profile.dimension(), modulusBits, variance);
    }
    int[][] samples = new int[rows][];
    for (int row = 0; row < rows; row++) {
      samples[row] = in.getInts(profile.dimension() + 1);
    }
    return new Segment.Expanded(samples, variance);
  }
}
