package dev.bootlace.internal.params;

import java.util.ArrayList;
import java.util.List;

/**
 * Chooses primes as small as the noise allows. These rules only propose a chain: the models rate
 * whatever chain they get.
 */
public final class ChainPlanner {
  /** A square's noise runs away once rounding passes about this share of the next prime. */
  private static final double STABLE_SHARE = 0.8;

  /** Primes grow from there in these steps, until the model is content. */
  private static final double STEP_BITS = 0.02;

  private static final int MAX_STEPS = 200;

  /** Nothing squares the last product's noise, so its prime can be this much smaller. */
  private static final double LAST_PRODUCT_SAVING = 3;

  /** Up to here, products with scalars below 2^16 are exact in doubles without being split. */
  private static final double MAX_BASE_BITS = 37;

  private static final double MAX_SPECIAL_BITS = 47;

  /** Room for a few sums between products, in a chain that is only for leveled work. */
  private static final double SPARE_BITS = 2;

  private final BfvShape set;
  private final double log2Failure;
  private final double levelBits;
  private final List<Long> primes = new ArrayList<>();

  private ChainPlanner(BfvShape set, double log2Failure, double addedBits) {
    this.set = set;
    this.log2Failure = log2Failure;
    levelBits = NoiseBudget.log2(model().floor().peak() / STABLE_SHARE) + addedBits;
  }

  /** Plans a bootstrap whose leveled part overflows about once in 2^-log2Failure batches. */
  public static BfvChain bootstrap(BfvShape set, int stages, int digitPrimes, double log2Failure) {
    return withSpareLevels(
        set, stages, digitPrimes, log2Failure, 0, BfvModel.leveledAllowance(set));
  }

  /**
   * Plans a bootstrap with levels between its polynomial and its decoding.
   *
   * @param allowance the variance that the leveled part may give an output
   */
  public static BfvChain withSpareLevels(
      BfvShape set, int stages, int digitPrimes, double log2Failure, int spare, double allowance) {
    for (int step = 0; step < MAX_STEPS; step++) {
      ChainPlanner planner = new ChainPlanner(set, log2Failure, step * STEP_BITS);
      BfvChain chain =
          planner.plan(planner.baseBits(stages, spare, allowance), stages, digitPrimes, spare);
      if (planner.outputVariance(chain, spare) <= allowance) {
        return chain;
      }
    }
    throw new IllegalArgumentException(
        "no chain of primes fits these parameters; try fewer digit_primes");
  }

  /** Plans one prime to decrypt under, one for each product, and then the special ones. */
  public static List<Long> leveled(BfvShape set, int products, int special, double log2Failure) {
    ChainPlanner planner = new ChainPlanner(set, log2Failure, SPARE_BITS);
    planner.add(1 + products, planner.levelBits);
    planner.add(special, MAX_SPECIAL_BITS);
    return List.copyOf(planner.primes);
  }

  /** Returns the modulus that decoding needs for a settled noise, whose peak is one prime. */
  private double baseBits(int stages, int spare, double allowance) {
    double peak = StrictMath.pow(2, levelBits + (spare > 0 ? LAST_PRODUCT_SAVING : 0));
    double variance =
        1.2 * model().floor().varianceBound() + 2 * StrictMath.pow(peak / set.ringDegree(), 2);
    for (DecodingStage stage : DecodingStage.of(set.ringDegree(), stages)) {
      variance = model().linearMap(variance, stage, 0);
    }
    return NoiseBudget.log2(variance / allowance) / 2 - NoiseBudget.log2(set.plaintextModulus());
  }

  /** Follows a bootstrap with a square at each spare level. */
  private double outputVariance(BfvChain chain, int spare) {
    BfvModel bootstrap = new BfvModel(set, chain);
    LeveledNoise noise = bootstrap.mapped(model());
    for (int level = chain.decodingLevel() + spare; level > chain.decodingLevel(); level--) {
      noise = model().multiply(noise, noise, level, chain.squareKey());
    }
    return bootstrap.decodedVariance(model(), noise);
  }

  private BfvChain plan(double baseBits, int stages, int digitPrimes, int spare) {
    PolynomialShape polynomial = set.polynomial();
    double plainBits = NoiseBudget.log2(set.plaintextModulus());
    addEvenly(baseBits, MAX_BASE_BITS);
    int decodingLevel = primes.size();
    add(Math.min(spare, 1), levelBits - LAST_PRODUCT_SAVING);
    add(Math.max(spare - 1, 0) + polynomial.treeHeight(), levelBits);
    double scalarBits = plainBits + (set.babyBits() + set.giantBits() - NoiseBudget.log2(12)) / 2;
    add(2, (levelBits + scalarBits + 0.5) / 2);
    add(set.babyBits() + set.giantBits(), levelBits);

    // The inner product and its rotations each end a little below the floor.
    double floorBits = NoiseBudget.log2(model().floor().varianceBound()) / 2;
    double errorBits =
        plainBits + NoiseBudget.log2(set.errorStddev() * Math.sqrt(set.ringDegree() / 12.0));
    double innerBits =
        errorBits + plainBits + NoiseBudget.log2(set.lweDimension()) / 2 - floorBits + 0.5;
    add(1, innerBits);
    int topLevel = primes.size();
    double terms = (double) topLevel * set.lweDimension() / set.storedRotations();
    double digitBits = digitPrimes * Math.max(levelBits, baseBits / decodingLevel);
    double switchBits = errorBits + digitBits + NoiseBudget.log2(terms) / 2;
    addEvenly(Math.max(1, switchBits - innerBits - floorBits + 1), MAX_SPECIAL_BITS);
    return new BfvChain(List.copyOf(primes), topLevel, decodingLevel, stages, digitPrimes);
  }

  private LeveledModel model() {
    return new LeveledModel(set, primes, log2Failure);
  }

  private void addEvenly(double totalBits, double mostBits) {
    int count = (int) Math.ceil(totalBits / mostBits);
    add(count, totalBits / count);
  }

  private void add(int count, double bits) {
    long prime = (long) StrictMath.pow(2, bits);
    for (int added = 0; added < count; ) {
      prime = Moduli.primeAbove(prime, set.ringDegree());
      if (prime != set.plaintextModulus() && !primes.contains(prime)) {
        primes.add(prime);
        added++;
      }
    }
  }
}
