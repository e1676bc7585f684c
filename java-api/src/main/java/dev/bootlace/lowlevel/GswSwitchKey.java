package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeGsw;
import dev.bootlace.internal.jni.NativeHandle;

/** Moves ciphertexts from one circulant key to another. Safe to share between threads. */
public final class GswSwitchKey implements AutoCloseable {
  private final CirculantIdentity from;
  private final CirculantIdentity to;
  private final NativeHandle handle;

  GswSwitchKey(CirculantIdentity from, CirculantIdentity to, long address) {
    this.from = from;
    this.to = to;
    handle = new NativeHandle(address, "GSW switch key");
  }

  /** The paper's Algorithm 2. */
  public CirculantCiphertext apply(CirculantCiphertext ciphertext) {
    long address =
        handle.call(keys -> from.open(ciphertext, old -> NativeGsw.switchSample(keys, old)));
    return new CirculantCiphertext(to, ciphertext.primes(), address);
  }

  /** Switches half of the rows, and rebuilds the rest from them. The paper's Algorithm 9. */
  public GswCiphertext applyInLayers(GswCiphertext ciphertext) {
    return switchGsw(ciphertext, false);
  }

  /** Builds both halves from the old rows, with less noise. The paper's Algorithm 10. */
  public GswCiphertext applyInParallel(GswCiphertext ciphertext) {
    return switchGsw(ciphertext, true);
  }

  @Override
  public void close() {
    handle.close();
  }

  private GswCiphertext switchGsw(GswCiphertext ciphertext, boolean parallel) {
    long address =
        handle.call(keys -> from.open(ciphertext, old -> NativeGsw.switchGsw(keys, old, parallel)));
    return new GswCiphertext(to, ciphertext.primes(), address);
  }
}
