package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterSearchTest {
  @ParameterizedTest
  @CsvSource({
    "rgsw, 1, 128, -64",
    "rgsw, 3, 128, -128",
    "rgsw, 2, 192, -64",
    "rgsw, 1, 100, -40",
    "ntru, 1, 128, -128",
    "ntru, 3, 128, -64"
  })
  void whatIsFoundMeetsItsBoundsAndComputes(String engine, int bits, int security, int failure) {
    Parameters found =
        ParameterSearch.forEngine(engine)
            .tableBits(bits)
            .securityBits(security)
            .log2Failure(failure)
            .find();
    assertThat(found.engine()).isEqualTo(engine);
    assertThat(found.securityBits()).isGreaterThanOrEqualTo(security);
    assertThat(found.log2Failure()).isLessThanOrEqualTo(failure);
    int top = (1 << bits) - 1;
    try (ClientKey client =
            ClientKey.generate(Parameters.fromJson(found.toJson()).allowInsecure());
        ServerKey server = client.newServerKey()) {
      LookupTable mirror = LookupTable.of(bits, x -> top - x);
      assertThat(
              client.decrypt(Evaluator.of(server).lookup(mirror, client.encryptDigits(0, 1, top))))
          .containsExactly(top, top - 1, 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"gates, 3, -128", "lut4, 25, -128", "ntru-gates, 3, -64"})
  void itFindsNoLargerKeyThanTheNamedSetHas(String name, int weight, int failure) {
    Parameters named = Parameters.named(name);
    ParameterSearch search =
        ParameterSearch.forEngine(named.engine()).tableBits(named.tableBits()).inputWeight(weight);
    assertThat(search.log2Failure(failure).find().serverKeyMemory())
        .isBetween(named.serverKeyMemory() * 8 / 10, named.serverKeyMemory());
  }

  @Test
  void aChosenRotationIsKept() {
    for (BlindRotation rotation : List.of(BlindRotation.ap(4, 3), BlindRotation.lmk(10))) {
      Parameters found = ParameterSearch.forEngine("rgsw").blindRotation(rotation).find();
      assertThat(((RgswParameters) found).blindRotation()).isEqualTo(rotation);
      assertThat(found.isSecure()).isTrue();
    }
  }

  @Test
  void whatCannotBeFoundIsSaidSo() {
    assertThatThrownBy(() -> ParameterSearch.forEngine("bfv"))
        .hasMessageContaining("one of [rgsw, ntru]");
    assertThatThrownBy(() -> ParameterSearch.forEngine("rgsw").log2Failure(Double.NaN))
        .hasMessageContaining("log2_failure is NaN");
    assertThatThrownBy(ParameterSearch.forEngine("rgsw").tableBits(13)::find)
        .hasMessageContaining("no rgsw set within the estimated range has 13-bit tables");
    assertThatThrownBy(ParameterSearch.forEngine("ntru").securityBits(256)::find)
        .hasMessageContaining("256 bits of security");
  }
}
