package dev.bootlace.internal.jni;

/** Rings, RLWE and RGSW in the native core. An RLWE sample is its mask and then its body. */
public final class NativeRing {
  private NativeRing() {}

  public static native long newRing(int degree, long[] primes);

  public static native long root(long ring);

  public static native long[] transform(long ring, long[] values, boolean inverse);

  public static native long[] multiply(long ring, long[] left, long[] right);

  public static native long newCirculantRing(int degree, long prime);

  public static native long[] transformCirculant(long ring, long[] values, boolean inverse);

  public static native long generateKey(String[] names, long[] values);

  public static native long[] encrypt(long key, long[] message);

  public static native long[] phase(long key, long[] sample);

  public static native long encryptRgsw(long key, long[] message);

  public static native long newKeySwitchKey(long from, long to);

  /** The external product with an RGSW ciphertext, or the switch with a key-switching key. */
  public static native long[] applyRows(long rows, long[] sample);
}
