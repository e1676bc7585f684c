package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;

/** What the noise models share. */
public final class Variances {
  /** An encryption key rounds words to three bytes, which costs little noise. */
  public static final int PUBLIC_WORD_BITS = 24;

  static final double GAUSSIAN_KEY = 3.2 * 3.2;
  static final int TORUS_BITS = 32;

  private Variances() {}

  /** An encryption key's one-time secret must be at least as hard to find as the key. */
  public static boolean needsGaussianOneTimeKey(int dimension, double keyNorm) {
    return keyNorm > dimension;
  }

  /** The key's errors times the one-time secret, new errors times the key, and the rounding. */
  static double ofPublicEncryption(double fresh, int dimension, double keyNorm) {
    double oneTimeNorm =
        dimension * (needsGaussianOneTimeKey(dimension, keyNorm) ? GAUSSIAN_KEY : 2.0 / 3);
    return fresh * (oneTimeNorm + keyNorm + 1) + (keyNorm + 1) * square(unit(PUBLIC_WORD_BITS)) / 8;
  }

  static double meanSquare(KeyDistribution key) {
    return switch (key) {
      case BINARY -> 0.5;
      case TERNARY -> 2.0 / 3;
      case GAUSSIAN -> GAUSSIAN_KEY;
    };
  }

  /** Returns 2^-bits. */
  static double unit(int bits) {
    return Math.scalb(1.0, -bits);
  }

  static double square(double x) {
    return x * x;
  }
}
