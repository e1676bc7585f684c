package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NttTest {
  @Property(tries = 60, seed = "4")
  void transformsMatchTheirDefinition(@ForAll long seed, @ForAll boolean composite) {
    Random random = new Random(seed);
    int degree = 2 << random.nextInt(9);
    long small = composite ? Ntt.primeBelow(1 << 14, degree) : 1;
    long modulus = small * Ntt.primeBelow(1L << 15 + random.nextInt(composite ? 34 : 48), degree);
    long[] a = random.longs(degree, 0, modulus).toArray();
    long[] b = random.longs(degree, 0, modulus).toArray();
    BigInteger q = BigInteger.valueOf(modulus);
    try (Ntt ntt = Ntt.of(degree, modulus)) {
      BigInteger root = BigInteger.valueOf(ntt.root());
      assertThat(root.modPow(BigInteger.valueOf(degree), q).longValue()).isEqualTo(modulus - 1);
      int index = random.nextInt(degree);
      BigInteger point = root.modPow(BigInteger.valueOf(2L * index + 1), q);
      BigInteger value = BigInteger.ZERO;
      BigInteger product = BigInteger.ZERO;
      for (int i = degree - 1; i >= 0; i--) {
        value = value.multiply(point).add(BigInteger.valueOf(a[i])).mod(q);
        long other = i <= index ? b[index - i] : -b[degree + index - i];
        product = product.add(BigInteger.valueOf(a[i]).multiply(BigInteger.valueOf(other))).mod(q);
      }
      assertThat(ntt.forward(a)[index]).isEqualTo(value.longValue());
      assertThat(ntt.multiply(a, b)[index]).isEqualTo(product.longValue());
      assertThat(ntt.inverse(ntt.forward(a))).isEqualTo(a);
    }
  }

  @Test
  void badArgumentsAreRefused() {
    assertThatThrownBy(() -> Ntt.of(3, 13)).hasMessageContaining("power of two");
    assertThatThrownBy(() -> Ntt.of(4, 9)).hasMessageContaining("1 mod 8");
    assertThatThrownBy(() -> Ntt.primeBelow(12289, 1024)).hasMessageContaining("1 mod 2048");
    Ntt ntt = Ntt.of(4, 17);
    assertThatThrownBy(() -> ntt.forward(new long[3]))
        .hasMessageContaining("3 entries, expected 4");
    assertThatThrownBy(() -> ntt.inverse(new long[] {0, 0, 0, 17}))
        .hasMessageContaining("coefficient");
    assertThatThrownBy(() -> ntt.multiply(new long[4], null)).hasMessageContaining("null");
    ntt.close();
    assertThatThrownBy(() -> ntt.forward(new long[4])).hasMessageContaining("closed");
  }

  @Test
  void aLiftedProductIsExactUpToItsBound() {
    try (Ntt ntt = Ntt.of(16, Ntt.primeBelow(1L << 33, 16))) {
      long q = 32767;
      long[] left = new Random(1).longs(16, 0, q).toArray();
      long[] extreme = LongStream.range(0, 16).map(i -> q / 2).toArray();
      for (long[] right : List.of(left, extreme)) {
        long[] expected = new long[16];
        for (int i = 0; i < 256; i++) {
          int power = i / 16 + i % 16;
          long term = extreme[i / 16] * right[i % 16] * (power < 16 ? 1 : -1);
          expected[power % 16] = Math.floorMod(expected[power % 16] + term, q);
        }
        assertThat(ntt.multiplyLifted(extreme, right, q)).isEqualTo(expected);
      }
      assertThatThrownBy(() -> ntt.multiplyLifted(left, left, q + 1))
          .hasMessageContaining("modulus to lift");
      assertThatThrownBy(() -> ntt.multiplyLifted(left, left, 5))
          .hasMessageContaining("coefficient");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {257, 769})
  void theCirculantTransformEvaluatesAtThePowersOfARootOfUnity(int p) {
    long step = 2L * p * (p - 1);
    long q =
        LongStream.iterate(step + 1, x -> x + step)
            .filter(x -> BigInteger.valueOf(x).isProbablePrime(64))
            .findFirst()
            .orElseThrow();
    long root =
        BigInteger.TWO.modPow(BigInteger.valueOf((q - 1) / p), BigInteger.valueOf(q)).longValue();
    long[] coefficients = new Random(p).longs(p, 0, q).toArray();
    long[] values = new long[p];
    long point = 1;
    for (int i = 0; i < p; i++, point = point * root % q) {
      for (int j = p - 1; j >= 0; j--) {
        values[i] = (values[i] * point + coefficients[j]) % q;
      }
    }
    try (CirculantNtt ntt = CirculantNtt.of(p, q)) {
      assertThat(ntt.forward(coefficients)).isEqualTo(values);
      assertThat(ntt.inverse(values)).isEqualTo(coefficients);
      assertThatThrownBy(() -> ntt.forward(new long[3])).hasMessageContaining("3 entries");
    }
    assertThatThrownBy(() -> CirculantNtt.of(p, q + 2)).hasMessageContaining("the modulus");
  }
}
