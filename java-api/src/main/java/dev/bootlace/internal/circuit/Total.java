package dev.bootlace.internal.circuit;

import dev.bootlace.internal.params.EngineProfile;
import java.util.Arrays;
import java.util.List;

/**
 * A sum over rows, in carry-save form. Each place has a pool of digits, and rounds of the
 * compressor shrink all pools together until none has more than two.
 *
 * @param stage of the run, in which its digits are ready
 * @param digits one for each place of the result
 * @param maxima of each; one with 0 is left out
 * @param wires the program's inputs for the first and the second digit that each place is left with
 * @param compressor the same for all totals of a run
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Total(
    int stage, List<Program.Sum> digits, int[] maxima, int[][] wires, Compressor compressor) {
  /**
   * Whole samples are too large to keep for all rows, so they join the pools this many at a time.
   */
  private static final int CHUNK_ROWS = 4096;

  /** Nor can a pool pass 2^31 digits. */
  private static final int BATCHED_CHUNK_ROWS = 1 << 24;

  /**
   * What the rounds come to.
   *
   * @param left the digits in each pool at the end
   * @param groups runs of the compressor
   * @param widest the most of those in a round
   */
  public record Tally(int[] left, long groups, long widest) {}

  static int chunkRows(EngineProfile profile) {
    return profile.batching().slots() == 1 ? CHUNK_ROWS : BATCHED_CHUNK_ROWS;
  }

  /** Counts what {@link Summation} does. */
  public static Tally tally(int[] maxima, int rows, Compressor compressor, EngineProfile profile) {
    int[] sizes = new int[maxima.length];
    long groups = 0;
    long widest = 0;
    for (int left = rows; left > 0; left -= chunkRows(profile)) {
      int added = Math.min(left, chunkRows(profile));
      Arrays.setAll(sizes, place -> sizes[place] + (maxima[place] > 0 ? added : 0));
      long round;
      do {
        round = 0;
        for (int place = 0, carries = 0; place < sizes.length; place++) {
          int own = compressor.groups(sizes[place]);
          sizes[place] += own + carries - compressor.taken(sizes[place]);
          carries = own;
          round += own;
        }
        groups += round;
        widest = Math.max(widest, round);
      } while (round > 0);
    }
    return new Tally(sizes, groups, widest);
  }
}
