package dev.bootlace.lowlevel;

import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.params.LeveledNoise;
import java.util.function.LongSupplier;

/** N encrypted values modulo t. Immutable, in native memory, and safe to share between threads. */
public final class BfvCiphertext implements AutoCloseable {
  private final BfvLevels levels;
  private final int level;
  private final LeveledNoise noise;
  private final NativeHandle handle;

  /** Computes the ciphertext, unless its noise would be too large. */
  BfvCiphertext(BfvLevels levels, int level, LeveledNoise noise, LongSupplier compute) {
    levels.requireBudget(noise, level);
    this.levels = levels;
    this.level = level;
    this.noise = noise;
    handle = new NativeHandle(compute.getAsLong(), "BFV ciphertext");
  }

  /**
   * Returns the bits by which the noise can still grow. It is an estimate that needs no secret, and
   * is too high with probability below 2^-64.
   */
  public int noiseBudget() {
    return (int) levels.model.budget(noise, level);
  }

  /** Returns how many products in a row are left. Long sums between them may use up more. */
  public int multiplicationsLeft() {
    return level - levels.bottom;
  }

  @Override
  public void close() {
    handle.close();
  }

  BfvLevels levels() {
    return levels;
  }

  int level() {
    return level;
  }

  LeveledNoise noise() {
    return noise;
  }

  NativeHandle handle() {
    return handle;
  }
}
