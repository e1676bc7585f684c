package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeGsw;

/**
 * A circulant GSW encryption of a power of X. A product multiplies its noise by about 2^55, and
 * leaves that of the other factor alone. It needs at least as many primes as that other factor.
 */
public final class GswCiphertext extends CirculantValue {
  GswCiphertext(CirculantIdentity identity, int primes, long address) {
    super(identity, primes, address);
  }

  /** Returns the external product. The paper's Algorithm 7. */
  public CirculantCiphertext multiply(CirculantCiphertext factor) {
    long address =
        handle()
            .call(own -> identity().open(factor, other -> NativeGsw.externalProduct(own, other)));
    return new CirculantCiphertext(identity(), factor.primes(), address);
  }

  /** Adds the exponents. The paper's Algorithm 8. */
  public GswCiphertext multiply(GswCiphertext factor) {
    long address =
        handle().call(own -> identity().open(factor, other -> NativeGsw.product(own, other)));
    return new GswCiphertext(identity(), factor.primes(), address);
  }

  /** Drops the last prime, and divides the noise by it. The paper's Algorithms 5 and 6. */
  public GswCiphertext shrink() {
    return new GswCiphertext(identity(), primes() - 1, handle().call(NativeGsw::shrink));
  }
}
