package dev.bootlace.internal.column;

import java.util.Arrays;

/** One LWE sample modulo 2^32, with the variance of its noise. Nobody changes the words. */
public final class Sample {
  private final int[] words;
  private final double variance;

  /** A sample without a mask is a public constant. It has no noise, even after a bootstrap. */
  public Sample(int[] words, double variance) {
    this.words = words;
    int zeros = 0;
    while (zeros < words.length - 1 && words[zeros] == 0) {
      zeros++;
    }
    this.variance = zeros == words.length - 1 ? 0 : variance;
  }

  /** Returns the mask and then the body. */
  public int[] words() {
    return words;
  }

  public double variance() {
    return variance;
  }

  /**
   * Returns 1 if the other has this mask, -1 if it has its negation, and otherwise 0. Such samples
   * share their noise, and unrelated masks differ within a word or two.
   */
  public int relationTo(Sample other) {
    int dimension = words.length - 1;
    if (Arrays.equals(words, 0, dimension, other.words, 0, dimension)) {
      return 1;
    }
    for (int i = 0; i < dimension; i++) {
      if (words[i] != -other.words[i]) {
        return 0;
      }
    }
    return -1;
  }

  /** Returns the words of constant + the sum of factors[i] * terms[i]. */
  public static int[] combine(Sample[] terms, int[] factors, int constant, int dimension) {
    if (terms.length == 1 && factors[0] == 1 && constant == 0) {
      return terms[0].words;
    }
    int[] sum = new int[dimension + 1];
    for (int t = 0; t < terms.length; t++) {
      int[] term = terms[t].words;
      int factor = factors[t];
      for (int i = 0; i < sum.length; i++) {
        sum[i] += factor * term[i];
      }
    }
    sum[dimension] += constant;
    return sum;
  }

  /**
   * Returns the variance of such a sum. Terms that share their noise add before they are squared.
   */
  public static double combinedVariance(Sample[] terms, int[] factors) {
    double variance = 0;
    for (int i = 0; i < terms.length; i++) {
      variance += (double) factors[i] * factors[i] * terms[i].variance;
      for (int j = 0; j < i; j++) {
        // Shared noise is never counted as cancelling: the two may carry different bounds.
        double cross = 2.0 * factors[i] * factors[j] * terms[i].relationTo(terms[j]);
        variance += Math.max(cross, 0) * Math.max(terms[i].variance, terms[j].variance);
      }
    }
    return variance;
  }
}
