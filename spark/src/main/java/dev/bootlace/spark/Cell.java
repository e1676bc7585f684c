package dev.bootlace.spark;

import dev.bootlace.EncryptedInts;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.params.EngineProfile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One encrypted column of a pack: which rows are null, and a ciphertext with a row for each, null
 * or not. It is parsed, or written, only when the other form is asked for. For one thread.
 */
final class Cell implements Pack.Part {
  private static final int MAGIC = 0x434C42; // "BLC", and then the version.
  private static final int VERSION = 1;

  /** Magic and version, rows, the bitmap's length, and a checksum after the bitmap. */
  private static final int FIXED_BYTES = 4 * Integer.BYTES;

  private final EncryptedColumn column;
  private final int rows;
  private final BitSet nulls;
  private byte @Nullable [] stored;
  private @Nullable EncryptedInts values;

  private Cell(EncryptedColumn column, int rows, BitSet nulls) {
    this.column = column;
    this.rows = rows;
    this.nulls = nulls;
  }

  static Cell of(EncryptedColumn column, EncryptedInts values, BitSet nulls) {
    Cell cell = new Cell(column, values.rows(), nulls);
    cell.values = values;
    return cell;
  }

  static Cell parse(EncryptedColumn column, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.length < FIXED_BYTES || (in.getInt(0) & 0xFFFFFF) != MAGIC) {
      throw column.badCell("damaged, or not written by Bootlace");
    }
    if (bytes[3] != VERSION) {
      throw column.badCell("version " + bytes[3] + " is damaged, or needs a later Bootlace");
    }
    int rows = in.getInt(4);
    int bitmapBytes = in.getInt(8);
    int end = FIXED_BYTES - Integer.BYTES + bitmapBytes;
    if (bitmapBytes < 0
        || bitmapBytes > bytes.length - FIXED_BYTES
        || in.getInt(end) != checksum(bytes, end)) {
      throw column.badCell("damaged: a checksum does not match");
    }
    BitSet nulls = BitSet.valueOf(in.slice(end - bitmapBytes, bitmapBytes));
    if (rows < 1 || rows > Pack.MAX_ROWS || nulls.length() > rows) {
      throw column.badCell("damaged: it claims " + rows + " rows");
    }
    Cell cell = new Cell(column, rows, nulls);
    cell.stored = bytes;
    return cell;
  }

  /** Random bytes pass for one time in 2^56. */
  static boolean looksLikeOne(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return bytes.length >= FIXED_BYTES
        && in.getInt(0) == (MAGIC | (VERSION << 24))
        && Integer.compareUnsigned(in.getInt(4), Pack.MAX_ROWS) <= 0
        && Integer.compareUnsigned(in.getInt(8), Pack.MAX_ROWS) <= 0;
  }

  int rows() {
    return rows;
  }

  /** Nobody changes the result. */
  BitSet nulls() {
    return nulls;
  }

  @Override
  public Cell slice(int from, int to) {
    return of(column, values().slice(from, to), nulls.get(from, to));
  }

  EncryptedInts values() {
    if (values == null) {
      values = read(Objects.requireNonNull(stored));
    }
    return values;
  }

  @Override
  public long bytes() {
    return stored().length;
  }

  /**
   * Every piece keeps a mask for each digit, so a very wide type has a bound of two rows' masks.
   */
  @Override
  public long pieces() {
    if (bytes() <= Pack.MAX_CELL_BYTES) {
      return 1;
    }
    EngineProfile profile = CoreAccess.get().profileOf(values().parameters());
    long twoRows = 2L * profile.columnsOf(column.type()) * profile.sampleBytes();
    return (bytes() - 1) / Math.max(Pack.MAX_CELL_BYTES, twoRows) + 1;
  }

  @Override
  public byte[] stored() {
    if (stored == null) {
      byte[] bitmap = nulls.toByteArray();
      byte[] header = new byte[FIXED_BYTES + bitmap.length];
      ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
      fields.putInt(MAGIC | (VERSION << 24)).putInt(rows).putInt(bitmap.length).put(bitmap);
      fields.putInt(checksum(header, fields.position()));
      stored =
          Bytes.of(
              out -> {
                out.write(header);
                values().writeTo(out);
              });
    }
    return stored;
  }

  /** Metadata can be wrong, as after a union of two clients' frames, so each cell is checked. */
  private EncryptedInts read(byte[] bytes) {
    int start = FIXED_BYTES + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
    ByteArrayInputStream in = new ByteArrayInputStream(bytes, start, bytes.length - start);
    EncryptedInts read;
    try {
      read = EncryptedInts.readFrom(in);
    } catch (IOException e) {
      throw column.badCell(String.valueOf(e.getMessage()));
    }
    if (in.available() > 0 || read.rows() != rows) {
      throw column.badCell("damaged: its ciphertext does not match its header");
    }
    if (!read.keyId().equals(column.keyId()) || !read.type().equals(column.type())) {
      throw column.badCell(
          "it holds %s under key %s, but the column's metadata says %s under key %s"
              .formatted(read.type(), read.keyId(), column.type(), column.keyId()));
    }
    return read;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }
}
