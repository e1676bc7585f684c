package dev.bootlace;

import dev.bootlace.internal.Resources;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeLoader;

/** Facts about the library in this process. */
public final class Bootlace {
  private Bootlace() {}

  public static String version() {
    return Resources.VERSION;
  }

  /**
   * Returns the instruction set in use: {@code scalar}, {@code avx2}, {@code avx512} or {@code
   * neon}. The environment variable {@code BOOTLACE_KERNEL} forces one.
   */
  public static String kernel() {
    NativeLoader.load();
    return NativeEngine.kernel();
  }

  /** Returns how many threads evaluation and key generation use by default. */
  public static int threads() {
    return NativeEngine.defaultThreads();
  }
}
