package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.Resources;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSystem;

/** The library as a whole. A class loader that has its own copy of it has its own memory limit. */
public final class Bootlace {
  private Bootlace() {}

  public static String version() {
    return Resources.VERSION;
  }

  /**
   * Returns the kernel in use, such as {@code scalar}, {@code avx2}, {@code avx512}, {@code neon}
   * or {@code hexl}. The environment variable {@code BOOTLACE_KERNEL} forces one.
   */
  public static String kernel() {
    NativeLoader.load();
    return NativeSystem.kernel();
  }

  /** Returns how many threads evaluation and key generation use by default. */
  public static int threads() {
    return NativeEngine.defaultThreads();
  }

  /** Returns the bytes that open keys and running calls hold outside the Java heap. */
  public static long nativeBytes() {
    NativeLoader.load();
    return NativeSystem.liveBytes();
  }

  /**
   * Returns the cap on {@link #nativeBytes}. It starts as the system property {@code
   * bootlace.native.limit}, a size such as {@code 4g}, and otherwise as {@link Long#MAX_VALUE}.
   */
  public static long nativeByteLimit() {
    NativeLoader.load();
    return NativeSystem.byteLimit();
  }

  /**
   * Caps {@link #nativeBytes}. A call that would pass the cap throws {@link BootlaceException}, and
   * leaves its keys usable.
   */
  public static void setNativeByteLimit(long bytes) {
    Checks.requireRange("the limit on native memory", bytes, 0, Long.MAX_VALUE);
    NativeLoader.load();
    NativeSystem.limitBytes(bytes);
  }
}
