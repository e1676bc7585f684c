package dev.bootlace.lowlevel;

import dev.bootlace.GswParameters;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.FreeMemory;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeGsw;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.Arrays;

/**
 * A secret of Z_Q[X]/(X^p - 1), apart from any client key, and wiped on close. Guimaraes, Pereira
 * and van Leeuwen, "Amortized bootstrapping revisited", sections 2.2 and 3. Safe to share between
 * threads.
 */
public final class CirculantKey implements AutoCloseable {
  private final CirculantIdentity identity;
  private final NativeHandle handle;

  private CirculantKey(GswParameters parameters, long address) {
    identity = new CirculantIdentity(parameters);
    handle = new NativeHandle(address, "circulant key");
  }

  /** Draws a key with the set's p, primes and error, if it is usable. */
  public static CirculantKey generate(GswParameters parameters) {
    CoreAccess.get().requireUsable(parameters);
    NativeLoader.load();
    NativeSettings settings = CoreAccess.get().profileOf(parameters).settings();
    return new CirculantKey(parameters, NativeGsw.generateKey(settings.names(), settings.values()));
  }

  /**
   * Encrypts p coefficients, each in units of Q / 2^32.
   *
   * @throws IllegalArgumentException unless they add up to 0, since a ciphertext shows their sum
   */
  public CirculantCiphertext encrypt(int[] message) {
    return new CirculantCiphertext(
        identity, primes(), handle.call(key -> NativeGsw.encrypt(key, message)));
  }

  /**
   * Returns the message plus its error, as fractions of Q from -1/2 to 1/2 and good to 2^-50. With
   * the ciphertext it gives away the key.
   */
  public double[] phase(CirculantCiphertext ciphertext) {
    long[] bits =
        handle.call(key -> identity.open(ciphertext, sample -> NativeGsw.phase(key, sample)));
    return Arrays.stream(bits).mapToDouble(Double::longBitsToDouble).toArray();
  }

  /** Encrypts X^exponent, for any exponent. */
  public GswCiphertext encryptPower(int exponent) {
    return new GswCiphertext(
        identity,
        primes(),
        handle.call(key -> NativeGsw.encryptPower(key, identity.reduce(exponent))));
  }

  /** Makes the keys for automorphisms, as many as the set's server key has. */
  public GswEvaluator newEvaluator() {
    FreeMemory.require(
        "a GSW evaluator", CoreAccess.get().modelOf(identity.parameters()).automorphismMemory());
    int threads = NativeEngine.defaultThreads();
    return new GswEvaluator(
        identity,
        handle.call(
            key -> NativeGsw.newAutomorphisms(key, threads, NativeEngine.UNTIL_INTERRUPTED)));
  }

  /** Makes a key that moves ciphertexts from this key to another of the same parameters. */
  public GswSwitchKey newSwitchKey(CirculantKey target) {
    GswParameters theirs = target.identity.parameters();
    Checks.require(
        theirs.equals(identity.parameters()),
        "the target key's parameter set",
        theirs,
        "that of this key");
    return new GswSwitchKey(
        identity,
        target.identity,
        handle.call(from -> target.handle.call(to -> NativeGsw.newSwitchKey(from, to))));
  }

  @Override
  public void close() {
    handle.close();
  }

  private int primes() {
    return identity.parameters().primes();
  }
}
