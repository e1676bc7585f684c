package dev.bootlace.internal.params;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.KeyDistribution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatingTest {
  /** Each row's bits are the lattice estimator's. */
  @ParameterizedTest
  @CsvSource({
    "512, BINARY, 14, 113.5",
    "512, TERNARY, 16, 108.4",
    "1024, BINARY, 22, 146.5",
    "1024, BINARY, 27, 120.5",
    "1024, TERNARY, 16, 213.9",
    "1024, TERNARY, 27, 126.1",
    "1024, TERNARY, 36, 94.3",
    "832, BINARY, 20.4, 128.1",
    "1536, BINARY, 38.7, 127.8",
    "2048, BINARY, 50, 133.0",
    "2048, TERNARY, 32, 218.8",
    "32768, TERNARY, 673, 168.0",
    "32768, TERNARY, 881, 126.0"
  })
  void securityIsNearTheEstimatorAndNeverAbove(
      int dimension, KeyDistribution key, double log2Modulus, double bits) {
    assertThat((double) Security.bits(dimension, key, log2Modulus, 3.19))
        .isBetween(0.9 * bits, bits);
  }

  /** Each row is log2(erfc(z / sqrt 2)). */
  @ParameterizedTest
  @CsvSource({
    "0, 0.0000",
    "1, -1.6560",
    "1.999, -4.4546",
    "2.001, -4.4614",
    "6, -28.9168",
    "13, -125.9423"
  })
  void normalTailsAreRight(double z, double log2) {
    assertThat(NoiseBudget.log2TwoSidedTail(z)).isCloseTo(log2, within(0.002));
  }
}
