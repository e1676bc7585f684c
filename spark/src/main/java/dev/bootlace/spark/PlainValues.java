package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.IntType;
import dev.bootlace.internal.Checks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** Between Spark's values and the integers that are encrypted. */
final class PlainValues {
  private static final int DECIMAL_DIGITS = 38;

  /** 2^126 is below 10^38, and 2^127 is not. */
  private static final int DECIMAL_BITS = 126;

  private static final List<DataType> WHOLE =
      List.of(
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType);

  private PlainValues() {}

  static void requireWhole(String column, DataType type) {
    Checks.require(
        WHOLE.contains(type) || (type instanceof DecimalType decimal && decimal.scale() == 0),
        "the type of column " + quote(column),
        type.simpleString(),
        "boolean, an integer type, or a decimal without a fraction; scale and cast it first");
  }

  /** Returns what a computed value decrypts to. */
  static DataType typeFor(IntType type) {
    int magnitudeBits = type.width() - (type.isSigned() ? 1 : 0);
    if (type.equals(IntType.unsigned(1))) {
      return DataTypes.BooleanType;
    }
    if (magnitudeBits < Long.SIZE) {
      return DataTypes.LongType;
    }
    return magnitudeBits <= DECIMAL_BITS
        ? DataTypes.createDecimalType(DECIMAL_DIGITS, 0)
        : DataTypes.StringType;
  }

  /** Sets a bit for each null, which becomes 0. Errors reach logs, so they quote no value. */
  static BigInteger[] integers(String column, IntType type, List<?> values, BitSet nulls) {
    BigInteger[] integers = new BigInteger[values.size()];
    int row = 0;
    for (Object value : values) {
      nulls.set(row, value == null);
      integers[row] = value == null ? BigInteger.ZERO : integer(value);
      if (!type.holds(integers[row++])) {
        throw new IllegalArgumentException(
            "column " + quote(column) + " has a value that is out of range for " + type);
      }
    }
    return integers;
  }

  static Object plain(BigInteger value, DataType type) {
    if (type.equals(DataTypes.LongType)) {
      return value.longValueExact();
    } else if (type.equals(DataTypes.IntegerType)) {
      return value.intValueExact();
    } else if (type.equals(DataTypes.ShortType)) {
      return value.shortValueExact();
    } else if (type.equals(DataTypes.ByteType)) {
      return value.byteValueExact();
    } else if (type.equals(DataTypes.BooleanType) && IntType.unsigned(1).holds(value)) {
      return value.signum() != 0;
    } else if (type.equals(DataTypes.StringType)) {
      return value.toString();
    } else if (type instanceof DecimalType decimal
        && new BigDecimal(value).precision() <= decimal.precision()) {
      return new BigDecimal(value);
    }
    throw new ArithmeticException("a decrypted value does not fit " + type.simpleString());
  }

  private static BigInteger integer(Object value) {
    if (value instanceof Boolean bit) {
      return bit ? BigInteger.ONE : BigInteger.ZERO;
    }
    return value instanceof BigDecimal decimal
        ? decimal.toBigIntegerExact()
        : BigInteger.valueOf(((Number) value).longValue());
  }
}
