package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Resources;
import dev.bootlace.internal.text.JsonObject;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Rates LWE instances against the lattice estimator's figures. docs/security.md has the method. */
public final class Security {
  public static final int REQUIRED_BITS = 128;
  private static final double ESTIMATED_STDDEV = 3.19;
  private static final int HIGHEST_RATING = 256;

  /** Above the frontier, scaling by the modulus flatters a little; this takes that back. */
  private static final double SURPLUS_SHARE = 0.85;

  /** Between dimensions further apart than this, a straight line passes above the frontier. */
  private static final int WIDE_GAP = 128;

  private static final double WIDE_GAP_SHARE = 0.99;

  private static final NavigableMap<Integer, Double> BINARY = frontier(KeyDistribution.BINARY);
  private static final NavigableMap<Integer, Double> TERNARY = frontier(KeyDistribution.TERNARY);

  private Security() {}

  /** Returns whole bits of security, or 0 for an instance outside the estimated range. */
  public static int bits(int dimension, KeyDistribution key, double log2Modulus, double stddev) {
    NavigableMap<Integer, Double> frontier = key == KeyDistribution.BINARY ? BINARY : TERNARY;
    Map.Entry<Integer, Double> below = frontier.floorEntry(dimension);
    Map.Entry<Integer, Double> above = frontier.ceilingEntry(dimension);
    if (below == null || above == null || stddev < ESTIMATED_STDDEV) {
      return 0;
    }
    double share = (dimension - below.getKey()) / Math.max(above.getKey() - below.getKey(), 1.0);
    double largestSafe = below.getValue() + share * (above.getValue() - below.getValue());
    if (above.getKey() - below.getKey() > WIDE_GAP) {
      largestSafe *= WIDE_GAP_SHARE;
    }
    double surplus = REQUIRED_BITS * (largestSafe / log2Modulus - 1);
    double rating = REQUIRED_BITS + (surplus > 0 ? SURPLUS_SHARE * surplus : surplus);
    return (int) Math.min(rating, HIGHEST_RATING);
  }

  /** For each estimated dimension, log2 of the largest modulus with 128 bits. */
  private static NavigableMap<Integer, Double> frontier(KeyDistribution key) {
    NavigableMap<Integer, Double> frontier = new TreeMap<>();
    Resources.text("params/security-frontier.csv")
        .lines()
        .map(line -> line.split(",", -1))
        .filter(cells -> cells[0].equals(JsonObject.spell(key)))
        .forEach(cells -> frontier.put(Integer.valueOf(cells[1]), Double.valueOf(cells[2])));
    return frontier;
  }
}
