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
  private static final int SEEDED_NEGATED = 3;
  private static final int RING = 4;
  private static final int REPEATED = 5;
  private static final int CLEAR = 6;

  /** Encodings leave the low half of a word zero. */
  private static final int CLEAR_WORD_BYTES = 2;

  /** Form, modulus bits, rows and variance. */
  private static final int HEADER_BYTES = 14;

  private ColumnCodec() {}

  public static long bytes(Column column, EngineProfile profile) {
    return column.segments().stream()
        .mapToLong(segment -> HEADER_BYTES + contentBytes(segment, profile))
        .sum();
  }

  public static long freshBytes(int rows) {
    return segments(rows, Segment.Seeded.MAX_ROWS)
            * (HEADER_BYTES + Segment.Seeded.SEED_BYTES + Integer.BYTES)
        + (long) rows * Integer.BYTES;
  }

  public static long expandedBytes(int rows, EngineProfile profile) {
    return segments(rows, Segment.Expanded.MAX_ROWS) * HEADER_BYTES
        + (long) rows * profile.sampleBytes();
  }

  /** A close bound, since rows may start anywhere in a batch. */
  public static long ringBytes(int rows, EngineProfile profile) {
    long masks = profile.batching().masks(rows);
    return masks * HEADER_BYTES
        + (masks * profile.dimension() + rows) * profile.batching().wordBytes();
  }

  public static long repeatedBytes(int rows, EngineProfile profile) {
    return segments(rows, Segment.Repeated.MAX_ROWS) * (HEADER_BYTES + profile.sampleBytes());
  }

  public static long clearBytes(int rows) {
    return segments(rows, Segment.Clear.MAX_ROWS) * HEADER_BYTES + (long) rows * CLEAR_WORD_BYTES;
  }

  private static long segments(long rows, int most) {
    return (rows + most - 1) / most;
  }

  public static void write(Column column, StoredWriter out) throws IOException {
    for (Segment segment : column.segments()) {
      if (segment instanceof Segment.Seeded seeded) {
        out.put(header(seeded.negated() ? SEEDED_NEGATED : SEEDED, seeded.modulusBits(), segment));
        out.put(ByteBuffer.wrap(seeded.seed()));
        out.putInts(new int[] {seeded.firstMask()});
        out.putInts(seeded.bodies());
      } else if (segment instanceof Segment.Ring ring) {
        int width = wordBytes(ring);
        out.put(header(RING, Byte.SIZE * width, segment));
        out.put(topBytes(ring.mask(), width));
        out.put(topBytes(ring.bodies(), width));
      } else if (segment instanceof Segment.Clear clear) {
        out.put(header(CLEAR, Byte.SIZE * CLEAR_WORD_BYTES, segment));
        out.put(topBytes(clear.bodies(), CLEAR_WORD_BYTES));
      } else if (segment instanceof Segment.Repeated repeated) {
        out.put(header(REPEATED, Integer.SIZE, segment));
        out.putInts(repeated.sample());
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

  private static long contentBytes(Segment segment, EngineProfile profile) {
    if (segment instanceof Segment.Seeded) {
      return Segment.Seeded.SEED_BYTES + (segment.rows() + 1L) * Integer.BYTES;
    }
    if (segment instanceof Segment.Ring ring) {
      return ((long) profile.dimension() + ring.rows()) * wordBytes(ring);
    }
    if (segment instanceof Segment.Clear) {
      return (long) segment.rows() * CLEAR_WORD_BYTES;
    }
    return (segment instanceof Segment.Repeated ? 1L : segment.rows()) * profile.sampleBytes();
  }

  /** Returns the bytes of a word that are left without the low ones that are zero in all. */
  private static int wordBytes(Segment.Ring ring) {
    int used = 1 << 31;
    for (int[] words : List.of(ring.mask(), ring.bodies())) {
      for (int word : words) {
        used |= word;
      }
    }
    return Integer.BYTES - Integer.numberOfTrailingZeros(used) / Byte.SIZE;
  }

  private static ByteBuffer topBytes(int[] words, int width) {
    ByteBuffer bytes = StoredWriter.buffer(words.length * width);
    for (int word : words) {
      for (int i = Integer.BYTES - width; i < Integer.BYTES; i++) {
        bytes.put((byte) (word >>> (Byte.SIZE * i)));
      }
    }
    return bytes.flip();
  }

  private static int[] readTopBytes(StoredReader in, int count, int width) throws IOException {
    ByteBuffer bytes = in.get(count * width);
    int[] words = new int[count];
    for (int at = 0; at < count; at++) {
      for (int i = Integer.BYTES - width; i < Integer.BYTES; i++) {
        words[at] |= Byte.toUnsignedInt(bytes.get()) << (Byte.SIZE * i);
      }
    }
    return words;
  }

  private static ByteBuffer header(int form, int modulusBits, Segment segment) {
    return StoredWriter.buffer(HEADER_BYTES)
        .put((byte) form)
        .put((byte) modulusBits)
        .putInt(segment.rows())
        .putDouble(segment.variance())
        .flip();
  }

  /** Returns the most rows of a form, or 0 if it is unknown or does not take such a modulus. */
  private static int maxRows(int form, int modulusBits, EngineProfile profile) {
    return switch (form) {
      case SEEDED, SEEDED_NEGATED ->
          modulusBits == profile.freshModulusBits() ? Segment.Seeded.MAX_ROWS : 0;
      case EXPANDED -> modulusBits == Integer.SIZE ? Segment.Expanded.MAX_ROWS : 0;
      case RING -> List.of(8, 16, 24, 32).contains(modulusBits) ? profile.dimension() : 0;
      case REPEATED -> modulusBits == Integer.SIZE ? Segment.Repeated.MAX_ROWS : 0;
      case CLEAR -> modulusBits == Byte.SIZE * CLEAR_WORD_BYTES ? Segment.Clear.MAX_ROWS : 0;
      default -> 0;
    };
  }

  private static Segment readSegment(StoredReader in, int left, EngineProfile profile)
      throws IOException {
    ByteBuffer header = in.get(HEADER_BYTES);
    int form = header.get();
    int modulusBits = header.get();
    int rows = header.getInt();
    double variance = header.getDouble();
    int most = Math.min(left, maxRows(form, modulusBits, profile));
    if (most == 0) {
      throw StoredReader.damaged("a segment's form is not one that this release writes");
    }
    if (rows < 1 || rows > most) {
      throw StoredReader.damaged("a segment claims " + rows + " rows, where 1 to " + most + " fit");
    }
    if (!Double.isFinite(variance) || variance < 0) {
      throw StoredReader.damaged("a segment claims a noise variance of " + variance);
    }
    int dimension = profile.dimension();
    return switch (form) {
      case RING -> {
        int[] mask = readTopBytes(in, dimension, modulusBits / Byte.SIZE);
        yield new Segment.Ring(mask, readTopBytes(in, rows, modulusBits / Byte.SIZE), variance);
      }
      case CLEAR -> new Segment.Clear(readTopBytes(in, rows, CLEAR_WORD_BYTES), dimension);
      case REPEATED -> new Segment.Repeated(in.getInts(dimension + 1), rows, variance);
      case EXPANDED -> {
        int[][] samples = new int[rows][];
        for (int row = 0; row < rows; row++) {
          samples[row] = in.getInts(dimension + 1);
        }
        yield new Segment.Expanded(samples, variance);
      }
      default -> {
        byte[] seed = new byte[Segment.Seeded.SEED_BYTES];
        in.get(ByteBuffer.wrap(seed));
        int first = in.getInts(1)[0];
        if (first < 0 || first > Segment.Seeded.MAX_ROWS - rows) {
          throw StoredReader.damaged("a segment claims to start at mask " + first);
        }
        yield new Segment.Seeded(
            seed,
            first,
            form == SEEDED_NEGATED,
            in.getInts(rows),
            dimension,
            modulusBits,
            variance);
      }
    };
  }
}
