package dev.bootlace.lowlevel;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeGsw;
import dev.bootlace.internal.jni.NativeHandle;
import java.util.Arrays;
import java.util.List;

/** The public keys that multiply exponents by known numbers. Safe to share between threads. */
public final class GswEvaluator implements AutoCloseable {
  private final CirculantIdentity identity;
  private final NativeHandle handle;

  GswEvaluator(CirculantIdentity identity, long address) {
    this.identity = identity;
    handle = new NativeHandle(address, "GSW evaluator");
  }

  /**
   * Turns m(X) into m(X^power), for a power that is not a multiple of p. The paper's Algorithm 3.
   */
  public CirculantCiphertext automorphism(CirculantCiphertext ciphertext, int power) {
    int unit = identity.reduce(power);
    long address =
        handle.call(keys -> identity.open(ciphertext, own -> NativeGsw.mapSample(keys, own, unit)));
    return new CirculantCiphertext(identity, ciphertext.primes(), address);
  }

  /** The same for a GSW ciphertext. The paper's section 3.6. */
  public GswCiphertext automorphism(GswCiphertext ciphertext, int power) {
    int unit = identity.reduce(power);
    long address =
        handle.call(keys -> identity.open(ciphertext, own -> NativeGsw.mapGsw(keys, own, unit)));
    return new GswCiphertext(identity, ciphertext.primes(), address);
  }

  /**
   * Returns X to the sum of each exponent times its scalar, which may be 0, under the fewest primes
   * that any of them has. The paper's Algorithm 11.
   */
  public GswCiphertext scalarProduct(List<GswCiphertext> powers, int... scalars) {
    Checks.require(
        scalars.length == powers.size(),
        "the count of scalars",
        scalars.length,
        "" + powers.size());
    powers.forEach(power -> identity.require(power.identity()));
    int primes =
        powers.stream()
            .mapToInt(GswCiphertext::primes)
            .min()
            .orElse(identity.parameters().primes());
    int[] residues = Arrays.stream(scalars).map(identity::reduce).toArray();
    long address =
        NativeHandle.callAll(
            powers.stream().map(GswCiphertext::handle).toList(),
            all ->
                handle.call(
                    keys ->
                        NativeGsw.scalarProduct(
                            keys, all, residues, primes, NativeEngine.UNTIL_INTERRUPTED)));
    return new GswCiphertext(identity, primes, address);
  }

  @Override
  public void close() {
    handle.close();
  }
}
