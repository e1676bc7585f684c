package dev.bootlace.lowlevel;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeRing;
import dev.bootlace.internal.params.Moduli;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The negacyclic number-theoretic transform of Z_q[X]/(X^N + 1), for a prime or composite q. Li et
 * al., "Faster bootstrapping via modulus raising and composite NTT", section 3.3. Results are new
 * arrays, and the same on every kernel. Safe to share between threads.
 */
public final class Ntt implements AutoCloseable {
  private static final int MAX_DEGREE = 1 << 17;

  private final int degree;
  private final long modulus;
  private final NativeHandle handle;

  private Ntt(int degree, long modulus, long address) {
    this.degree = degree;
    this.modulus = modulus;
    handle = new NativeHandle(address, "NTT");
  }

  /**
   * Plans a transform.
   *
   * @param degree a power of two from 2 to 2^17
   * @param modulus below 2^62: a prime that is 1 mod twice the degree, or a product of distinct
   *     ones
   */
  public static Ntt of(int degree, long modulus) {
    Checks.requirePowerOfTwo("the degree", degree, 2, MAX_DEGREE);
    long[] primes = Moduli.primesOf("the modulus", modulus, degree);
    NativeLoader.load();
    return new Ntt(degree, modulus, NativeRing.newRing(degree, primes));
  }

  /** Returns the largest prime below the limit that is 1 mod twice the degree. */
  public static long primeBelow(long limit, int degree) {
    Checks.requirePowerOfTwo("the degree", degree, 2, MAX_DEGREE);
    Checks.requireRange("the limit", limit, 2, Moduli.LIMIT);
    long prime = Moduli.primeBelow(limit, degree);
    Checks.require(prime != 0, "the limit", limit, "above a prime that is 1 mod " + 2 * degree);
    return prime;
  }

  public int degree() {
    return degree;
  }

  public long modulus() {
    return modulus;
  }

  /** Returns psi, with psi^N = -1. Modulo each prime it is the smallest such number. */
  public long root() {
    return handle.call(NativeRing::root);
  }

  /** Returns the values of a polynomial: entry i is that at psi^(2i + 1). */
  public long[] forward(long[] coefficients) {
    return handle.call(ring -> NativeRing.transform(ring, coefficients, false));
  }

  /** Undoes {@link #forward}. */
  public long[] inverse(long[] values) {
    return handle.call(ring -> NativeRing.transform(ring, values, true));
  }

  /** Returns the product of two polynomials, all three as coefficients. */
  public long[] multiply(long[] left, long[] right) {
    return handle.call(ring -> NativeRing.multiply(ring, left, right));
  }

  /**
   * Returns the product of two polynomials modulo a number that need have no transform, by lifting
   * them to this ring (section 3.2).
   *
   * @param smallModulus q, with 2N(q/2)^2 below this ring's modulus, so that the product is exact
   */
  public long[] multiplyLifted(long[] left, long[] right, long smallModulus) {
    long largest = BigInteger.valueOf(modulus / 2 / degree).sqrt().longValueExact();
    Checks.requireRange("the modulus to lift", smallModulus, 2, 2 * largest + 1);
    return Arrays.stream(multiply(lift(left, smallModulus), lift(right, smallModulus)))
        .map(x -> Math.floorMod(x > modulus / 2 ? x - modulus : x, smallModulus))
        .toArray();
  }

  private long[] lift(long[] residues, long smallModulus) {
    Arrays.stream(residues)
        .forEach(x -> Checks.requireRange("a coefficient", x, 0, smallModulus - 1));
    return Arrays.stream(residues)
        .map(x -> x > smallModulus / 2 ? x - smallModulus + modulus : x)
        .toArray();
  }

  @Override
  public void close() {
    handle.close();
  }
}
