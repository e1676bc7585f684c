package dev.bootlace.internal.jni;

import dev.bootlace.internal.Checks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;

/**
 * Keys and bootstrapping in the native core. A sample is its mask words and then its body, modulo
 * 2^32. A heartbeat gets the count of finished items every 50 ms, and throws to cancel.
 */
public final class NativeEngine {
  public static final int MAX_THREADS = 1024;

  /** A heartbeat for work that reports no progress. */
  public static final LongConsumer UNTIL_INTERRUPTED = finished -> Checks.throwIfInterrupted();

  /** Fills or drains all of a native buffer, which it must not keep. */
  public interface ByteTransfer {
    void transfer(ByteBuffer bytes) throws IOException;
  }

  private NativeEngine() {}

  public static int defaultThreads() {
    return Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
  }

  static native void free(long handle);

  public static native long generateSecret(String engine, String[] names, long[] values);

  public static native long readSecret(
      String engine, String[] names, long[] values, ByteTransfer source) throws IOException;

  public static native void writeSecret(long secret, ByteTransfer sink) throws IOException;

  public static native long newEngine(long secret, int threads, LongConsumer heartbeat);

  public static native long readEngine(
      String engine,
      String[] names,
      long[] values,
      ByteTransfer source,
      int threads,
      LongConsumer heartbeat)
      throws IOException;

  public static native void writeEngine(long engine, ByteTransfer sink) throws IOException;

  /** Replaces each message with its body, and returns the new seed of the masks. */
  public static native byte[] encrypt(long secret, int[] words, int modulusBits, double stddev);

  /** Fills in the body of a ring-form encryption of zeros, and returns the seed of its mask. */
  public static native byte[] newPublicKey(long secret, int[] body, int modulusBits, double stddev);

  /** Returns one run, with a body for each message. */
  public static native int[] encryptPublicly(
      byte[] seed, int[] body, int[] messages, int modulusBits, double stddev, boolean gaussian);

  public static native int[][] expand(
      byte[] seed, int firstRow, int[] bodies, int dimension, int modulusBits);

  public static native int[] phases(long secret, int[][] samples);

  /** The phases by which a bootstrap would choose each sample's slot. */
  public static native int[] decisionPhases(long secret, long engine, int[][] samples);

  /**
   * Maps a sample through a table for each output. Returns the outputs in runs: a mask, and then
   * the bodies that go with it times 1, X, X^2 and so on.
   */
  public static native int[][] bootstrap(
      long engine,
      int[][] samples,
      int[][] tables,
      int[] sampleOf,
      int[] tableOf,
      int threads,
      LongConsumer heartbeat);
}
