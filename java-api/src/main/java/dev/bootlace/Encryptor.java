package dev.bootlace;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * Checks values and cuts them into columns of digits, for any way of making a column.
 *
 * @param identity of the results
 * @param source of each column
 */
record Encryptor(KeyIdentity identity, Encryptor.ColumnSource source) {
  interface ColumnSource {
    Column make(Encoding encoding, int rows, IntUnaryOperator digitOfRow);
  }

  EncryptedBits bits(boolean[] values) {
    return new EncryptedBits(
        identity, source.make(profile().bits(), values.length, row -> values[row] ? 1 : 0));
  }

  EncryptedDigits digits(int[] values) {
    int bits = profile().digits().bits();
    for (int row = 0; row < values.length; row++) {
      if (values[row] >>> bits != 0) {
        throw outOfRange(
            values[row],
            row,
            "a digit of " + identity.parameters() + ", 0 to " + ((1 << bits) - 1));
      }
    }
    return new EncryptedDigits(
        identity, source.make(profile().digits(), values.length, row -> values[row]));
  }

  EncryptedInts ints(IntType type, long[] values) {
    return ints(type, values.length, row -> BigInteger.valueOf(values[row]));
  }

  EncryptedInts ints(IntType type, BigInteger[] values) {
    return ints(type, values.length, row -> values[row]);
  }

  private EncryptedInts ints(IntType type, int rows, IntFunction<BigInteger> valueOf) {
    for (int row = 0; row < rows; row++) {
      if (!type.holds(valueOf.apply(row))) {
        throw outOfRange(valueOf.apply(row), row, type.toString());
      }
    }
    int bits = profile().radixBitsOf(type);
    List<Column> columns = new ArrayList<>();
    for (int taken = 0; taken < type.width(); taken += bits) {
      int shift = taken;
      int mask = (1 << Math.min(bits, type.width() - shift)) - 1;
      columns.add(
          source.make(
              profile().encodingOf(type),
              rows,
              row -> valueOf.apply(row).shiftRight(shift).intValue() & mask));
    }
    return new EncryptedInts(identity, type, columns);
  }

  private EngineProfile profile() {
    return identity.parameters().profile();
  }

  private static IllegalArgumentException outOfRange(Object value, int row, String range) {
    return new IllegalArgumentException(
        "the value " + value + " in row " + row + " is out of range for " + range);
  }
}
