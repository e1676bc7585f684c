package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Encoding;
import java.util.function.IntUnaryOperator;

/** What a bootstrap gives for each of a power-of-two count of equal slots around the torus. */
public final class Table {
  private static final int ONE = Encoding.BIT.encode(1);

  /** For the sum of three bits. */
  static final Table MAJORITY = new Table(0, 0, ONE, ONE);

  /** For twice the sum of any number of bits. */
  static final Table PARITY = new Table(0, ONE);

  private final int[] entries;

  private Table(int... entries) {
    this.entries = entries;
  }

  /**
   * No digit lies in the upper half, so it gets the negated entries that a rotation gives anyway.
   */
  public static Table of(Encoding encoding, IntUnaryOperator function) {
    int half = 1 << encoding.bits();
    int[] entries = new int[2 * half];
    for (int digit = 0; digit < half; digit++) {
      entries[digit] = encoding.encode(function.applyAsInt(digit));
      entries[digit + half] = -entries[digit];
    }
    return new Table(entries);
  }

  public static Table identity(Encoding encoding) {
    return of(encoding, digit -> digit);
  }

  int[] entries() {
    return entries;
  }

  /** Returns the error, as a fraction of the modulus, at which an input leaves its slot. */
  double margin() {
    return 0.5 / entries.length;
  }
}
