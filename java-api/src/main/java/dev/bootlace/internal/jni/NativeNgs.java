package dev.bootlace.internal.jni;

/** NTRU and NGS ciphertexts in the native core. */
public final class NativeNgs {
  private NativeNgs() {}

  public static native long generateKey(String[] names, long[] values);

  public static native long[] encrypt(long key, long[] message);

  public static native long[] phase(long key, long[] scalar);

  /** The base is 0 for the first product, and 1 for the second. */
  public static native long encryptVector(long key, int base, long[] message);

  public static native long[] multiply(long vector, long[] scalar);
}
