package dev.bootlace.internal.params;

import java.util.ArrayList;
import java.util.List;

/**
 * One stage of the move from slots to coefficients, as the native core forms it.
 *
 * @param diagonals its plaintexts
 * @param babies rotations in a row, before the products
 * @param keys for its rotations
 */
record DecodingStage(int diagonals, int babies, int keys) {
  private static final int MAX_BABIES = 16;

  static List<DecodingStage> of(int degree, int count) {
    List<DecodingStage> stages = new ArrayList<>();
    for (int left = Integer.numberOfTrailingZeros(degree / 2); left > 0; ) {
      int layers = left / (count - stages.size());
      int offsetBits = Math.min(layers + 1, left);
      int swaps = stages.isEmpty() ? 1 : 0;
      int babies = Math.min(MAX_BABIES, 1 << ((offsetBits + 1) / 2));
      stages.add(new DecodingStage(1 << (offsetBits + swaps), babies, 3 + swaps));
      left -= layers;
    }
    return stages;
  }
}
