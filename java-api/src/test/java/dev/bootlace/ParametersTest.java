package dev.bootlace;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.internal.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParametersTest {
  private static final RgswParameters GATES = (RgswParameters) Parameters.named("gates");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "gates, -128",
    "lut4, -128",
    "batch-gates, -128",
    "batch-lut8, -128",
    "batch-lut9, -64",
    "batch-lut12, -64",
    "adaptive, -128",
    "ntru-gates, -64",
    "amortized-lut7, -64",
    "paper-gpl23-3-primes, -10",
    "paper-gpl23-4-primes, -10",
    "paper-gpl23-single, -64",
    "paper-final-original, -40",
    "paper-final-beta2, -5",
    "paper-final-beta3, -5",
    "paper-final-beta4, -5",
    "paper-lll24-b-1024-36, -64",
    "paper-lll24-t-1024-36, -64",
    "paper-lll24-b-1024-27, -40",
    "paper-lll24-t-1024-27, -40",
    "paper-lll24-b-2048-50, -128",
    "paper-lll24-t-2048-50, -128",
    "paper-lw23-gates, -30",
    "paper-lw23-lut9, -30",
    "paper-lw23-lut12, -30"
  })
  void shippedSetsMeetTheirBoundsAndClaimNoMoreThanTheEstimator(String name, int log2Failure) {
    Parameters set = Parameters.named(name);
    assertThat(set.log2Failure()).isLessThanOrEqualTo(log2Failure);
    assertThat(set.isSecure())
        .isEqualTo(!name.startsWith("paper-") || name.matches(".*(2048-50|single)"));
    assertThat(
            Pattern.compile("\"bits\": ([0-9.]+)")
                .matcher(Resources.text("params/" + name + ".json"))
                .results())
        .hasSizeBetween(2, 4)
        .allMatch(estimate -> Double.parseDouble(estimate.group(1)) >= set.securityBits());
  }

  static Stream<Arguments> insecureSets() {
    return Stream.of(
        Arguments.of(Parameters.named("toy-rgsw"), "outside the range"),
        Arguments.of(GATES.toBuilder().errorStddev(3.1).build(), "outside the range"),
        Arguments.of(GATES.toBuilder().lweDimension(650).build(), "below 128"),
        Arguments.of(GATES.toBuilder().keySwitch(17, 2, 6).build(), "below 128"),
        Arguments.of(GATES.toBuilder().ringKey(KeyDistribution.BINARY).build(), "below 128"),
        Arguments.of(
            GATES.toBuilder().externalProduct(ExternalProduct.gadget(134215681, 7)).build(),
            "below 128"),
        Arguments.of(
            GATES.toBuilder().externalProduct(ExternalProduct.hybrid(40961, 12289, 8)).build(),
            "below 128"),
        Arguments.of(GATES.toBuilder().tableBits(2).build(), "above 2^-64"));
  }

  @ParameterizedTest
  @MethodSource("insecureSets")
  void insecureSetsNeedConsentThatNoFileKeeps(Parameters set, String reason) {
    assertThatThrownBy(() -> ClientKey.generate(set))
        .hasMessageContainingAll("insecure", reason, "allowInsecure");
    ClientKey.generate(set.allowInsecure()).close();
    assertThatThrownBy(() -> ClientKey.generate(Parameters.fromJson(set.allowInsecure().toJson())))
        .hasMessageContaining("insecure");
  }

  @Test
  void aFileCannotBorrowANameOrClaimFigures() {
    Parameters weak = Parameters.fromJson(GATES.toJson().replace("664", "600"));
    assertThat(weak.name()).isEqualTo("custom");
    assertThat(weak.securityBits()).isLessThan(128);
  }

  @Test
  void everyProductAndAnyNameSurviveJson() throws IOException {
    for (ExternalProduct product :
        List.of(
            ExternalProduct.gadget(12289L * 18433, 7),
            ExternalProduct.approximate(101711873, 8, 2),
            ExternalProduct.modulusRaising(4169729, 268369921),
            ExternalProduct.hybrid(40961, 12289, 8))) {
      RgswParameters set =
          GATES.toBuilder().name("my \"sét\" \\ 1").externalProduct(product).build();
      set.writeJson(folder.resolve("set.json"));
      assertThat(Parameters.readJson(folder.resolve("set.json")))
          .isEqualTo(set)
          .hasToString(set.name());
    }
  }

  @Test
  void jsonReadsAsWindowsSavesIt() throws IOException {
    String text = "\uFEFF\r\n" + GATES.toJson().replace("\n", " \r\n");
    assertThat(Parameters.readJson(Files.writeString(folder.resolve("a.json"), text)))
        .isEqualTo(GATES);
    assertThat(Parameters.readJson(Files.writeString(folder.resolve("b.json"), text, UTF_16LE)))
        .isEqualTo(GATES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "lwe_dimension": 664 | "lwe_dimension": 0                     | lwe_dimension is 0 but must be from 1
          "lwe_dimension": 664 | "lwe_dimension": 664.5                 | must be a whole number
          "lwe_dimension": 664 | "lwe_dimension": 1e999999999           | must be a whole number
          "lwe_dimension": 664 | "lwe_dimension": 4294967960            | below 2^31
          "lwe_dimension": 664 | "lwe_dimension": "664"                 | must be a whole number
          "lwe_dimension": 664 | "lwe_dimension": null                  | is null but must be
          "lwe_dimension": 664 | "dimension": 664                       | lwe_dimension is missing
          "table_bits": 1      | "table_bits": 1, "tablebits": 2        | unknown field "tablebits"
          "table_bits": 1      | "table_bits": 1, "table_bits": 2       | appears twice
          "table_bits": 1      | "table_bits": 1, "allow_insecure": true | no file can set
          "table_bits": 1      | "table_bits" 1                         | line 4: not valid JSON
          "ring_degree": 1024  | "ring_degree": 1000                    | a power of two
          "binary"             | "sparse"                               | one of [binary, ternary, gaussian]
          "rgsw"               | "ckks"                                 | engine is "ckks"
          101711873            | 101711875                              | try 101711873
          101711873            | 151019521                              | product of distinct ones
          "digits": 6          | "digits": 9                            | key_switch.digits is 9
          "digits": 2          | "digits": 5                            | digits is 5
          """)
  void badJsonNamesItsCause(String from, String to, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.json"), GATES.toJson().replace(from, to));
    assertThatThrownBy(() -> Parameters.readJson(file))
        .isInstanceOf(FormatException.class)
        .hasMessageContainingAll("bad.json", message);
  }

  @Test
  void buildersRefuseWhatCannotBeBuilt() {
    assertThatThrownBy(() -> RgswParameters.builder().build()).hasMessageContaining("not set");
    assertThatThrownBy(
            () ->
                GATES.toBuilder().externalProduct(ExternalProduct.hybrid(12289, 12289, 7)).build())
        .hasMessageContaining("coprime");
    assertThatThrownBy(() -> ExternalProduct.modulusRaising(1L << 40, 1L << 30))
        .hasMessageContaining("below 2^62");
    assertThatThrownBy(
            () ->
                GATES.toBuilder()
                    .ringDegree(32768)
                    .lweDimension(4096)
                    .externalProduct(ExternalProduct.gadget(786433, 2))
                    .keySwitch(20, 2, 8)
                    .build())
        .hasMessageContaining("at most 8 GiB");
    assertThatThrownBy(() -> Parameters.named("gate")).hasMessageContaining("one of [gates");
  }
}
