package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.List;

/** The noise and sizes of leveled operations on one chain of primes, under a ternary key. */
public final class LeveledModel {
  private static final int SEED_BYTES = 32;

  /** Products in a row whose rounding could start a runaway, for the union bound. */
  private static final int CHAIN_STEPS = 32;

  /** The tail of a product of two normal values lies about this far above its exponential. */
  private static final double TAIL_FACTOR = 4;

  private final int degree;
  private final double plain;
  private final double errorStddev;
  private final List<Long> primes;
  private final double luck;

  /** Its bounds hold except with probability 2^log2Failure. */
  public LeveledModel(BfvShape shape, List<Long> primes, double log2Failure) {
    degree = shape.ringDegree();
    plain = shape.plaintextModulus();
    errorStddev = shape.errorStddev();
    this.primes = primes;
    luck = StrictMath.log(TAIL_FACTOR * CHAIN_STEPS * degree / 2) - log2Failure * StrictMath.log(2);
  }

  public NativeSettings settings() {
    return new NativeSettings()
        .add("ring_degree", degree)
        .add("plaintext_modulus", (long) plain)
        .add("prime", primes.stream().mapToLong(Long::longValue).toArray())
        .add("error_stddev", Double.doubleToLongBits(errorStddev));
  }

  public int securityBits() {
    return Security.bits(
        degree, KeyDistribution.TERNARY, log2Product(0, primes.size()), errorStddev);
  }

  public LeveledNoise fresh() {
    return LeveledNoise.normal(degree, plain * plain * (errorStddev * errorStddev + 0.25), luck);
  }

  /** Any plaintext: its coefficients are at most t/2. */
  public LeveledNoise plaintext() {
    return LeveledNoise.normal(degree, plain * plain / 4, luck);
  }

  /** What dividing by any primes leaves. */
  LeveledNoise floor() {
    return LeveledNoise.keyed(degree, plain * plain * (1 + 2.0 * degree / 3) / 12, luck);
  }

  /** A scalar product, and then the drop of a level's top prime. */
  public LeveledNoise lower(LeveledNoise x, int level) {
    return divide(x.scaled(plain / 2), primes.get(level - 1));
  }

  public LeveledNoise multiply(LeveledNoise x, LeveledNoise y, int level, SwitchShape key) {
    return relinearize(x.times(y), key, primes.get(level - 1));
  }

  public LeveledNoise multiplyByPlaintext(LeveledNoise x, int level) {
    return divide(x.times(plaintext()), primes.get(level - 1));
  }

  public LeveledNoise rotate(LeveledNoise x, SwitchShape key) {
    return relinearize(x, key, 1);
  }

  public LeveledNoise evaluate(LeveledNoise x, int level, PolynomialShape shape, SwitchShape key) {
    int leafLevel = level - shape.babyBits() - shape.giantBits();
    // Powers between the squares are formed at whichever level serves their readers.
    double smallest = primes.subList(leafLevel, level).stream().min(Long::compare).orElse(1L);
    LeveledNoise power = x;
    for (int at = level; at > leafLevel; at--) {
      power = power.max(relinearize(power.times(power), key, smallest));
    }
    double terms = Math.scalb(1.0, shape.babyBits() + shape.giantBits());
    // Scales make the scalars uniform, but a few of them may all be near t/2.
    LeveledNoise node = power.scaled(plain * Math.sqrt((terms + 2 * Math.sqrt(terms)) / 12));
    int treeLevel = leafLevel - shape.leafPrimes();
    node =
        relinearize(
            shape.giantBits() == 0 ? node : node.times(power), key, product(treeLevel, leafLevel));
    for (int at = treeLevel; at > treeLevel - shape.treeHeight(); at--) {
      node = relinearize(node.times(power).plus(node), key, primes.get(at - 1));
      power = multiply(power, power, at, key);
    }
    return node;
  }

  /** Returns the bits by which a coefficient could grow before it decrypts wrongly. */
  public double budget(LeveledNoise x, int level) {
    double bound = Math.sqrt(2 * luck * x.varianceBound());
    return log2Product(0, level) - NoiseBudget.log2(2 * bound);
  }

  /**
   * The sum of products of uniform plaintexts with fresh ciphertexts, and the drop that follows.
   */
  LeveledNoise innerProduct(int terms, int rotations, SwitchShape key) {
    double products = (double) terms * degree * plain * plain / 12 * fresh().varianceBound();
    double switches = rotations * (switchVariance(key) + floor().varianceBound());
    LeveledNoise sum =
        LeveledNoise.normal(degree, products, luck)
            .plusIndependent(LeveledNoise.keyed(degree, switches, luck));
    return divide(sum, primes.get(key.level() - 1));
  }

  /** Returns the variance after a linear map whose babies come from a chain of rotations. */
  double linearMap(double variance, DecodingStage stage, double switchVariance) {
    double rotations = (stage.babies() + 3) / 2.0 * (switchVariance + floor().varianceBound());
    return (variance + rotations) * stage.diagonals() * degree * plain * plain / 12;
  }

  double product(int first, int end) {
    return primes.subList(first, end).stream().mapToDouble(p -> p).reduce(1, (a, b) -> a * b);
  }

  public double log2Product(int first, int end) {
    return primes.subList(first, end).stream().mapToDouble(NoiseBudget::log2).sum();
  }

  /** Returns the stored size of a seeded ciphertext. */
  long seededBytes(int level) {
    return SEED_BYTES + (long) degree * primes.stream().limit(level).mapToInt(Moduli::bytes).sum();
  }

  long keyBytes(SwitchShape key) {
    return key.digits() * seededBytes(key.level() + key.raising());
  }

  /** Returns the native memory of a key, with its table of the automorphism. */
  public long keyMemory(SwitchShape key) {
    return limbMemory(2L * key.digits() * (key.level() + key.raising())) + limbMemory(1) / 2;
  }

  long limbMemory(long limbs) {
    return limbs * degree * Double.BYTES;
  }

  private LeveledNoise divide(LeveledNoise x, double divisor) {
    return x.scaled(1 / divisor).plusIndependent(floor());
  }

  private LeveledNoise relinearize(LeveledNoise x, SwitchShape key, double divisor) {
    return divide(
        x.plusIndependent(LeveledNoise.keyed(degree, switchVariance(key), luck)), divisor);
  }

  /** A digit is lifted as a sum of one uniform multiple of its modulus for each of its primes. */
  double switchVariance(SwitchShape key) {
    double raising = log2Product(key.level(), key.level() + key.raising());
    double digitSquares = 0;
    for (int first = 0; first < key.level(); first += key.digitPrimes()) {
      int end = Math.min(key.level(), first + key.digitPrimes());
      digitSquares += (end - first) * StrictMath.pow(4, log2Product(first, end) - raising) / 12;
    }
    return degree * digitSquares * plain * plain * errorStddev * errorStddev;
  }
}
