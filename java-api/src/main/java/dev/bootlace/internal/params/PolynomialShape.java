package dev.bootlace.internal.params;

/**
 * Paterson and Stockmeyer's method in three levels, as the native core runs it.
 *
 * @param babyBits log2 of the count of consecutive powers
 * @param giantBits log2 of the count of their sums that a leaf multiplies out
 * @param leaves which a binary tree joins
 */
public record PolynomialShape(int babyBits, int giantBits, int leaves) {
  /** Above this, leaves without giants would take gigabytes. */
  private static final int MAX_BITS_WITHOUT_GIANTS = 12;

  /** Returns a shape that covers a degree of at least 1 and below 2^20. */
  public static PolynomialShape covering(int degree) {
    int bits = Moduli.bits(degree - 1);
    boolean giants = bits > MAX_BITS_WITHOUT_GIANTS;
    int babyBits = giants ? (bits + 2) / 3 + 1 : (bits + 1) / 2;
    int giantBits = giants ? (bits + 1) / 3 : 0;
    return new PolynomialShape(babyBits, giantBits, ((degree - 1) >> (babyBits + giantBits)) + 1);
  }

  public int degree() {
    return leaves << (babyBits + giantBits);
  }

  /** Returns the primes that an evaluation drops. */
  public int levels() {
    return babyBits + giantBits + leafPrimes() + treeHeight();
  }

  int treeHeight() {
    return Moduli.bits(leaves - 1);
  }

  int leafPrimes() {
    return giantBits == 0 ? 1 : 2;
  }
}
