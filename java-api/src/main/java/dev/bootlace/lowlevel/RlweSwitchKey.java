package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeRing;

/** Moves RLWE ciphertexts from one key to another. Safe to share between threads. */
public final class RlweSwitchKey implements AutoCloseable {
  private final RlweIdentity from;
  private final RlweIdentity to;
  private final NativeHandle handle;

  RlweSwitchKey(RlweIdentity from, RlweIdentity to, long address) {
    this.from = from;
    this.to = to;
    handle = new NativeHandle(address, "RLWE switch key");
  }

  /** Returns the same message under the target key, with the noise of half an external product. */
  public RlweCiphertext apply(RlweCiphertext ciphertext) {
    long[] words = from.wordsOf(ciphertext);
    return new RlweCiphertext(to, handle.call(rows -> NativeRing.applyRows(rows, words)));
  }

  @Override
  public void close() {
    handle.close();
  }
}
