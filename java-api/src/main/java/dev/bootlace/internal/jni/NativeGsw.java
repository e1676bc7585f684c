package dev.bootlace.internal.jni;

import java.util.function.LongConsumer;

/** Circulant LWE and GSW in the native core. Every long that comes back is a new handle. */
public final class NativeGsw {
  private NativeGsw() {}

  public static native long generateKey(String[] names, long[] values);

  public static native long encrypt(long key, int[] message);

  /** Returns the bits of a double for each coefficient. */
  public static native long[] phase(long key, long sample);

  public static native long encryptPower(long key, int exponent);

  public static native long dropPrime(long sample);

  public static native long shrink(long gsw);

  public static native long externalProduct(long gsw, long sample);

  public static native long product(long second, long first);

  public static native long newSwitchKey(long from, long to);

  public static native long switchSample(long keys, long sample);

  public static native long switchGsw(long keys, long gsw, boolean parallel);

  public static native long newAutomorphisms(long key, int threads, LongConsumer heartbeat);

  public static native long mapSample(long automorphisms, long sample, int unit);

  public static native long mapGsw(long automorphisms, long gsw, int unit);

  public static native long scalarProduct(
      long automorphisms, long[] powers, int[] scalars, int primes, LongConsumer heartbeat);

  /** Takes a client key of the GSW engine. */
  public static native long hideTable(long secret, int[] entries);

  public static native int[][] lookUp(
      long engine, long table, int[][] samples, int threads, LongConsumer heartbeat);
}
