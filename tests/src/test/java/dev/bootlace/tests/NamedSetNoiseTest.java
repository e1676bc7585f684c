package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.NoiseMeasurement;
import dev.bootlace.Parameters;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The noise check that every secure named set must pass. */
class NamedSetNoiseTest {
  static Stream<Parameters> secureSets() {
    return Parameters.names().stream().map(Parameters::named).filter(Parameters::isSecure);
  }

  /** The relative standard error of a deviation measured over so many samples. */
  private static double standardError(int samples) {
    return 1 / Math.sqrt(2.0 * samples);
  }

  @ParameterizedTest
  @MethodSource("secureSets")
  void aFewSamplesMatchTheModel(Parameters set) {
    NoiseMeasurement noise = NoiseMeasurement.of(set, 600);
    assertThat(noise.measuredStddev() / noise.predictedStddev())
        .isCloseTo(1, within(6 * standardError(600)));
  }

  @ParameterizedTest
  @MethodSource("secureSets")
  @Tag("slow")
  void tenThousandSamplesMatchTheModelAndMeetTheFailureBound(Parameters set) {
    NoiseMeasurement noise = NoiseMeasurement.of(set, 10_000);
    System.out.println(set + ": " + noise);
    assertThat(noise.measuredStddev() / noise.predictedStddev()).isCloseTo(1, within(0.05));
    // A normal error passes 13.11 deviations with probability 2^-128.
    assertThat(noise.measuredStddev())
        .isLessThan(noise.margin() / 13.11 * (1 + 4 * standardError(10_000)));
  }
}
