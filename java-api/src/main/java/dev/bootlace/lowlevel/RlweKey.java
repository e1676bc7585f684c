package dev.bootlace.lowlevel;

import dev.bootlace.RgswParameters;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeRing;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * A secret s of Z_Q[X]/(X^N + 1), apart from any client key, and wiped on close. Messages are not
 * scaled: put them in the high bits, and round the phase. Safe to share between threads.
 */
public final class RlweKey implements AutoCloseable {
  private final RlweIdentity identity;
  private final NativeHandle handle;

  private RlweKey(RgswParameters parameters, long address) {
    identity = new RlweIdentity(parameters);
    handle = new NativeHandle(address, "RLWE key");
  }

  /** Draws a key with the set's ring, ring key, error and external product, if it is usable. */
  public static RlweKey generate(RgswParameters parameters) {
    CoreAccess.get().requireUsable(parameters);
    Checks.require(
        !CoreAccess.get().isPacked(parameters),
        "external_product",
        "packed",
        "another kind: a packed product takes two ciphertexts, inside a bootstrap");
    NativeLoader.load();
    NativeSettings settings = CoreAccess.get().profileOf(parameters).settings();
    return new RlweKey(parameters, NativeRing.generateKey(settings.names(), settings.values()));
  }

  /** Returns N. */
  public int degree() {
    return identity.degree();
  }

  /** Returns Q. */
  public long modulus() {
    return identity.modulus();
  }

  /** Returns (a, a * s + message + error) for a uniform a. */
  public RlweCiphertext encrypt(long[] message) {
    return new RlweCiphertext(identity, handle.call(key -> NativeRing.encrypt(key, message)));
  }

  /** Returns b - a * s, the message plus its error. With the ciphertext it gives away the key. */
  public long[] phase(RlweCiphertext ciphertext) {
    return handle.call(key -> NativeRing.phase(key, identity.wordsOf(ciphertext)));
  }

  /** Encrypts a polynomial for external products, whose noise grows with its centred size. */
  public RgswCiphertext encryptRgsw(long[] message) {
    return new RgswCiphertext(identity, handle.call(key -> NativeRing.encryptRgsw(key, message)));
  }

  /** Makes a key that moves ciphertexts from this key to another of the same parameters. */
  public RlweSwitchKey newSwitchKey(RlweKey target) {
    RgswParameters theirs = target.identity.parameters();
    Checks.require(
        theirs.equals(identity.parameters()),
        "the target key's parameter set",
        theirs,
        "the same as this key's");
    long address =
        handle.call(from -> target.handle.call(to -> NativeRing.newKeySwitchKey(from, to)));
    return new RlweSwitchKey(identity, target.identity, address);
  }

  @Override
  public void close() {
    handle.close();
  }
}
