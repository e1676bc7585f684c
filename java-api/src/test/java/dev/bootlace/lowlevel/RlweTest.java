package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.ExternalProduct;
import dev.bootlace.Parameters;
import dev.bootlace.RgswParameters;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RlweTest {
  private static final RgswParameters GATES = (RgswParameters) Parameters.named("gates");
  private static final int DEGREE = 1024;

  private final long[] digits = new Random(5).longs(DEGREE, 0, 8).toArray();

  static Stream<RgswParameters> sets() {
    return Stream.of(
            GATES.externalProduct(),
            ExternalProduct.gadget(12289L * 18433, 7),
            ExternalProduct.modulusRaising(61441, 1038337),
            ExternalProduct.hybrid(40961, 12289, 8))
        .map(product -> GATES.toBuilder().externalProduct(product).build().allowInsecure());
  }

  private static long[] scaled(RlweKey key, long[] digits) {
    return Arrays.stream(digits).map(digit -> digit * key.modulus() / 8).toArray();
  }

  private static long[] decrypt(RlweKey key, RlweCiphertext ciphertext) {
    return Arrays.stream(key.phase(ciphertext))
        .map(phase -> Math.round(8.0 * phase / key.modulus()) % 8)
        .toArray();
  }

  private static long[] monomial(int exponent, long coefficient) {
    long[] polynomial = new long[DEGREE];
    polynomial[exponent] = coefficient;
    return polynomial;
  }

  @ParameterizedTest
  @MethodSource("sets")
  void productsSelectionsAndSwitchesKeepMessages(RgswParameters set) {
    try (RlweKey key = RlweKey.generate(set);
        RlweKey other = RlweKey.generate(set);
        RgswCiphertext minusX5 = key.encryptRgsw(monomial(5, key.modulus() - 1));
        RgswCiphertext one = key.encryptRgsw(monomial(0, 1));
        RgswCiphertext zero = key.encryptRgsw(monomial(0, 0));
        RlweSwitchKey switchKey = key.newSwitchKey(other)) {
      RlweCiphertext x = key.encrypt(scaled(key, digits));
      RlweCiphertext twice = x.addPlain(scaled(key, digits));
      long[] rotated = new long[DEGREE];
      Arrays.setAll(rotated, i -> (i < 5 ? digits[DEGREE - 5 + i] : 8 - digits[i - 5]) % 8);
      assertThat(decrypt(key, minusX5.multiply(x))).isEqualTo(rotated);
      assertThat(decrypt(key, x.multiplyByMonomial(5 - DEGREE))).isEqualTo(rotated);
      assertThat(decrypt(key, one.select(x, twice))).isEqualTo(digits);
      assertThat(decrypt(key, zero.select(x, twice)))
          .isEqualTo(Arrays.stream(digits).map(d -> 2 * d % 8).toArray());
      assertThat(decrypt(other, switchKey.apply(x))).isEqualTo(digits);
      assertThatThrownBy(() -> other.phase(x)).hasMessageContaining("another RLWE key");
    }
  }

  @ParameterizedTest
  @MethodSource("sets")
  void freshNoiseIsTheStatedOne(RgswParameters set) {
    try (RlweKey key = RlweKey.generate(set)) {
      double meanSquare =
          Stream.generate(() -> key.phase(key.encrypt(new long[DEGREE])))
              .limit(20)
              .flatMapToLong(Arrays::stream)
              .mapToDouble(
                  phase -> Math.pow(Math.min(phase, key.modulus() - phase) / set.errorStddev(), 2))
              .average()
              .orElseThrow();
      assertThat(meanSquare).isCloseTo(1, within(6 * Math.sqrt(2.0 / (20 * DEGREE))));
    }
  }

  @Test
  void anExtractedSampleIsThatCoefficientOfTheProductWithAnyKey() {
    try (RlweKey key = RlweKey.generate(GATES);
        Ntt ntt = Ntt.of(DEGREE, key.modulus())) {
      RlweCiphertext ciphertext = key.encrypt(scaled(key, digits));
      long[] product = ntt.multiply(ciphertext.mask(), digits);
      for (int index : new int[] {0, 77, DEGREE - 1}) {
        long[] sample = ciphertext.extractSample(index);
        assertThat(
                IntStream.range(0, DEGREE).mapToLong(i -> sample[i] * digits[i]).sum()
                    % key.modulus())
            .isEqualTo(product[index]);
        assertThat(sample[DEGREE]).isEqualTo(ciphertext.body()[index]);
      }
    }
  }

  @Test
  void insecureSetsAreRefusedHereToo() {
    assertThatThrownBy(() -> RlweKey.generate((RgswParameters) Parameters.named("toy-rgsw")))
        .hasMessageContaining("insecure");
  }
}
