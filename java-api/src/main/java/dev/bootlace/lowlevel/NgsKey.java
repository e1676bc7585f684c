package dev.bootlace.lowlevel;

import dev.bootlace.ExternalProduct;
import dev.bootlace.NtruParameters;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeNgs;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.List;

/**
 * An NTRU secret f = 1 + t * f' of Z_Q[X]/(X^N + 1), apart from any client key, and wiped on close.
 * Wu et al., "Bootstrapping optimization techniques for the FINAL scheme". Messages are not scaled:
 * make them the nearest whole numbers to multiples of Q / t, which f leaves alone, and round the
 * phase. Safe to share between threads.
 */
public final class NgsKey implements AutoCloseable {
  private final NgsIdentity identity;
  private final NativeHandle handle;

  private NgsKey(NtruParameters parameters, long address) {
    identity = new NgsIdentity(parameters);
    handle = new NativeHandle(address, "NGS key");
  }

  /** Draws a key with the set's ring, beta and products, if it is usable. */
  public static NgsKey generate(NtruParameters parameters) {
    CoreAccess.get().requireUsable(parameters);
    NativeSettings settings = CoreAccess.get().profileOf(parameters).settings();
    NativeLoader.load();
    return new NgsKey(parameters, NativeNgs.generateKey(settings.names(), settings.values()));
  }

  /** Returns N. */
  public int degree() {
    return identity.parameters().ringDegree();
  }

  /** Returns Q. */
  public long modulus() {
    return identity.modulus();
  }

  /** Returns t, which is 2^(tableBits + 1). */
  public int plaintextModulus() {
    return 2 << identity.parameters().tableBits();
  }

  /** Returns g / f + message, for a fresh ternary g. */
  public NgsScalar encrypt(long[] message) {
    return new NgsScalar(identity, handle.call(key -> NativeNgs.encrypt(key, message)));
  }

  /** Returns f times the ciphertext. With the ciphertext it gives away the key. */
  public long[] phase(NgsScalar ciphertext) {
    return handle.call(key -> NativeNgs.phase(key, identity.wordsOf(ciphertext)));
  }

  /**
   * Encrypts a polynomial for external products, whose noise grows with its centred size.
   *
   * @param product the set's first or second
   */
  public NgsVector encryptVector(long[] message, ExternalProduct product) {
    NtruParameters set = identity.parameters();
    int base = List.of(set.firstProduct(), set.secondProduct()).indexOf(product);
    Checks.require(base >= 0, "the product", product, "one of the two of the key's set");
    return new NgsVector(identity, handle.call(key -> NativeNgs.encryptVector(key, base, message)));
  }

  @Override
  public void close() {
    handle.close();
  }
}
