package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.ExternalProduct;
import dev.bootlace.NtruParameters;
import dev.bootlace.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NgsTest {
  private static final NtruParameters TOY =
      (NtruParameters) Parameters.named("toy-ntru").allowInsecure();

  private static long[] scaled(NgsKey key, long[] digits) {
    return Arrays.stream(digits)
        .map(digit -> Math.round((double) digit * key.modulus() / key.plaintextModulus()))
        .toArray();
  }

  private static long[] decrypt(NgsKey key, NgsScalar ciphertext) {
    int t = key.plaintextModulus();
    return Arrays.stream(key.phase(ciphertext))
        .map(x -> Math.round((double) x * t / key.modulus()) % t)
        .toArray();
  }

  private static long[] monomial(NgsKey key, int exponent, long factor) {
    long[] values = new long[key.degree()];
    values[exponent] = factor;
    return values;
  }

  @ParameterizedTest
  @ValueSource(strings = {"toy-ntru", "ntru-gates", "paper-final-beta4"})
  void productsAndTheCmuxFollowTheirMessages(String name) {
    NtruParameters set = (NtruParameters) Parameters.named(name).allowInsecure();
    try (NgsKey key = NgsKey.generate(set)) {
      Random random = new Random(1);
      long[] x = random.longs(key.degree(), 0, key.plaintextModulus()).toArray();
      long[] y = random.longs(key.degree(), 0, key.plaintextModulus()).toArray();
      NgsScalar first = key.encrypt(scaled(key, x));
      NgsScalar second = key.encrypt(new long[key.degree()]).addPlain(scaled(key, y));
      assertThat(key.encrypt(scaled(key, x)).coefficients()).isNotEqualTo(first.coefficients());
      for (ExternalProduct product : List.of(set.firstProduct(), set.secondProduct())) {
        for (int bit = 0; bit < 2; bit++) {
          try (NgsVector choice = key.encryptVector(monomial(key, 0, bit), product)) {
            assertThat(decrypt(key, choice.select(first, second))).isEqualTo(bit == 1 ? x : y);
          }
        }
        try (NgsVector shift = key.encryptVector(monomial(key, 5, 1), product)) {
          assertThat(decrypt(key, shift.multiply(first).multiplyByMonomial(-5))).isEqualTo(x);
        }
      }
    }
  }

  @Test
  void badArgumentsAreRefused() {
    try (NgsKey key = NgsKey.generate(TOY);
        NgsKey other = NgsKey.generate(TOY)) {
      long[] zero = new long[key.degree()];
      assertThatThrownBy(() -> key.phase(other.encrypt(zero)))
          .hasMessageContaining("another NGS key");
      assertThatThrownBy(() -> key.encrypt(new long[3]))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> key.encryptVector(new long[3], TOY.firstProduct()))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> key.encrypt(monomial(key, 0, -1)))
          .hasMessageContaining("a coefficient");
      assertThatThrownBy(() -> key.encryptVector(zero, ExternalProduct.gadget(12289, 2)))
          .hasMessageContaining("one of the two");
    }
    assertThatThrownBy(() -> NgsKey.generate((NtruParameters) Parameters.named("toy-ntru")))
        .hasMessageContaining("insecure");
  }
}
