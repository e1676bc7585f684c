package dev.bootlace.internal.params;

import dev.bootlace.internal.Resources;
import java.util.List;

/**
 * Rates NTRU keys by the lattice estimator's figures. Two rows that encrypt zero divide to g / g',
 * in which both halves are narrow, so that ratio is what is rated, and a wider f does not help.
 */
final class NtruSecurity {
  private record Estimate(int degree, int beta, long modulus, double bits) {}

  private static final List<Estimate> ESTIMATES =
      Resources.text("params/ntru-security.csv")
          .lines()
          .skip(1)
          .map(line -> line.split(",", -1))
          .map(
              cells ->
                  new Estimate(
                      Integer.parseInt(cells[0]),
                      Integer.parseInt(cells[1]),
                      Long.parseLong(cells[2]),
                      Double.parseDouble(cells[3])))
          .toList();

  private NtruSecurity() {}

  /**
   * Returns the figure of the next estimated modulus at or above this one, or 0 if there is none.
   * Security falls too steeply with the modulus to interpolate.
   */
  static int bits(int degree, int beta, long modulus) {
    return ESTIMATES.stream()
        .filter(row -> row.degree() == degree && row.beta() == beta && row.modulus() >= modulus)
        .mapToInt(row -> (int) row.bits())
        .max()
        .orElse(0);
  }
}
