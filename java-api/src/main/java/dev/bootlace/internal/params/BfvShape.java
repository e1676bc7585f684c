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
    private static final int QUADRATURE_POINTS = 1 << 13;

    public int digits() {
      return (Moduli.bits(modulus) + baseBits - 1) / baseBits;
    }

    /**
     * Returns the mean sum of the digits' squares. Ties and a short top digit move it by up to 9%
     * from that of uniform digits, so this cuts evenly spread residues as the native core does.
     */
    double digitSquares() {
      double sum = 0;
      for (int i = 0; i < QUADRATURE_POINTS; i++) {
        long rest = Math.multiplyHigh(i * 0x9E3779B97F4A7C15L, modulus);
        for (int shift = (digits() - 1) * baseBits; shift >= 0; shift -= baseBits) {
          long digit = Long.signum(rest) * ((Math.abs(rest) + ((1L << shift) >> 1)) >> shift);
          rest -= digit << shift;
          sum += (double) digit * digit;
        }
      }
      return sum / QUADRATURE_POINTS;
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
