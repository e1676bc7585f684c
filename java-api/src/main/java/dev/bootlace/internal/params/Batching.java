package dev.bootlace.internal.params;

/**
 * How an engine takes and gives samples.
 *
 * @param slots the samples that it bootstraps for the price of one
 * @param crossover the fewest samples that it takes as a batch; it takes fewer one by one
 * @param ringRows the most outputs that share a mask
 * @param wordBytes of each stored word of an output
 * @param workingMemory native bytes that a batch needs, beside the key and its samples
 */
public record Batching(int slots, int crossover, int ringRows, int wordBytes, long workingMemory) {
  public static final Batching ONE_BY_ONE = new Batching(1, 1, 1, Integer.BYTES, 0);

  private static final int SAMPLES_PER_THREAD = 128;
  private static final int MAX_SAMPLES = 4096;

  /**
   * Returns how many samples one native call should take. Where they share slots, results depend on
   * it, so then it does not depend on the threads.
   */
  public int batchSize(int threads) {
    return slots > 1 ? slots : Math.min(SAMPLES_PER_THREAD * threads, MAX_SAMPLES);
  }

  public boolean isBatched(long samples) {
    return slots > 1 && samples >= crossover;
  }

  /** Returns the most masks in a computed column, whose rows may start anywhere in a batch. */
  public long masks(long rows) {
    long whole = (rows + ringRows - 1) / ringRows;
    return ringRows == 1 || rows % ringRows == 0 ? whole : Math.min(rows, whole + 1);
  }
}
