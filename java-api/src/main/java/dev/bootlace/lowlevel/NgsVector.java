package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeNgs;

/** A vector NGS encryption of a polynomial, in native memory. Safe to share between threads. */
public final class NgsVector implements AutoCloseable {
  private final NgsIdentity identity;
  private final NativeHandle handle;

  NgsVector(NgsIdentity identity, long address) {
    this.identity = identity;
    handle = new NativeHandle(address, "NGS vector ciphertext");
  }

  /** Returns the external product: messages multiply. */
  public NgsScalar multiply(NgsScalar factor) {
    long[] words = identity.wordsOf(factor);
    return new NgsScalar(identity, handle.call(vector -> NativeNgs.multiply(vector, words)));
  }

  /** Chooses by this ciphertext's message, which must be 0 or 1: the binary CMux gate. */
  public NgsScalar select(NgsScalar ifOne, NgsScalar ifZero) {
    return ifZero.add(multiply(ifOne.subtract(ifZero)));
  }

  @Override
  public void close() {
    handle.close();
  }
}
