package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.GswParameters;
import dev.bootlace.NoiseMeasurement;
import dev.bootlace.Parameters;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The noise check that every named set must pass. */
class NamedSetNoiseTest {
  static Stream<Parameters> realSets() {
    return Parameters.names().stream()
        .filter(name -> !name.startsWith("toy-"))
        .map(Parameters::named)
        .filter(set -> !(set instanceof GswParameters)); // These take hours; see AmortizedTest.
  }

  /** The relative standard error of a deviation measured over so many samples. */
  private static double standardError(int samples) {
    return 1 / Math.sqrt(2.0 * samples);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gates", "ntru-gates", "lut4", "batch-lut9"})
  void aFewSamplesMatchTheModel(String name) {
    NoiseMeasurement noise = NoiseMeasurement.of(Parameters.named(name), 600);
    assertThat(noise.measuredStddev() / noise.predictedStddev())
        .isCloseTo(1, within(6 * standardError(600)));
  }

  @ParameterizedTest
  @MethodSource("realSets")
  @Tag("slow")
  void manySamplesMatchTheModelAndMeetTheFailureBound(Parameters set) {
    int samples = set.name().matches("paper-(final|lll24).*") ? 2000 : 10_000;
    NoiseMeasurement noise = NoiseMeasurement.of(set.allowInsecure(), samples);
    System.out.println(set + ": " + noise);
    assertThat(noise.measuredStddev() / noise.predictedStddev())
        .isCloseTo(1, within(7 * standardError(samples)));
    if (set.isSecure()) {
      // A normal error passes 13.11 and 9.16 deviations with probability 2^-128 and 2^-64.
      double deviations = set.log2Failure() <= -128 ? 13.11 : 9.16;
      assertThat(noise.measuredStddev())
          .isLessThan(noise.margin() / deviations * (1 + 4 * standardError(samples)));
    }
  }
}
