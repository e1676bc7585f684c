package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each switch, and each term of the BFV engine, in sets where the term under test dominates. */
class NoiseModelTest {
  private static final int SAMPLES = 2000;
  private static final List<KeyDistribution> KEYS =
      List.of(KeyDistribution.BINARY, KeyDistribution.TERNARY);

  /**
   * Sampling gives a standard error of 1.6%, and the weights of such short keys up to 2.2% more.
   * This is five of both together, and half of what a factor of two in the variance would show.
   */
  private static final double TOLERANCE = 0.135;

  static Stream<RgswParameters> sets() {
    List<RgswParameters> sets = new ArrayList<>();
    for (KeyDistribution lweKey : KEYS) {
      ExternalProduct quiet = ExternalProduct.approximate(1099511592961L, 20, 1);
      RgswParameters.Builder switching =
          RgswParameters.builder()
              .ringDegree(512)
              .lweDimension(128)
              .lweKey(lweKey)
              .externalProduct(quiet)
              .inputWeight(4);
      sets.add(switching.keySwitch(16, 4, 4).build());
      sets.add(switching.keySwitch(16, 2, 4).build());
      sets.add(
          switching
              .externalProduct(ExternalProduct.gadget(1099511592961L, 20))
              .keySwitch(28, 4, 5)
              .build());
    }
    return sets.stream();
  }

  /**
   * The entry's rounding under each key, then each switch, the outputs' rounding and the table's.
   */
  static Stream<BfvParameters> batchSets() {
    return Stream.of(
            batch(),
            batch().lweKeyWeight(40),
            batch().lweKey(KeyDistribution.GAUSSIAN).lweDimension(256),
            batch().keySwitch(8380417, 4),
            batch().keySwitch(786433, 2).intermediateSwitch(256, 1099511592961L, 8),
            batch().keySwitch(786433, 2).intermediateSwitch(256, 8380417, 6).inputWeight(1),
            batch().outputBits(12),
            batch()
                .inputWeight(900)
                .tableBits(6)
                .plaintextModulus(7681)
                .ringDegree(256)
                .polynomial(4, 4)
                .outputBits(32)
                .keySwitch(1099511592961L, 8)
                .lweKeyWeight(40))
        .map(BfvParameters.Builder::build);
  }

  private static BfvParameters.Builder batch() {
    return BfvParameters.builder()
        .ringDegree(1024)
        .plaintextModulus(12289)
        .polynomial(5, 4)
        .lweDimension(128)
        .tableBits(3)
        .inputWeight(4)
        .keySwitch(1099511592961L, 8);
  }

  @ParameterizedTest
  @MethodSource({"sets", "batchSets"})
  void measuredNoiseMatchesTheModelFromBothSides(Parameters set) {
    NoiseMeasurement noise = NoiseMeasurement.of(set.allowInsecure(), SAMPLES);
    assertThat(noise.measuredStddev() / noise.predictedStddev())
        .as(set.toJson())
        .isCloseTo(1, within(TOLERANCE));
  }
}
