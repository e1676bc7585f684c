package dev.bootlace.internal.column;

import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeLoader;
import java.util.Arrays;

/**
 * A bounded run of a column's rows, all in one form. It owns its arrays, and nobody changes them.
 */
public sealed interface Segment {
  int rows();

  /** Returns a bound on the noise variance of every row. */
  double variance();

  /** Returns the words of the rows from {@code from} up to {@code to}. */
  int[][] words(int from, int to);

  /** Fresh encryptions: one body for each row, with masks that follow from a seed. */
  @SuppressWarnings("ArrayRecordComponent")
  record Seeded(byte[] seed, int[] bodies, int dimension, int modulusBits, double variance)
      implements Segment {
    public static final int MAX_ROWS = 4096;
    public static final int SEED_BYTES = 32;

    @Override
    public int rows() {
      return bodies.length;
    }

    @Override
    public int[][] words(int from, int to) {
      NativeLoader.load();
      int[] wanted = Arrays.copyOfRange(bodies, from, to);
      return NativeEngine.expand(seed, from, wanted, dimension, modulusBits);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Seeded that
          && Double.compare(variance, that.variance) == 0
          && Arrays.equals(seed, that.seed)
          && Arrays.equals(bodies, that.bodies);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bodies);
    }
  }

  /** Computed rows: a whole sample for each. */
  @SuppressWarnings("ArrayRecordComponent")
  record Expanded(int[][] samples, double variance) implements Segment {
    public static final int MAX_ROWS = 256;

    @Override
    public int rows() {
      return samples.length;
    }

    @Override
    public int[][] words(int from, int to) {
      return Arrays.copyOfRange(samples, from, to);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Expanded that
          && Double.compare(variance, that.variance) == 0
          && Arrays.deepEquals(samples, that.samples);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(samples[0]);
    }
  }
}
