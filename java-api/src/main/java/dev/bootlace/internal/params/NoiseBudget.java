package dev.bootlace.internal.params;

import dev.bootlace.internal.Checks;

/**
 * An engine's noise, as variances in fractions of the modulus.
 *
 * @param fresh of an encryption with the client key
 * @param publiclyEncrypted of one with an encryption key, which on its own is always allowed
 * @param bootstrapped of a bootstrap's output
 * @param switching what a bootstrap adds to its input before it chooses a slot
 * @param inputWeight the noisiest input allowed is a sum of bootstrapped samples whose factors have
 *     squares that add up to this
 * @param margin the error at which the set's widest table turns wrong
 * @param log2Overflow of the chance that a bootstrap fails inside, whatever its input
 */
public record NoiseBudget(
    double fresh,
    double publiclyEncrypted,
    double bootstrapped,
    double switching,
    int inputWeight,
    double margin,
    double log2Overflow) {

  /** Keeps rounding from refusing the very input that defines the bound. */
  private static final double SLACK = 1 + 1e-9;

  /** Returns the variance at the decision point for the noisiest input allowed. */
  public double decisionVariance() {
    return Math.max(inputWeight * Math.max(fresh, bootstrapped), publiclyEncrypted) + switching;
  }

  public double log2Failure() {
    double misread = log2TwoSidedTail(margin / StrictMath.sqrt(decisionVariance()));
    double ratio = StrictMath.pow(2, -Math.abs(misread - log2Overflow));
    return Math.min(0, Math.max(misread, log2Overflow) + log2(1 + ratio));
  }

  /** Returns the most input variance with which a table of this margin keeps the failure bound. */
  public double allowedVariance(double tableMargin) {
    double ratio = tableMargin / margin;
    return decisionVariance() * ratio * ratio * SLACK - switching;
  }

  public static void requireLog2Failure(double value) {
    Checks.require(value >= -1024 && value <= -1, "log2_failure", value, "from -1024 to -1");
  }

  /** Returns the most variance at the decision point that keeps to a failure bound. */
  public static double varianceFor(double margin, double log2Failure) {
    double enough = 64;
    for (double step = enough / 2; step > 1e-9; step /= 2) {
      if (log2TwoSidedTail(enough - step) < log2Failure) {
        enough -= step;
      }
    }
    return margin * margin / (enough * enough) / SLACK;
  }

  /** Returns log2 of the chance that a standard normal variable is z or more in size. */
  public static double log2TwoSidedTail(double z) {
    double log2Density = (-z * z / 2 + StrictMath.log(2 / Math.PI) / 2) / StrictMath.log(2);
    if (z < 2) {
      // The series for the mass inside; the continued fraction below converges slowly here.
      double sum = 0;
      double term = z;
      for (int k = 1; k < 40; k++) {
        sum += term;
        term *= z * z / (2 * k + 1);
      }
      return log2(1 - sum * StrictMath.pow(2, log2Density));
    }
    double fraction = z;
    for (int k = 100; k > 0; k--) {
      fraction = z + k / fraction;
    }
    return log2Density - log2(fraction);
  }

  public static double log2(double x) {
    return StrictMath.log(x) / StrictMath.log(2);
  }
}
