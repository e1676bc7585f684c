package dev.bootlace.lowlevel;

import dev.bootlace.internal.Checks;
import java.util.Arrays;

/** Linear steps on polynomials whose coefficients lie from 0 to the modulus less one. */
final class Residues {
  private Residues() {}

  static void requireMessage(long[] message, int degree, long modulus) {
    Checks.require(message.length == degree, "the message's length", message.length, "" + degree);
    Arrays.stream(message)
        .forEach(value -> Checks.requireRange("a coefficient", value, 0, modulus - 1));
  }

  static long[] addTimes(long[] words, int sign, long[] other, long modulus) {
    long[] sum = new long[words.length];
    Arrays.setAll(sum, i -> Math.floorMod(words[i] + sign * other[i], modulus));
    return sum;
  }

  /** Multiplies each of some polynomials, end to end, by X^exponent modulo X^degree + 1. */
  static long[] rotate(long[] words, int degree, int exponent, long modulus) {
    long[] rotated = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      int to = (i % degree + exponent) & (2 * degree - 1);
      rotated[i / degree * degree + to % degree] =
          to < degree ? words[i] : Math.floorMod(-words[i], modulus);
    }
    return rotated;
  }
}
