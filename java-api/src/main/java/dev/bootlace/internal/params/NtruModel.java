package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.TORUS_BITS;
import static dev.bootlace.internal.params.Variances.square;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The NTRU engine. Its noise follows Wu et al., "Bootstrapping optimization techniques for the
 * FINAL scheme", section 4.2, with each digit's own variance.
 *
 * @param tableBits of its digits; the secret is 1 + 2^(tableBits + 1) * f'
 * @param inputWeight as in {@link NoiseBudget}
 * @param switching before the rotation
 * @param beta f' has a variance of 2/3 times its square, and g of 2/3 over it
 * @param first the product in base B1
 * @param firstSteps n1
 * @param second the product in base B2, of all other steps
 */
public record NtruModel(
    int tableBits,
    int inputWeight,
    SwitchingShape switching,
    int beta,
    ProductShape first,
    int firstSteps,
    ProductShape second)
    implements RotatingModel {
  /** The most that a ternary key of 1024 coefficients bears at 128 bits. */
  private static final int SMALL_RING_FRESH_BITS = 26;

  /** Lifted products fit the vector kernels below this. */
  private static final long VECTOR_LIMIT = 1L << 48;

  /** Throws unless the moduli have an NTT, or can be lifted. */
  public void checkModuli() {
    if (!isLifted()) {
      first.requireTransforms("first_product", switching.degree());
      return;
    }
    long modulus = first.modulus();
    // The secret is inverted by whole products over the integers.
    long most = (long) Math.sqrt((double) Moduli.LIMIT / switching.degree());
    Checks.require(
        modulus > Math.max(1024, 2L * switching.degree())
            && modulus <= most
            && BigInteger.valueOf(modulus).isProbablePrime(64),
        "first_product.modulus",
        modulus,
        "one with an NTT, or a prime above 1024 and 2N, and at most " + most + ", to be lifted");
    Checks.require(
        liftedBound() < Moduli.LIMIT / 2.0,
        "the larger base_bits",
        Math.max(first.baseBits(), second.baseBits()),
        "smaller, for a product modulo " + modulus + " to be lifted within 62 bits");
  }

  @Override
  public double ringKeySquare() {
    return 2.0 / 3 * beta * beta;
  }

  @Override
  public int freshModulusBits() {
    return switching.degree() > 1024 ? TORUS_BITS : SMALL_RING_FRESH_BITS;
  }

  /** The last term is the rounding of the table and of its offset. */
  @Override
  public double rotationVariance() {
    return firstSteps * stepVariance(first)
        + secondSteps() * stepVariance(second)
        + secretSquare() / 6 / square((double) first.modulus());
  }

  /** Dropped bits count only where the key's bit is set. */
  double stepVariance(ProductShape product) {
    double rows = product.rowNoise(switching.degree()) * 2 / 3 / beta / beta;
    double rounding = secretSquare() * (product.divisionNoise() + product.droppedNoise() / 2);
    return (rows + rounding) / square((double) product.modulus());
  }

  @Override
  public double switchingVariance() {
    return switching.variance(ringKeySquare(), 0);
  }

  /** A Gaussian f' is wider than a ternary one, so fresh samples are at least as hard under it. */
  @Override
  public int ringSecurityBits() {
    int degree = switching.degree();
    return Math.min(
        NtruSecurity.bits(degree, beta, first.keyModulus()),
        Security.bits(
            degree, KeyDistribution.TERNARY, freshModulusBits(), switching.errorStddev()));
  }

  @Override
  public long rotationKeyBytes() {
    return ringProducts() * switching.degree() * Moduli.bytes(first.keyModulus());
  }

  @Override
  public long rotationKeyMemory() {
    return ringProducts() * first.polynomialMemory(switching.degree(), ringModulus());
  }

  @Override
  public double rotationCost() {
    double products = (double) ringProducts();
    long words = ringModulus();
    return Costs.ring(switching.degree(), words, products + switching.lweDimension(), products);
  }

  @Override
  public NativeSettings settings() {
    int degree = switching.degree();
    long ring = ringModulus();
    ProductShape.Method method =
        isLifted() ? ProductShape.Method.LIFTED : ProductShape.Method.DIRECT;
    long totient =
        Arrays.stream(Moduli.primesOf("modulus", first.keyModulus(), 1))
            .reduce(1, (product, prime) -> product * (prime - 1));
    return switching
        .settings()
        .addAll("first.", first.by(method).settings(degree, ring))
        .addAll("second.", second.by(method).settings(degree, ring))
        .add("first_steps", firstSteps)
        .add("plain_bits", tableBits + 1L)
        .add("beta", beta)
        .add("totient", totient);
  }

  /** Returns the rows of the key, each of which a bootstrap multiplies by once. */
  long ringProducts() {
    return (long) firstSteps * first.digits() + (long) secondSteps() * second.digits();
  }

  private int secondSteps() {
    return switching.lweDimension() - firstSteps;
  }

  /** Returns the expected squared norm of f. */
  private double secretSquare() {
    return 1 + Math.scalb(switching.degree() * ringKeySquare(), 2 * (tableBits + 1));
  }

  private long ringModulus() {
    if (!isLifted()) {
      return first.keyModulus();
    }
    return Moduli.primeBelow(
        liftedBound() < VECTOR_LIMIT / 2.0 ? VECTOR_LIMIT : Moduli.LIMIT, switching.degree());
  }

  private boolean isLifted() {
    return first.raising() == 1 && first.modulus() % (2L * switching.degree()) != 1;
  }

  /** Returns what the modulus to lift to must exceed. Li et al., section 3.2. */
  private double liftedBound() {
    double digits =
        Math.max(
            Math.scalb((double) first.digits(), first.baseBits()),
            Math.scalb((double) second.digits(), second.baseBits()));
    return digits * switching.degree() * (double) first.modulus();
  }
}
