package dev.bootlace.internal.params;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The decompositions of a modulus that are worth trying. */
public final class Gadgets {
  public static final int MAX_DIGITS = 16;

  private Gadgets() {}

  /** Returns the base that makes least noise for one digit, for two, and so on. */
  static List<ProductShape> quietest(long modulus, ToDoubleFunction<ProductShape> noise) {
    int bits = Moduli.bits(modulus);
    List<ProductShape> best = new ArrayList<>();
    for (int count = 1; count <= Math.min(MAX_DIGITS, bits); count++) {
      int digits = count;
      best.add(
          IntStream.rangeClosed(1, bits)
              .filter(baseBits -> (digits - 1) * baseBits < bits)
              .mapToObj(baseBits -> ProductShape.direct(modulus, 1, baseBits, digits))
              .min(Comparator.comparingDouble(noise))
              .orElseThrow());
    }
    return best;
  }
}
