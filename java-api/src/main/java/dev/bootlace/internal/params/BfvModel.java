package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.square;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Noise, security and sizes of the BFV engine, after Liu and Wang, "Amortized functional
 * bootstrapping in less than 7ms". docs/security.md lists the terms.
 */
public final class BfvModel {
  private static final int SEED_BYTES = 32;

  /** The leveled part may add this share of the entry's rounding to the noisiest input. */
  private static final double LEVELED_SHARE = 1.0 / 64;

  /** No overflow probability is stated below this. */
  private static final double LEAST_LOG2_OVERFLOW = -256;

  private final BfvShape set;
  private final BfvChain chain;

  public BfvModel(BfvShape set, BfvChain chain) {
    this.set = set;
    this.chain = chain;
  }

  public EngineProfile profile() {
    // No larger than the last switch's modulus, so fresh samples are at least as hard as its key.
    int freshBits = Math.min(Integer.SIZE, Moduli.bits(set.lastSwitch().modulus()) - 1);
    Encoding bits = new Encoding(1, set.bitModulus());
    Encoding digits = new Encoding(set.tableBits(), 1 << set.tableBits());
    double messageRounding = freshBits < Encoding.PRECISION_BITS ? 0.25 : 0;
    double fresh = Math.scalb(square(set.errorStddev()) + messageRounding, -2 * freshBits);
    NoiseBudget noise =
        new NoiseBudget(
            fresh,
            Variances.ofPublicEncryption(fresh, set.lweDimension(), keyNorm(set)),
            leveledAllowance(set)
                + extractionVariance(set)
                + square(1.0 / set.plaintextModulus()) / 12,
            entryVariance(set),
            set.inputWeight(),
            Math.min(bits.margin(), digits.margin()),
            log2Overflow());
    return new EngineProfile(
        settings(),
        set.lweDimension(),
        keyNorm(set),
        freshBits,
        set.errorStddev(),
        bits,
        digits,
        noise,
        securityBits(),
        new Batching(
            set.ringDegree(), 1, set.lweDimension(), (set.outputBits() + 7) / 8, workingMemory()),
        set.lweDimension() + (long) set.ringDegree(),
        keyBytes(),
        keyMemory());
  }

  public NativeSettings settings() {
    List<BfvShape.Switch> switches = set.switches();
    return leveled(0)
        .settings()
        .add("top_level", chain.topLevel())
        .add("decoding_level", chain.decodingLevel())
        .add("decoding_stages", chain.decodingStages())
        .add("digit_primes", chain.digitPrimes())
        .add("baby_bits", set.babyBits())
        .add("giant_bits", set.giantBits())
        .add("leaves", set.polynomial().leaves())
        .add("lwe_dimension", set.lweDimension())
        .add("lwe_key_gaussian", set.lweKey() == KeyDistribution.GAUSSIAN ? 1 : 0)
        .add("lwe_key_weight", set.lweKeyWeight())
        .add(
            "switch_degree", IntStream.range(0, switches.size()).mapToLong(set::degreeOf).toArray())
        .add("switch_modulus", switches.stream().mapToLong(BfvShape.Switch::modulus).toArray())
        .add("switch_base_bits", switches.stream().mapToLong(BfvShape.Switch::baseBits).toArray())
        .add("output_bits", set.outputBits());
  }

  /** Returns the noise in the slots after the inner product and the table's polynomial. */
  public LeveledNoise mapped(LeveledModel leveled) {
    int rotations = set.lweDimension() / set.storedRotations() - 1;
    LeveledNoise phases = leveled.innerProduct(set.lweDimension(), rotations, chain.phaseKey());
    return leveled.evaluate(phases, chain.topLevel() - 1, set.polynomial(), chain.squareKey());
  }

  /** Returns what such noise comes to in an output sample, in fractions of the modulus. */
  public double decodedVariance(LeveledModel leveled, LeveledNoise noise) {
    double variance = noise.varianceBound();
    for (DecodingStage stage : stages()) {
      variance = leveled.linearMap(variance, stage, leveled.switchVariance(chain.decodingKey()));
    }
    return variance / square(leveled.product(0, chain.decodingLevel()) * set.plaintextModulus());
  }

