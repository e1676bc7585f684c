package dev.bootlace;

/** How the coefficients of a secret key are drawn. */
public enum KeyDistribution {
  /** Uniform over 0 and 1. */
  BINARY,
  /** Uniform over -1, 0 and 1. */
  TERNARY,
  /** Discrete Gaussian with a deviation of 3.2. */
  GAUSSIAN
}
