package dev.bootlace.internal.params;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The size of a leveled ciphertext's phase, message and error together. Immutable.
 *
 * <p>Products act on the phase's value at each complex root of X^N + 1 alone, so one unlucky root
 * can run away while the variance looks sound. Beside the variance this holds a large-deviation
 * estimate for that root: the size that it reaches with each share of the bad luck that the failure
 * probability allows. Independent terms must divide that luck between them; related ones need not.
 */
public final class LeveledNoise {
  private static final int SHARES = 32;

  private final int degree;
  private final double variance;
  private final double[] peaks;

  private LeveledNoise(int degree, double variance, IntToDoubleFunction peakOfShare) {
    this.degree = degree;
    this.variance = variance;
    peaks = IntStream.rangeClosed(0, SHARES).mapToDouble(peakOfShare).toArray();
  }

  /** Normal coefficients. {@code luck} is minus the natural logarithm of a root's failure bound. */
  static LeveledNoise normal(int degree, double variance, double luck) {
    return new LeveledNoise(
        degree, variance, share -> Math.sqrt(degree * variance * (1 + luck * share / SHARES)));
  }

  /** A normal polynomial times one that a key fixes. At worst, the key takes half of the luck. */
  static LeveledNoise keyed(int degree, double variance, double luck) {
    return new LeveledNoise(
        degree,
        variance,
        share -> Math.sqrt(degree * variance * luck / 2 * (1 + luck / 2 * share / SHARES)));
  }

  /** The sum with a term that may be related, or even the same. */
  public LeveledNoise plus(LeveledNoise other) {
    double deviation = Math.sqrt(variance) + Math.sqrt(other.variance);
    return new LeveledNoise(
        degree, deviation * deviation, share -> peaks[share] + other.peaks[share]);
  }

  LeveledNoise plusIndependent(LeveledNoise other) {
    return new LeveledNoise(
        degree,
        variance + other.variance,
        share -> {
          double most = 0;
          for (int own = 0; own <= share; own++) {
            most = Math.max(most, peaks[own] + other.peaks[share - own]);
          }
          return most;
        });
  }

  /** The variance doubles for the shared key, and again if the two are the same. */
  LeveledNoise times(LeveledNoise other) {
    return new LeveledNoise(
        degree, 4 * degree * variance * other.variance, share -> peaks[share] * other.peaks[share]);
  }

  LeveledNoise scaled(double factor) {
    return new LeveledNoise(degree, variance * factor * factor, share -> peaks[share] * factor);
  }

  LeveledNoise max(LeveledNoise other) {
    return new LeveledNoise(
        degree,
        Math.max(variance, other.variance),
        share -> Math.max(peaks[share], other.peaks[share]));
  }

  /** Returns the size at the unluckiest root. */
  double peak() {
    return peaks[SHARES];
  }

  /** Returns a coefficient's variance, with what that root and its conjugate add. */
  double varianceBound() {
    return variance + 2 * (peak() / degree) * (peak() / degree);
  }
}
