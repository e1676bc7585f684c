package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BfvParametersTest {
  private static final BfvParameters LUT9 = (BfvParameters) Parameters.named("batch-lut9");

  static Stream<Parameters> namedSets() {
    return Parameters.names().stream()
        .map(Parameters::named)
        .filter(BfvParameters.class::isInstance);
  }

  @ParameterizedTest
  @MethodSource("namedSets")
  void namedSetsSurviveJsonAndTheBuilder(BfvParameters set) {
    assertThat(List.of(Parameters.fromJson(set.toJson()), set.toBuilder().build()))
        .allMatch(copy -> copy.equals(set) && copy.name().equals(set.name()));
    assertThat(set.batchSize()).isEqualTo(set.ringDegree());
    assertThat(set.serverKeyBytes()).isLessThan(1_000_000_000);
  }

  private static Arguments changed(UnaryOperator<BfvParameters.Builder> change, String text) {
    return Arguments.of(change.apply(LUT9.toBuilder()), text);
  }

  static Stream<Arguments> insecureSets() {
    return Stream.of(
        changed(set -> set.keySwitch(101711873, 2), "below 128"),
        changed(set -> set.digitPrimes(5).planPrimes(), "below 128"),
        changed(set -> set.lweKeyWeight(256), "outside the range"),
        changed(set -> set.lweDimension(512).lweKeyWeight(0).tableBits(4), "below 128"),
        changed(set -> set.errorStddev(3), "outside the range"),
        changed(set -> set.lweKeyWeight(0), "above 2^-64"),
        changed(set -> set.noIntermediateSwitch().keySwitch(67043329, 2), "above 2^-64"),
        // Each of these leaves the leveled part too little of the same chain.
        changed(set -> set.digitPrimes(4), "above 2^-64"),
        changed(set -> set.inputWeight(4000).tableBits(1), "above 2^-64"));
  }

  @ParameterizedTest
  @MethodSource("insecureSets")
  void weakOrUnreliableSetsNeedConsent(BfvParameters.Builder set, String reason) {
    assertThatThrownBy(() -> ClientKey.generate(set.build())).hasMessageContaining(reason);
  }

  static Stream<Arguments> invalidSets() {
    long[] repeated = new long[22];
    Arrays.fill(repeated, 786433);
    return Stream.of(
        changed(
            set -> set.plaintextModulus(65539),
            "plaintext_modulus is 65539 but must be a prime below 2^20 that is 1 mod 65536; try 65537"),
        changed(set -> set.ringDegree(65536), "plaintext_modulus"),
        changed(set -> set.tableBits(15), "table_bits"),
        changed(set -> set.lweKey(KeyDistribution.BINARY), "lwe_key is binary"),
        changed(set -> set.lweKey(KeyDistribution.GAUSSIAN), "lwe_key_weight"),
        changed(set -> set.polynomial(3, 3), "baby_bits + giant_bits"),
        changed(set -> set.keySwitch(67104769, 1), "key_switch.base_bits"),
        changed(set -> set.keySwitch(-7, 2), "key_switch.modulus"),
        changed(set -> set.intermediateSwitch(1024, 786433, 2), "intermediate_switch.dimension"),
        changed(set -> set.decodingStages(4), "decoding_stages"),
        changed(set -> set.primes(new long[3], new long[1]), "the count of primes"),
        changed(set -> set.primes(repeated, new long[0]), "special_primes"),
        changed(set -> set.primes(repeated, new long[1]), "unlike the others"));
  }

  @ParameterizedTest
  @MethodSource("invalidSets")
  void invalidSetsNameTheirField(BfvParameters.Builder set, String message) {
    assertThatThrownBy(set::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "[1.5]", "[\"7\"]", "[[7]]", "[1e30]"})
  void aListOfPrimesHoldsWholeNumbers(String list) {
    String json =
        LUT9.toJson().replaceFirst("\"special_primes\": \\[.*]", "\"special_primes\": " + list);
    assertThatThrownBy(() -> Parameters.fromJson(json))
        .hasMessageContaining("special_primes")
        .hasMessageContaining("whole number");
  }
}
