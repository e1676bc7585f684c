package dev.bootlace.lowlevel;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeRing;
import java.math.BigInteger;

/**
 * The number-theoretic transform of Z_q[X]/(X^p - 1) for primes p and q, on which the GSW engine
 * runs. Results are new arrays, and the same on every kernel. Safe to share between threads.
 */
public final class CirculantNtt implements AutoCloseable {
  private final NativeHandle handle;

  private CirculantNtt(long address) {
    handle = new NativeHandle(address, "NTT");
  }

  /**
   * Plans a transform.
   *
   * @param degree a prime p up to 65537, with p - 1 a power of two from 128 times at most 15
   * @param modulus a prime below 2^48 that is 1 mod 2p(p - 1)
   */
  public static CirculantNtt of(int degree, long modulus) {
    Checks.requireRange("the degree", degree, 129, 65537);
    Checks.require(
        modulus > 0
            && modulus % (2L * degree * (degree - 1)) == 1
            && BigInteger.valueOf(modulus).isProbablePrime(64),
        "the modulus",
        modulus,
        "a prime that is 1 mod " + 2L * degree * (degree - 1));
    NativeLoader.load();
    return new CirculantNtt(NativeRing.newCirculantRing(degree, modulus));
  }

  /**
   * Returns the values of a polynomial. Entry i is that at w^i, where w is x^((q - 1) / p) for the
   * smallest x that does not give 1.
   */
  public long[] forward(long[] coefficients) {
    return handle.call(ring -> NativeRing.transformCirculant(ring, coefficients, false));
  }

  /** Undoes {@link #forward}. */
  public long[] inverse(long[] values) {
    return handle.call(ring -> NativeRing.transformCirculant(ring, values, true));
  }

  @Override
  public void close() {
    handle.close();
  }
}
