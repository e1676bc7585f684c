package dev.bootlace.internal.column;

/**
 * Where digits lie on the torus: m at m / slots, rounded down to 16 bits.
 *
 * @param bits of a digit
 * @param slots at least 2^bits; the rest stay empty
 */
public record Encoding(int bits, int slots) {
  public static final int PRECISION_BITS = 16;

  /** A bit at a quarter of the modulus, so that the sum of three can be told apart. */
  public static final Encoding QUARTERS = padded(1);

  /** Liu and Wang's bit, at a third: wider margins, for sums of two. */
  public static final Encoding THIRDS = new Encoding(1, 3);

  /** With the upper half empty, which lets a blind rotation apply any table. */
  public static Encoding padded(int bits) {
    return new Encoding(bits, 2 << bits);
  }

  public int encode(int digit) {
    return (digit * ((1 << PRECISION_BITS) / slots)) << (Integer.SIZE - PRECISION_BITS);
  }

  /** Returns the nearest slot, which for a sound ciphertext is below 2^bits. */
  public int decode(int phase) {
    return (int) ((Integer.toUnsignedLong(phase) * slots + (1L << 31)) >>> Integer.SIZE) % slots;
  }

  /** Returns the error, as a fraction of the modulus, at which a digit turns into its neighbour. */
  public double margin() {
    return 0.5 / slots;
  }
}
