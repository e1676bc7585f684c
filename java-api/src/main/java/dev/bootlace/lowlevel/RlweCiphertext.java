package dev.bootlace.lowlevel;

import dev.bootlace.internal.Checks;
import java.util.Arrays;

/** An RLWE sample (a, b) modulo Q, whose phase is b - a * s. Immutable. */
public final class RlweCiphertext {
  private final RlweIdentity identity;
  private final long[] words;

  RlweCiphertext(RlweIdentity identity, long[] words) {
    this.identity = identity;
    this.words = words;
  }

  /** Returns a. */
  public long[] mask() {
    return Arrays.copyOf(words, identity.degree());
  }

  /** Returns b. */
  public long[] body() {
    return Arrays.copyOfRange(words, identity.degree(), words.length);
  }

  public RlweCiphertext add(RlweCiphertext other) {
    return addTimes(1, identity.wordsOf(other));
  }

  public RlweCiphertext subtract(RlweCiphertext other) {
    return addTimes(-1, identity.wordsOf(other));
  }

  /** Adds a polynomial in the clear to the message. */
  public RlweCiphertext addPlain(long[] message) {
    int degree = identity.degree();
    Residues.requireMessage(message, degree, identity.modulus());
    long[] trivial = new long[words.length];
    System.arraycopy(message, 0, trivial, degree, degree);
    return addTimes(1, trivial);
  }

  /** Multiplies the message by X^exponent, for any exponent, without adding noise. */
  public RlweCiphertext multiplyByMonomial(int exponent) {
    return new RlweCiphertext(
        identity, Residues.rotate(words, identity.degree(), exponent, identity.modulus()));
  }

  /**
   * Returns one coefficient as an LWE sample under the coefficients of s: N mask words and then the
   * body. Li et al., section 2.7.1.
   */
  public long[] extractSample(int index) {
    int degree = identity.degree();
    Checks.requireRange("the index", index, 0, degree - 1);
    long[] sample = new long[degree + 1];
    for (int i = 0; i < degree; i++) {
      sample[i] = i <= index ? words[index - i] : reduce(-words[degree + index - i]);
    }
    sample[degree] = words[degree + index];
    return sample;
  }

  RlweIdentity identity() {
    return identity;
  }

  long[] words() {
    return words;
  }

  private RlweCiphertext addTimes(int sign, long[] other) {
    return new RlweCiphertext(identity, Residues.addTimes(words, sign, other, identity.modulus()));
  }

  private long reduce(long value) {
    return Math.floorMod(value, identity.modulus());
  }
}
