package dev.bootlace.internal;

import java.util.concurrent.CancellationException;

/** Argument and interrupt checks, worded alike everywhere. */
public final class Checks {
  private Checks() {}

  /** Throws with the field, its value and the rule; the rule may end with a remedy. */
  public static void require(boolean holds, String field, Object value, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(field + " is " + value + " but must be " + rule);
    }
  }

  public static void requireRange(String field, long value, long least, long most) {
    require(value >= least && value <= most, field, value, "from " + least + " to " + most);
  }

  public static void requirePowerOfTwo(String field, int value, int least, int most) {
    require(
        value >= least && value <= most && Integer.bitCount(value) == 1,
        field,
        value,
        "a power of two from " + least + " to " + most);
  }

  /** Leaves the interrupt set, for the callers above to see. */
  public static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("cancelled: the thread was interrupted");
    }
  }
}
