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

  /** Away from the frontier, scaling by the modulus flatters a little; these take that back. */
  private static final double SURPLUS_SHARE = 0.85;

  private static final double DEFICIT_SHARE = 1.1;

  /** Between dimensions further apart than this, a straight line passes above the frontier. */
  private static final int WIDE_GAP = 128;

  private static final double WIDE_GAP_SHARE = 0.99;

  private static final String SPARSE = "ternary_weight_";

  /** For each secret and estimated dimension, log2 of the largest modulus with 128 bits. */
  private static final Map<String, NavigableMap<Integer, Double>> FRONTIERS = readFrontiers();

  private Security() {}

  /** Returns whole bits of security, or 0 for an instance outside the estimated range. */
  public static int bits(int dimension, KeyDistribution key, double log2Modulus, double stddev) {
    int own = bits(dimension, JsonObject.spell(key), log2Modulus, stddev);
    // A Gaussian key is wider than a ternary one, whose estimates cover more dimensions.
    return key == KeyDistribution.GAUSSIAN
        ? Math.max(own, bits(dimension, KeyDistribution.TERNARY, log2Modulus, stddev))
        : own;
  }

  /** The same for a ternary key of fixed weight, which is at least as hard as any lighter one. */
  static int sparseBits(int dimension, int weight, double log2Modulus, double stddev) {
    return FRONTIERS.keySet().stream()
        .filter(
            secret ->
                secret.startsWith(SPARSE)
                    && Integer.parseInt(secret.substring(SPARSE.length())) <= weight)
        .mapToInt(secret -> bits(dimension, secret, log2Modulus, stddev))
        .max()
        .orElse(0);
  }

  private static int bits(int dimension, String secret, double log2Modulus, double stddev) {
    NavigableMap<Integer, Double> frontier = FRONTIERS.getOrDefault(secret, new TreeMap<>());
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
    double rating = REQUIRED_BITS + surplus * (surplus > 0 ? SURPLUS_SHARE : DEFICIT_SHARE);
    return (int) Math.max(0, Math.min(rating, HIGHEST_RATING));
  }

  private static Map<String, NavigableMap<Integer, Double>> readFrontiers() {
    Map<String, NavigableMap<Integer, Double>> frontiers = new TreeMap<>();
    Resources.text("params/security-frontier.csv")
        .lines()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            cells ->
                frontiers
                    .computeIfAbsent(cells[0], secret -> new TreeMap<>())
                    .put(Integer.valueOf(cells[1]), Double.valueOf(cells[2])));
    return frontiers;
  }
}
