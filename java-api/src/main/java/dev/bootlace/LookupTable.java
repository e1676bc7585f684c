package dev.bootlace;

import dev.bootlace.internal.Checks;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/** Any function of up to 16 bits, on digits or on integers. Immutable. */
public final class LookupTable {
  public static final int MAX_BITS = 16;

  private final IntType inputType;
  private final IntType outputType;

  /** From the input's least value up. */
  private final long[] entries;

  private LookupTable(IntType inputType, IntType outputType, LongUnaryOperator function) {
    Checks.requireRange("the table's width in bits", inputType.width(), 1, MAX_BITS);
    Checks.requireRange("the width of the table's results", outputType.width(), 1, Long.SIZE);
    this.inputType = inputType;
    this.outputType = outputType;
    entries = new long[1 << inputType.width()];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = function.applyAsLong(least() + i);
      if (!outputType.holds(BigInteger.valueOf(entries[i]))) {
        Checks.require(
            false,
            "the table's entry for " + (least() + i),
            entries[i],
            "in the range of " + outputType);
      }
    }
  }

  /**
   * Tabulates a function from digits to digits, calling it once for each value below 2^bits.
   *
   * @throws IllegalArgumentException if a result is negative or not below 2^bits
   */
  public static LookupTable of(int bits, IntUnaryOperator function) {
    Checks.requireRange("the table's width in bits", bits, 1, MAX_BITS);
    return of(IntType.unsigned(bits), IntType.unsigned(bits), x -> function.applyAsInt((int) x));
  }

  /**
   * Tabulates a function on integers, calling it once for each value of the input type. Results
   * have at most 64 bits.
   *
   * @throws IllegalArgumentException if a result is out of the output type's range
   */
  public static LookupTable of(IntType input, IntType output, LongUnaryOperator function) {
    return new LookupTable(input, output, function);
  }

  /** Returns the width of the input. */
  public int bits() {
    return inputType.width();
  }

  public IntType inputType() {
    return inputType;
  }

  public IntType outputType() {
    return outputType;
  }

  /** Looks up a digit in the clear. */
  public int apply(int digit) {
    return Math.toIntExact(applyAsLong(digit));
  }

  /** Looks up an integer in the clear. */
  public long applyAsLong(long value) {
    Checks.requireRange("the table's input", value, least(), least() + entries.length - 1);
    return entries[(int) (value - least())];
  }

  private long least() {
    return inputType.isSigned() ? -entries.length / 2 : 0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LookupTable that
        && inputType.equals(that.inputType)
        && outputType.equals(that.outputType)
        && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputType, outputType, Arrays.hashCode(entries));
  }

  @Override
  public String toString() {
    return "LookupTable[" + inputType + " -> " + outputType + "]";
  }
}
