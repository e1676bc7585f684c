package dev.bootlace.internal.column;

import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeLoader;
import java.util.Arrays;

/** A bounded run of a column's rows, all in one form. Nobody changes its arrays. */
@SuppressWarnings("ArrayRecordComponent") // Each form compares its arrays by content.
public sealed interface Segment {
  int rows();

  /** Returns a bound on the noise variance of every row. */
  double variance();

  /** Returns the words of the rows from {@code from} up to {@code to}. */
  int[][] words(int from, int to);

  /** Returns those rows, of which there is at least one, in the same form. */
  Segment slice(int from, int to);

  /** Returns a constant less each row, in the same form. */
  Segment subtractFrom(int constant);

  private static int[] subtract(int constant, int[] words) {
    int[] difference = new int[words.length];
    for (int i = 0; i < words.length; i++) {
      difference[i] = constant - words[i];
    }
    return difference;
  }

  private static int[] subtractSample(int constant, int[] sample) {
    int[] difference = subtract(0, sample);
    difference[sample.length - 1] += constant;
    return difference;
  }

  /** Fresh encryptions: one body for each row, with masks that follow from a seed. */
  record Seeded(
      byte[] seed,
      int firstMask,
      boolean negated,
      int[] bodies,
      int dimension,
      int modulusBits,
      double variance)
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
      int[][] samples = NativeEngine.expand(seed, firstMask + from, wanted, dimension, modulusBits);
      if (negated) {
        for (int[] sample : samples) {
          for (int i = 0; i < dimension; i++) {
            sample[i] = -sample[i];
          }
        }
      }
      return samples;
    }

    @Override
    public Seeded slice(int from, int to) {
      int[] kept = Arrays.copyOfRange(bodies, from, to);
      return new Seeded(seed, firstMask + from, negated, kept, dimension, modulusBits, variance);
    }

    @Override
    public Seeded subtractFrom(int constant) {
      return new Seeded(
          seed, firstMask, !negated, subtract(constant, bodies), dimension, modulusBits, variance);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Seeded that
          && Double.compare(variance, that.variance) == 0
          && firstMask == that.firstMask
          && negated == that.negated
          && Arrays.equals(seed, that.seed)
          && Arrays.equals(bodies, that.bodies);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bodies);
    }
  }

  /** Rows computed one by one: a whole sample for each. */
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
    public Expanded slice(int from, int to) {
      return new Expanded(words(from, to), variance);
    }

    @Override
    public Expanded subtractFrom(int constant) {
      int[][] differences = new int[samples.length][];
      for (int row = 0; row < samples.length; row++) {
        differences[row] = subtractSample(constant, samples[row]);
      }
      return new Expanded(differences, variance);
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

  /** Rows of one batch, at most n of them: row i has the mask times X^i, modulo X^n + 1. */
  record Ring(int[] mask, int[] bodies, double variance) implements Segment {
    @Override
    public int rows() {
      return bodies.length;
    }

    @Override
    public int[][] words(int from, int to) {
      int[][] samples = new int[to - from][];
      for (int row = from; row < to; row++) {
        samples[row - from] = maskOf(row, mask.length + 1);
        samples[row - from][mask.length] = bodies[row];
      }
      return samples;
    }

    @Override
    public Ring slice(int from, int to) {
      return new Ring(maskOf(from, mask.length), Arrays.copyOfRange(bodies, from, to), variance);
    }

    @Override
    public Ring subtractFrom(int constant) {
      return new Ring(subtract(0, mask), subtract(constant, bodies), variance);
    }

    private int[] maskOf(int row, int length) {
      int[] words = new int[length];
      System.arraycopy(mask, 0, words, row, mask.length - row);
      for (int i = 0; i < row; i++) {
        words[i] = -mask[mask.length - row + i];
      }
      return words;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ring that
          && Double.compare(variance, that.variance) == 0
          && Arrays.equals(mask, that.mask)
          && Arrays.equals(bodies, that.bodies);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bodies);
    }
  }

  /** Constants, or a server's own data: a body for each row, without mask or noise. */
  record Clear(int[] bodies, int dimension) implements Segment {
    public static final int MAX_ROWS = 4096;

    @Override
    public int rows() {
      return bodies.length;
    }

    @Override
    public double variance() {
      return 0;
    }

    @Override
    public int[][] words(int from, int to) {
      int[][] samples = new int[to - from][dimension + 1];
      for (int row = from; row < to; row++) {
        samples[row - from][dimension] = bodies[row];
      }
      return samples;
    }

    @Override
    public Clear slice(int from, int to) {
      return new Clear(Arrays.copyOfRange(bodies, from, to), dimension);
    }

    @Override
    public Clear subtractFrom(int constant) {
      return new Clear(subtract(constant, bodies), dimension);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Clear that && Arrays.equals(bodies, that.bodies);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bodies);
    }
  }

  /**
   * Some rows of a seeded or ring segment, which share its arrays. It is only for work in progress,
   * and has no stored form.
   */
  record Window(Segment source, int first, int rows) implements Segment {
    @Override
    public double variance() {
      return source.variance();
    }

    @Override
    public int[][] words(int from, int to) {
      return source.words(first + from, first + to);
    }

    @Override
    public Window slice(int from, int to) {
      return new Window(source, first + from, to - from);
    }

    @Override
    public Segment subtractFrom(int constant) {
      return detach().subtractFrom(constant);
    }

    Segment detach() {
      return source.slice(first, first + rows);
    }
  }

  /** A broadcast result: one sample for all rows. */
  record Repeated(int[] sample, int rows, double variance) implements Segment {
    public static final int MAX_ROWS = 4096;

    @Override
    public int[][] words(int from, int to) {
      int[][] samples = new int[to - from][];
      Arrays.fill(samples, sample);
      return samples;
    }

    @Override
    public Repeated slice(int from, int to) {
      return new Repeated(sample, to - from, variance);
    }

    @Override
    public Repeated subtractFrom(int constant) {
      return new Repeated(subtractSample(constant, sample), rows, variance);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Repeated that
          && Double.compare(variance, that.variance) == 0
          && rows == that.rows
          && Arrays.equals(sample, that.sample);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(sample);
    }
  }
}
