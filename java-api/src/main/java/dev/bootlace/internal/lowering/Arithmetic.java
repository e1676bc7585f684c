package dev.bootlace.internal.lowering;

import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.expression.Op;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * Operations on unsigned words, which build up one program. Operands have one width, and results
 * wrap to it.
 *
 * @param <W> a word: digits of the set's radix, the lowest first
 */
interface Arithmetic<W> {
  /** Marks a digit that is zero, among wires. */
  int NO_WIRE = -1;

  static BigInteger valueOf(int[] digits, int radixBits) {
    BigInteger value = BigInteger.ZERO;
    for (int i = 0; i < digits.length; i++) {
      value = value.add(BigInteger.valueOf(digits[i]).shiftLeft(i * radixBits));
    }
    return value;
  }

  /** Returns the bits in each digit. */
  int radixBits();

  /** A word as ciphertexts hold it, on input wires of the program. */
  W stored(int[] wires, int width, boolean varying);

  W constant(BigInteger value, int width);

  /** See {@link Op#FIELD}. */
  W field(W x, int offset, int width, boolean signed);

  W join(List<W> bits);

  W add(W x, W y);

  W subtract(W x, W y);

  W multiply(W x, W y);

  /** For AND, OR and XOR. */
  W bitwise(Op op, W x, W y);

  W greater(W x, W y);

  W equal(W x, W y);

  W select(W bit, W ifSet, W ifClear);

  /** Takes the result's bits for each value of x. */
  W lookup(W x, long[] entries, int width);

  /** Returns the largest value of each digit that differs between rows, and 0 for the others. */
  int[] varyingMaxima(W x);

  /** Returns something for each digit, which is equal for digits that are one sample. */
  List<?> digitKeys(W x);

  Optional<BigInteger> valueIfConstant(W x);

  /** Returns a word of the digits that are the same in all rows. */
  W fixedPart(W x);

  Compressor compressor();

  /** Returns a program with an output for each stored digit of each word. */
  Program finish(List<W> outputs);
}
