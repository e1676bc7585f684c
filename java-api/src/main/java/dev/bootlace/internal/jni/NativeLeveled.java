package dev.bootlace.internal.jni;

import java.util.function.LongConsumer;

/**
 * Leveled encryption and scheme switching in the native core. Results are new handles. A scale is
 * the factor, modulo t, that a ciphertext's message carries.
 */
public final class NativeLeveled {
  /** In place of a slot, asks for the key that relinearises products. */
  public static final int SQUARE = -1;

  private NativeLeveled() {}

  public static native long generateKey(String[] names, long[] values);

  /** The result has the scale 1. */
  public static native long encrypt(
      long key, int[] slots, int level, int threads, LongConsumer heartbeat);

  public static native int[] decrypt(long key, long ciphertext);

  /** Of the phase's largest coefficient. */
  public static native double log2Noise(long key, long ciphertext);

  /** For the automorphism that moves a slot to index 0. */
  public static native long newSwitchKey(
      long key,
      int slot,
      int level,
      int raising,
      int digitPrimes,
      int threads,
      LongConsumer heartbeat);

  public static native long add(
      long left, long right, int sign, int threads, LongConsumer heartbeat);

  public static native long addSlots(long x, int[] slots, int threads, LongConsumer heartbeat);

  public static native long lower(
      long x, int level, long scale, int threads, LongConsumer heartbeat);

  public static native long multiply(
      long left, long right, long squareKey, int threads, LongConsumer heartbeat);

  public static native long multiplySlots(
      long x, int[] slots, long scale, int threads, LongConsumer heartbeat);

  public static native long rotate(long x, long key, int threads, LongConsumer heartbeat);

  public static native long evaluate(
      long x,
      int[] coefficients,
      int babyBits,
      int giantBits,
      long scale,
      long squareKey,
      int threads,
      LongConsumer heartbeat);

  public static native long newSwitcher(
      long key, long clientKey, String[] names, long[] values, int threads, LongConsumer heartbeat);

  public static native long toSlots(
      long switcher, int[][] samples, int[] table, long scale, int threads, LongConsumer heartbeat);

  /** Returns runs, as a bootstrap does. */
  public static native int[][] toSamples(
      long switcher, long x, long factor, int rows, int threads, LongConsumer heartbeat);
}