  /** Returns the variance that the key switches and the rounding of the output add. */
  public static double extractionVariance(BfvShape set) {
    double variance = roundingVariance(set, Math.scalb(1.0, set.outputBits()));
    for (int step = 0; step < set.switches().size(); step++) {
      BfvShape.Switch next = set.switches().get(step);
      double perCoefficient = next.digitSquares() * square(set.errorStddev()) + 2.0 / 3 / 12;
      variance += set.degreeOf(step) * perCoefficient / square((double) next.modulus());
    }
    return variance;
  }

  /** Returns the most variance that the leveled part may give an output. More is an overflow. */
  static double leveledAllowance(BfvShape set) {
    return LEVELED_SHARE * entryVariance(set) / set.inputWeight();
  }

  /** A sample is rounded to t once, on entering a bootstrap. */
  private static double entryVariance(BfvShape set) {
    return roundingVariance(set, set.plaintextModulus());
  }

  private static double roundingVariance(BfvShape set, double modulus) {
    return (1 + keyNorm(set)) / 12 / square(modulus);
  }

  private static double keyNorm(BfvShape set) {
    double meanSquare = set.lweKey() == KeyDistribution.GAUSSIAN ? Variances.GAUSSIAN_KEY : 2.0 / 3;
    return set.lweKeyWeight() > 0 ? set.lweKeyWeight() : set.lweDimension() * meanSquare;
  }

  private LeveledModel leveled(double log2Failure) {
    return new LeveledModel(set, chain.primes(), log2Failure);
  }

  /** Finds the least failure probability at which the leveled noise stays within its allowance. */
  private double log2Overflow() {
    double holds = 0;
    for (double step = LEAST_LOG2_OVERFLOW / 2; step < -0.1; step /= 2) {
      LeveledModel leveled = leveled(holds + step);
      if (decodedVariance(leveled, mapped(leveled)) <= leveledAllowance(set)) {
        holds += step;
      }
    }
    return holds;
  }

  private int securityBits() {
    int bits = leveled(0).securityBits();
    for (BfvShape.Switch step : set.switches()) {
      boolean last = step.equals(set.lastSwitch());
      double modulus = NoiseBudget.log2((double) step.modulus());
      KeyDistribution key = last ? set.lweKey() : KeyDistribution.TERNARY;
      bits =
          Math.min(
              bits,
              last && set.lweKeyWeight() > 0
                  ? Security.sparseBits(
                      step.dimension(), set.lweKeyWeight(), modulus, set.errorStddev())
                  : Security.bits(step.dimension(), key, modulus, set.errorStddev()));
    }
    return bits;
  }

  private List<DecodingStage> stages() {
    return DecodingStage.of(set.ringDegree(), chain.decodingStages());
  }

  private long keyBytes() {
    LeveledModel leveled = leveled(0);
    long bytes =
        leveled.keyBytes(chain.phaseKey())
            + set.storedRotations() * leveled.seededBytes(chain.topLevel())
            + leveled.keyBytes(chain.squareKey())
            + stages().stream().mapToInt(DecodingStage::keys).sum()
                * leveled.keyBytes(chain.decodingKey());
    for (int step = 0; step < set.switches().size(); step++) {
      BfvShape.Switch next = set.switches().get(step);
      bytes +=
          SEED_BYTES + (long) next.digits() * set.degreeOf(step) * Moduli.bytes(next.modulus());
    }
    return bytes;
  }

  /** With the transforms' tables, at four limbs for each prime, and the stages' plaintexts. */
  private long keyMemory() {
    LeveledModel leveled = leveled(0);
    long limbs =
        2L * set.storedRotations() * chain.topLevel()
            + 4L * chain.primes().size()
            + 2L * set.switches().get(0).digits()
            + (chain.decodingStages() == 1
                ? 0
                : stages().stream().mapToInt(DecodingStage::diagonals).sum());
    return leveled.limbMemory(limbs)
        + leveled.keyMemory(chain.phaseKey())
        + leveled.keyMemory(chain.squareKey())
        + stages().stream().mapToInt(DecodingStage::keys).sum()
            * leveled.keyMemory(chain.decodingKey());
  }

  /** The powers and the leaves, or else the inner product's diagonals and four giant steps. */
  private long workingMemory() {
    PolynomialShape polynomial = set.polynomial();
    long leafLevel = chain.topLevel() - 1L - set.babyBits() - set.giantBits();
    long parts = (2L << set.babyBits()) + (2L << set.giantBits()) + 3L * polynomial.leaves();
    long phases = set.lweDimension() / 2 + 4L * set.storedRotations() + 16L * chain.topLevel();
    return leveled(0).limbMemory(Math.max(parts * leafLevel, phases));
  }
}
