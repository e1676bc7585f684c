package dev.bootlace.internal.store;

import dev.bootlace.IntType;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The start of a ciphertext's payload.
 *
 * @param type of each row
 * @param width in bits, of each row's value
 * @param digitBits of each column, so the radix is 2 to this power
 * @param rows of every column
 */
public record Layout(Type type, int width, int digitBits, int rows) {
  public static final int BYTES = 8;

  /** What a row is. */
  public enum Type {
    BIT(1),
    DIGIT(2),
    UNSIGNED(3),
    SIGNED(4);

    private final int code;

    Type(int code) {
      this.code = code;
    }
  }

  public static Layout read(StoredReader in, int tableBits) throws IOException {
    ByteBuffer bytes = in.get(BYTES);
    int code = bytes.get();
    int digitBits = bytes.get();
    int width = bytes.getShort();
    int rows = bytes.getInt();
    for (Type type : Type.values()) {
      boolean fits =
          switch (type) {
            case BIT -> width == 1 && digitBits == 1;
            case DIGIT -> width == tableBits && digitBits == tableBits;
            case UNSIGNED, SIGNED ->
                width >= 1
                    && width <= IntType.MAX_WIDTH
                    && digitBits >= 1
                    && digitBits <= tableBits;
          };
      if (type.code == code && fits && rows >= 0) {
        return new Layout(type, width, digitBits, rows);
      }
    }
    throw StoredReader.damaged("its type, width or row count is not one that this release writes");
  }

  public void write(StoredWriter out) throws IOException {
    ByteBuffer bytes = StoredWriter.buffer(BYTES);
    out.put(
        bytes
            .put((byte) type.code)
            .put((byte) digitBits)
            .putShort((short) width)
            .putInt(rows)
            .flip());
  }

  public int columns() {
    return (width + digitBits - 1) / digitBits;
  }

  /** Returns bit, digit, uW or iW, as the command line spells them. */
  public String typeName() {
    return switch (type) {
      case BIT -> "bit";
      case DIGIT -> "digit";
      case UNSIGNED -> "u" + width;
      case SIGNED -> "i" + width;
    };
  }
}
