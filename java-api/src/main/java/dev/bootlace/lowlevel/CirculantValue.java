package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeHandle;

/** A ciphertext under a circulant key, in native memory. Safe to share between threads. */
public abstract sealed class CirculantValue implements AutoCloseable
    permits CirculantCiphertext, GswCiphertext {
  private final CirculantIdentity identity;
  private final int primes;
  private final NativeHandle handle;

  CirculantValue(CirculantIdentity identity, int primes, long address) {
    this.identity = identity;
    this.primes = primes;
    handle = new NativeHandle(address, "circulant ciphertext");
  }

  /** Returns how many primes its modulus has. */
  public int primes() {
    return primes;
  }

  @Override
  public void close() {
    handle.close();
  }

  final CirculantIdentity identity() {
    return identity;
  }

  final NativeHandle handle() {
    return handle;
  }
}
