package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NtruParametersTest {
  private static final NtruParameters GATES = (NtruParameters) Parameters.named("ntru-gates");

  private static int ringProducts(NtruParameters set) {
    return set.firstSteps() * set.firstProduct().digits()
        + (set.lweDimension() - set.firstSteps()) * set.secondProduct().digits();
  }

  @ParameterizedTest
  @CsvSource({"original, 3330", "beta2, 1825", "beta3, 1810", "beta4, 1770"})
  void thePapersSetsHaveItsRingProductsAndNeedConsent(String name, int products) {
    NtruParameters set = (NtruParameters) Parameters.named("paper-final-" + name);
    assertThat(ringProducts(set)).isEqualTo(products);
    assertThatThrownBy(() -> ClientKey.generate(set)).hasMessageContaining("below 128");
  }

  @Test
  void aNarrowGIsRatedByTheRatioOfTwoRowsHoweverWideFIs() {
    NtruParameters.Builder set =
        GATES.toBuilder().externalProduct(ExternalProduct.gadget(912829, 3));
    assertThat(set.build().isSecure()).isTrue();
    assertThat(IntStream.of(2, 3, 4).map(beta -> set.beta(beta).build().securityBits()))
        .containsExactly(98, 79, 67);
  }

  @Test
  void aModulusAboveTheEstimatedOnesHasNoRatingEvenIfOnlyRaised() {
    for (ExternalProduct product :
        List.of(ExternalProduct.gadget(1179649, 4), ExternalProduct.hybrid(40961, 12289, 8))) {
      assertThat(GATES.toBuilder().externalProduct(product).build().securityBits()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, -30", "1, -64", "1, -128", "2, -64", "4, -40"})
  void plannedBasesMeetTheBoundAndNoStepCanMoveToTheLargerOne(int beta, int bound) {
    NtruParameters set =
        GATES.toBuilder().beta(beta).keySwitch(16, 2, 7).planBases(912829, bound).build();
    assertThat(set.log2Failure()).isLessThanOrEqualTo(bound);
    assertThat(set.secondProduct().digits()).isLessThan(set.firstProduct().digits());
    NtruParameters.Builder greedy =
        set.toBuilder()
            .externalProducts(set.firstProduct(), set.firstSteps() - 1, set.secondProduct());
    assertThat(greedy.build().log2Failure()).isGreaterThan(bound);
  }

  @Test
  void planningDoesNoWorseThanThePapersOwnChoice() {
    for (String name : List.of("original", "beta2", "beta3", "beta4")) {
      NtruParameters paper = (NtruParameters) Parameters.named("paper-final-" + name);
      assertThat(
              ringProducts(paper.toBuilder().planBases(912829, paper.log2Failure() + 0.01).build()))
          .isLessThanOrEqualTo(ringProducts(paper));
    }
  }

  /** A bias in that bit would make the variance follow one frequency of the key. */
  @Test
  void theNoiseOfOneDroppedBitDoesNotDependOnTheKeysLuck() {
    NtruParameters set =
        GATES.toBuilder()
            .ringDegree(512)
            .lweDimension(128)
            .tableBits(5)
            .inputWeight(1 << 16)
            .externalProduct(ExternalProduct.approximate(101711873, 2, 13))
            .keySwitch(28, 4, 5)
            .build();
    for (int key = 0; key < 12; key++) {
      NoiseMeasurement noise = NoiseMeasurement.of(set.allowInsecure(), 600);
      // Sampling and the weights of both keys give a standard error of 5.5%.
      assertThat(noise.measuredStddev() / noise.predictedStddev()).isCloseTo(1, within(0.27));
    }
  }

  static Stream<Arguments> badSets() {
    ExternalProduct good = GATES.firstProduct();
    return Stream.of(
        bad(set -> set.beta(5), "beta is 5"),
        bad(set -> set.externalProducts(good, 665, good), "first_steps is 665"),
        bad(
            set -> set.externalProducts(good, 1, ExternalProduct.gadget(912829, 4)),
            "on the moduli"),
        bad(set -> set.externalProduct(ExternalProduct.gadget(912831, 4)), "to be lifted"),
        bad(set -> set.externalProduct(ExternalProduct.gadget(2147483647, 4)), "to be lifted"),
        bad(set -> set.externalProduct(ExternalProduct.hybrid(912829, 12289, 4)), "1 mod 2048"),
        bad(set -> set.externalProduct(ExternalProduct.gadget(67108859, 26)), "base_bits is 26"),
        bad(set -> set.externalProduct(Methods.PACKED), "for the RGSW engine"),
        bad(set -> set.planBases(912829, -900), "within reach of some base"),
        bad(set -> NtruParameters.builder(), "not set"));
  }

  private static Arguments bad(UnaryOperator<NtruParameters.Builder> change, String reason) {
    return Arguments.of(change, reason);
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badSets")
  void badSetsNameTheirCause(UnaryOperator<NtruParameters.Builder> change, String reason) {
    assertThatThrownBy(() -> change.apply(GATES.toBuilder()).build())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }
}
