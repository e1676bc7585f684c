package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeGsw;

/** A circulant LWE sample: a pair of polynomials modulo X^p - 1. */
public final class CirculantCiphertext extends CirculantValue {
  CirculantCiphertext(CirculantIdentity identity, int primes, long address) {
    super(identity, primes, address);
  }

  /** Switches to the modulus without the last prime. The paper's Algorithm 1. */
  public CirculantCiphertext dropPrime() {
    return new CirculantCiphertext(identity(), primes() - 1, handle().call(NativeGsw::dropPrime));
  }
}
