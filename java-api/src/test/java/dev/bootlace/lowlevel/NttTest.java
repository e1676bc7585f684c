package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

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
}
