package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Encoding;
import java.util.function.IntUnaryOperator;

/**
 * What a bootstrap gives for each of some equal slots around the torus.
 *
 * <p>The tables of one encoding's gates are rotations of each other, and so is its identity. The
 * BFV engine then runs them all as one polynomial (Liu and Wang, Algorithm 3).
 */
public final class Table {
  private static final int QUARTER = Encoding.QUARTERS.encode(1);
  private static final int THIRD = Encoding.THIRDS.encode(1);

  /** For the sum of three bits at quarters. */
  static final Table MAJORITY = new Table(0, 0, QUARTER, QUARTER);

  /** For twice the sum of any number of bits at quarters. */
  static final Table PARITY = new Table(0, QUARTER);

  /** For the sum of two bits at thirds. */
  static final Table NAND = new Table(THIRD, THIRD, 0);

  /** For the same. */
  static final Table XNOR = new Table(THIRD, 0, THIRD);

  private final int[] entries;

  private Table(int... entries) {
    this.entries = entries;
  }

  /** Slots without a digit get the negated entries that a blind rotation gives them anyway. */
  public static Table of(Encoding input, Encoding output, IntUnaryOperator function) {
    int digits = 1 << input.bits();
    int[] entries = new int[input.slots()];
    for (int slot = 0; slot < entries.length; slot++) {
      entries[slot] =
          slot < digits ? output.encode(function.applyAsInt(slot)) : -entries[slot - digits];
    }
    return new Table(entries);
  }

  public static Table identity(Encoding encoding) {
    if (encoding.equals(Encoding.QUARTERS)) {
      return new Table(0, QUARTER, QUARTER, 0);
    }
    return encoding.equals(Encoding.THIRDS)
        ? new Table(0, THIRD, THIRD)
        : of(encoding, encoding, digit -> digit);
  }

  /** Looks up a phase that is not encrypted. */
  int apply(int phase) {
    return entries[new Encoding(1, entries.length).decode(phase)];
  }

  int[] entries() {
    return entries;
  }

  /** Returns the error, as a fraction of the modulus, at which an input leaves its slot. */
  double margin() {
    return 0.5 / entries.length;
  }
}
