package dev.bootlace.lowlevel;

import static dev.bootlace.internal.jni.NativeEngine.UNTIL_INTERRUPTED;
import static dev.bootlace.internal.jni.NativeEngine.defaultThreads;

import dev.bootlace.BfvParameters;
import dev.bootlace.ClientKey;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLeveled;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.params.SwitchShape;

/**
 * A secret for leveled computation on N values modulo t, apart from any client key, and wiped on
 * close. Safe to share between threads.
 *
 * <p>It takes N, t and the error from a parameter set, and gets a chain of primes of its own. Under
 * a secure set, a chain that would have less than 128 bits of security is refused.
 */
public final class BfvKey implements AutoCloseable {
  private final BfvLevels levels;
  private final NativeHandle handle;

  private BfvKey(BfvLevels levels) {
    this.levels = levels;
    NativeLoader.load();
    NativeSettings settings = levels.model.settings();
    handle =
        new NativeHandle(NativeLeveled.generateKey(settings.names(), settings.values()), "BFV key");
  }

  /** Draws a key for so many products in a row: at most 21 under batch-lut9. */
  public static BfvKey generate(BfvParameters parameters, int multiplications) {
    return new BfvKey(BfvLevels.leveled(parameters, multiplications));
  }

  /** The same with room for {@link #newSchemeSwitch}, which leaves at most 5 under batch-lut9. */
  public static BfvKey generateForSwitching(BfvParameters parameters, int multiplications) {
    return new BfvKey(BfvLevels.forSwitching(parameters, multiplications));
  }

  /** Encrypts up to N values from 0 to t - 1. The other slots hold zero. */
  public BfvCiphertext encrypt(int... slots) {
    int[] padded = levels.padded(slots);
    return new BfvCiphertext(
        levels,
        levels.top,
        levels.model.fresh(),
        () ->
            handle.call(
                key ->
                    NativeLeveled.encrypt(
                        key, padded, levels.top, defaultThreads(), UNTIL_INTERRUPTED)));
  }

  /** Returns all N slots. */
  public int[] decrypt(BfvCiphertext ciphertext) {
    levels.requireOwns(ciphertext);
    return handle.call(key -> ciphertext.handle().call(x -> NativeLeveled.decrypt(key, x)));
  }

  /**
   * Returns the true {@link BfvCiphertext#noiseBudget}. It depends on the secret: keep it private.
   */
  public int measureNoiseBudget(BfvCiphertext ciphertext) {
    levels.requireOwns(ciphertext);
    double noise =
        handle.call(key -> ciphertext.handle().call(x -> NativeLeveled.log2Noise(key, x)));
    return (int) (levels.model.log2Product(0, ciphertext.level()) - 1 - noise);
  }

  /** Makes the public keys for products, for swapping the rows, and for each of some rotations. */
  public BfvEvaluator newEvaluator(int... rotations) {
    SwitchShape shape = levels.keyShape();
    return new BfvEvaluator(
        levels,
        rotations,
        slot ->
            handle.call(
                key ->
                    NativeLeveled.newSwitchKey(
                        key,
                        slot,
                        shape.level(),
                        shape.raising(),
                        shape.digitPrimes(),
                        defaultThreads(),
                        UNTIL_INTERRUPTED)));
  }

  /**
   * Makes the public keys that move a client's digits into slots under this key, and back. The
   * client must have the parameters that {@link #generateForSwitching} was given. With these keys,
   * whoever has either secret can learn the other.
   */
  public SchemeSwitch newSchemeSwitch(ClientKey client) {
    return new SchemeSwitch(levels, handle, client);
  }

  @Override
  public void close() {
    handle.close();
  }
}
