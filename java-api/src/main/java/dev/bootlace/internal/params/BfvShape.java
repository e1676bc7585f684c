package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import java.util.List;

/**
 * A BFV set without its chain of primes, which can be planned from this. docs/parameters.md
 * describes the fields.
 *
 * @param switches from the ring key down to the LWE key
 */
public record BfvShape(
    int tableBits,
    int inputWeight,
    int bitModulus,
    KeyDistribution lweKey,
    int lweKeyWeight,
    int ringDegree,
    int plaintextModulus,
    double errorStddev,
    int babyBits,
    int giantBits,
    List<Switch> switches,
    int outputBits) {

  /**
   * A ring key switch.
   *
   * @param dimension of the key that it switches to
   * @param modulus a prime
   * @param baseBits of its digits
   */
  public record Switch(int dimension, long modulus, int baseBits) {
    public int digits() {
      return (Moduli.bits(modulus) + baseBits - 1) / baseBits;
    }
  }

  public Switch lastSwitch() {
    return switches.get(switches.size() - 1);
  }

  public int lweDimension() {
    return lastSwitch().dimension();
  }

  /** Returns the degree of the ring in which a switch runs. */
  public int degreeOf(int step) {
    return step == 0 ? ringDegree : switches.get(step - 1).dimension();
  }

  public PolynomialShape polynomial() {
    return new PolynomialShape(
        babyBits, giantBits, (plaintextModulus - 1) >> (babyBits + giantBits));
  }

  /** Returns the stored rotations of the LWE key; Horner's rule makes up the rest. */
  int storedRotations() {
    return lweDimension() >> (Integer.numberOfTrailingZeros(lweDimension()) / 2);
  }
}
