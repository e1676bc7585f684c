package dev.bootlace;

import dev.bootlace.internal.Checks;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Any function from digits to digits of the same width. Immutable. */
public final class LookupTable {
  private static final int MAX_BITS = 16;

  private final int[] entries;

  private LookupTable(int[] entries) {
    this.entries = entries;
  }

  /**
   * Tabulates a function, calling it once for each value below 2^bits.
   *
   * @throws IllegalArgumentException if a result is negative or not below 2^bits
   */
  public static LookupTable of(int bits, IntUnaryOperator function) {
    Checks.requireRange("the table's width in bits", bits, 1, MAX_BITS);
    int[] entries = new int[1 << bits];
    for (int x = 0; x < entries.length; x++) {
      entries[x] = function.applyAsInt(x);
      Checks.requireRange("the table's entry for " + x, entries[x], 0, entries.length - 1);
    }
    return new LookupTable(entries);
  }

  public int bits() {
    return Integer.numberOfTrailingZeros(entries.length);
  }

  /** Looks up a digit in the clear. */
  public int apply(int digit) {
    Checks.requireRange("the digit", digit, 0, entries.length - 1);
    return entries[digit];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LookupTable that && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(entries);
  }

  @Override
  public String toString() {
    return "LookupTable[" + bits() + " bits]";
  }
}
