package dev.bootlace.internal.column;

/**
 * Where digits of some bits lie on the torus: m at m / 2^(bits + 1). The upper half stays empty,
 * which lets a blind rotation apply any table.
 *
 * @param bits of a digit
 */
public record Encoding(int bits) {
  /** A bit lies at a quarter of the modulus, so that the sum of three can be told apart. */
  public static final Encoding BIT = new Encoding(1);

  public int encode(int digit) {
    return digit << (Integer.SIZE - 1 - bits);
  }

  /** Returns the nearest slot, which for a sound ciphertext is below 2^bits. */
  public int decode(int phase) {
    return (phase + (encode(1) >>> 1)) >>> (Integer.SIZE - 1 - bits);
  }

  /** Returns the error, as a fraction of the modulus, at which a digit turns into its neighbour. */
  public double margin() {
    return Math.scalb(1.0, -bits - 2);
  }
}
