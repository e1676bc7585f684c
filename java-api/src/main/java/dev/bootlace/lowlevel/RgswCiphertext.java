package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeRing;

/** An RGSW encryption of a polynomial, in native memory. Safe to share between threads. */
public final class RgswCiphertext implements AutoCloseable {
  private final RlweIdentity identity;
  private final NativeHandle handle;

  RgswCiphertext(RlweIdentity identity, long address) {
    this.identity = identity;
    handle = new NativeHandle(address, "RGSW ciphertext");
  }

  /** Returns the external product, of the kind that the parameters name: messages multiply. */
  public RlweCiphertext multiply(RlweCiphertext factor) {
    long[] words = identity.wordsOf(factor);
    return new RlweCiphertext(identity, handle.call(rows -> NativeRing.applyRows(rows, words)));
  }

  /** Chooses by this ciphertext's message, which must be 0 or 1: the CMux gate. */
  public RlweCiphertext select(RlweCiphertext ifOne, RlweCiphertext ifZero) {
    return ifZero.add(multiply(ifOne.subtract(ifZero)));
  }

  @Override
  public void close() {
    handle.close();
  }
}
