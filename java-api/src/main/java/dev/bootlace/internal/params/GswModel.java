package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.TORUS_BITS;
import static dev.bootlace.internal.params.Variances.square;
import static dev.bootlace.internal.params.Variances.unit;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;
import java.math.BigInteger;
import java.util.function.DoubleFunction;
import java.util.stream.LongStream;

/**
 * Noise, security and sizes of the GSW engine, after Guimaraes, Pereira and van Leeuwen, "Amortized
 * bootstrapping revisited", with expected values in place of their bounds. docs/security.md lists
 * the terms.
 *
 * @param tableBits of its digits
 * @param inputWeight as in {@link NoiseBudget}
 * @param dimension of the ternary key that ciphertexts rest under
 * @param degree p
 * @param terms N, the length of the binary key z
 * @param primes their count, each of 48 bits and one digit
 * @param depth the layers of the inverse NTT, or 0 where nothing is amortized
 * @param radix m
 * @param shrinks whether each layer but the last drops a prime
 * @param automorphismBaseBits of the digits by which automorphisms have keys
 * @param errorStddev of every Gaussian error
 * @param entry to z
 * @param exit from the circulant key
 */
public record GswModel(
    int tableBits,
    int inputWeight,
    int dimension,
    int degree,
    int terms,
    int primes,
    int depth,
    int radix,
    boolean shrinks,
    int automorphismBaseBits,
    double errorStddev,
    GswEntry entry,
    KeySwitchShape exit) {
  private static final int PRIME_BITS = 48;
  private static final int MAX_PRIMES = 8;
  private static final int MAX_ODD_PART = 15;
  private static final long MAX_KEY_MEMORY = 64L << 30;

  /** A grain of zeros, and the padding of the native pool. */
  private static final int LIMB_OVERHEAD = 63 * Double.BYTES + 576;

  /** Of the coefficients of (1 - X) * s', for a ternary s'. */
  private static final double KEY_SQUARE = 4.0 / 3;

  /** The variances of the two halves of a GSW ciphertext, in units of 1 / Q^2. */
  private record RowNoise(double forMask, double forBody) {}

  public void check() {
    Checks.require(
        degree > 128
            && degree <= 65537
            && degree % 128 == 1
            && (degree - 1) / Integer.lowestOneBit(degree - 1) <= MAX_ODD_PART
            && BigInteger.valueOf(degree).isProbablePrime(64),
        "circulant_degree",
        degree,
        "a prime up to 65537 for which p - 1 is a power of two from 128 times at most 15; try 12289");
    Checks.requirePowerOfTwo("lwe_dimension", dimension, 16, 4096);
    Checks.requireRange("table_bits", tableBits, 1, Moduli.bits(degree) - 3);
    Checks.requireRange("input_weight", inputWeight, 3, 1 << 16);
    Checks.require(
        errorStddev >= 1 && errorStddev <= 64, "error_stddev", errorStddev, "from 1 to 64");
    Checks.requireRange("automorphism_base_bits", automorphismBaseBits, 1, 16);
    if (depth == 0) {
      Checks.requireRange("ring_degree", terms, 2, 4096);
    } else {
      Checks.requirePowerOfTwo(
          "ring_degree", terms, 16, Math.min(4096, Integer.lowestOneBit(degree - 1) / 2));
      Checks.requirePowerOfTwo("radix", radix, 2, terms);
      Checks.requireRange(
          "depth",
          depth,
          1,
          Math.min(MAX_PRIMES - 1, 1 + Moduli.bits(terms - 1) / Moduli.bits(radix - 1)));
    }
    Checks.requireRange("primes", primes, shrinks ? Math.max(2, depth + 1) : 2, MAX_PRIMES);
    entry.check(dimension, terms);
    exit.check("key_switch", Encoding.PRECISION_BITS);
  }

  public EngineProfile profile() {
    long limbs = 2L * primes * primes * groups();
    long memory =
        limbs * limbBytes() + entry.keyMemory(dimension, terms) + exit.keyMemory(degree, dimension);
    Checks.require(
        memory <= MAX_KEY_MEMORY,
        "the server key's memory",
        memory + " bytes",
        "at most 64 GiB; use fewer primes, or a smaller automorphism_base_bits");
    Encoding digits = new Encoding(tableBits, 1 << tableBits);
    int slots = depth == 0 ? 1 : terms;
    return new EngineProfile(
        settings(),
        dimension,
        dimension * 2.0 / 3,
        exit.modulusBits(),
        errorStddev,
        Encoding.QUARTERS,
        digits,
        noise(Math.min(Encoding.QUARTERS.margin(), digits.margin())),
        securityBits(),
        new Batching(slots, 1, 1, Integer.BYTES, workingMemory()),
        (long) dimension + terms + degree,
        entry.keyBytes(dimension)
            + 3L * KeySwitchShape.SEED_BYTES
            + limbs / 2 * degree * (PRIME_BITS / Byte.SIZE)
            + exit.keyBytes(degree),
        memory);
  }

  /** Returns the variance of a lookup in an encrypted table, which goes through a GSW output. */
  public double hiddenLookupVariance() {
    int level = topLevel();
    RowNoise output = completed(lastLayer(), level, Math.max(depth, 1));
    return Math.scalb(product(output, level), -2 * PRIME_BITS * level)
        + exitVariance()
        + freshVariance();
  }

  /** Returns the native memory of the keys for automorphisms alone. */
  public long automorphismMemory() {
    return 2L * primes * primes * (automorphismKeys() + 2) * limbBytes();
  }

  /**
   * A slot's edge lies between two exponents, and so up to half a step short of its place. The
   * failure at that narrower margin is added, which bounds every slot's.
   */
  private NoiseBudget noise(double margin) {
    double fresh = freshVariance();
    DoubleFunction<NoiseBudget> budget =
        log2Overflow ->
            new NoiseBudget(
                fresh,
                Variances.ofPublicEncryption(fresh, dimension, dimension * 2.0 / 3),
                Math.scalb(lastLayer(), -2 * PRIME_BITS * topLevel()) + exitVariance(),
                // Rounding to p cancels the binary key's mean, so its variance of 1/4 counts.
                entry.variance(dimension, terms, errorStddev)
                    + (terms / 4.0 + 1) / 12 / square(degree),
                inputWeight,
                margin,
                log2Overflow);
    double deviation = StrictMath.sqrt(budget.apply(0).decisionVariance());
    return budget.apply(NoiseBudget.log2TwoSidedTail((margin - 0.5 / degree) / deviation));
  }

  private double freshVariance() {
    return square(errorStddev * unit(exit.modulusBits()));
  }

  private double exitVariance() {
    return exit.variance(degree, KEY_SQUARE, errorStddev)
        + degree * KEY_SQUARE / 12 * square(unit(TORUS_BITS));
  }

  /** Returns the variance that the last layer's chain adds to a sample, in units of 1 / Q^2. */
  private double lastLayer() {
    RowNoise rows = new RowNoise(keyError(), keyError());
    int level = primes;
    int count = depth == 0 ? terms : terms / (1 << (Moduli.bits(radix - 1) * (depth - 1)));
    for (int layer = depth - 1; layer > 0; layer--, count = radix) {
      rows = completed(chain(count, rows, level), level, depth - layer);
      if (shrinks) {
        double rounding = (1 + degree * KEY_SQUARE) / 12;
        double scale = unit(2 * PRIME_BITS);
        rows = new RowNoise(rows.forMask() * scale + rounding, rows.forBody() * scale + rounding);
        level--;
      }
    }
    return chain(count, rows, level);
  }

  /** Each term takes a product, and at most a key switch for each digit of an automorphism. */
  private double chain(int count, RowNoise rows, int level) {
    int switches =
        1
            + (Moduli.bits((degree - 1) / cosets() - 1) + automorphismBaseBits - 1)
                / automorphismBaseBits;
    return count * (product(rows, level) + switches * product(new RowNoise(keyError(), 0), level));
  }

  /**
   * The rows for the mask are the others times s. Their noise carries (1 - X)^k after k - 1 such
   * products, and s carries 1 - X too. Both are strong at the same frequencies, so the variance is
   * (2k + 1) / (k + 1) times that of white noise.
   */
  private RowNoise completed(double forBody, int level, int k) {
    double colour = (2.0 * k + 1) / (k + 1);
    return new RowNoise(
        forBody * degree * KEY_SQUARE * colour
            + product(new RowNoise(keyError(), keyError()), level),
        forBody);
  }

  private double product(RowNoise rows, int level) {
    return Math.scalb(level * degree / 12.0, 2 * PRIME_BITS) * (rows.forMask() + rows.forBody());
  }

  /** Of (1 - X) * e. */
  private double keyError() {
    return 2 * square(errorStddev);
  }

  /** Circulant LWE is as hard as ring LWE of degree p - 1 under s'. */
  private int securityBits() {
    return Math.min(
        Math.min(
            Security.bits(degree - 1, KeyDistribution.TERNARY, PRIME_BITS * primes, errorStddev),
            Security.bits(dimension, KeyDistribution.TERNARY, exit.modulusBits(), errorStddev)),
        entry.securityBits(terms, errorStddev));
  }

  private int topLevel() {
    return primes - (shrinks && depth > 0 ? depth - 1 : 0);
  }

  /** The twiddles' ratios are N-th roots of unity, whose logarithms are the multiples of this. */
  private int cosets() {
    return (degree - 1)
        / Math.min(Integer.lowestOneBit(degree - 1), Integer.highestOneBit(2 * terms - 1));
  }

  private long automorphismKeys() {
    long keys = cosets() - 1L;
    for (long rest = (degree - 1L) / cosets(); rest > 1; rest >>= automorphismBaseBits) {
      keys += Math.min(rest, 1L << automorphismBaseBits) - 1;
    }
    return keys;
  }

  /** Of gadget rows: two for each power of the key and for -s, and one for each automorphism. */
  private long groups() {
    return 2L * (terms + 1) + automorphismKeys();
  }

  private long limbBytes() {
    return (long) degree * Double.BYTES + LIMB_OVERHEAD;
  }

  /** The deepest layers' ciphertexts, and a batch's extracted samples. */
  private long workingMemory() {
    long held = 0;
    for (int layer = 1; layer < depth; layer++) {
      int level = primes - (shrinks ? depth - layer : 0);
      held += (4L * level * level) << (Moduli.bits(radix - 1) * layer);
    }
    return held * limbBytes() + (degree + 1L) * Integer.BYTES * terms;
  }

  private NativeSettings settings() {
    long step = 2L * degree * (degree - 1);
    long[] moduli =
        LongStream.iterate((1L << PRIME_BITS) / step * step + 1, candidate -> candidate - step)
            .filter(candidate -> BigInteger.valueOf(candidate).isProbablePrime(64))
            .limit(primes)
            .toArray();
    return entry
        .settings()
        .add("circulant_degree", degree)
        .add("prime", moduli)
        .add("dimension", dimension)
        .add("terms", terms)
        .add("depth", depth)
        .add("radix", radix)
        .add("shrinks", shrinks ? 1 : 0)
        .add("cosets", cosets())
        .add("automorphism_base_bits", automorphismBaseBits)
        .add("error_stddev", Double.doubleToLongBits(errorStddev))
        .addAll("exit.", exit.settings());
  }
}
