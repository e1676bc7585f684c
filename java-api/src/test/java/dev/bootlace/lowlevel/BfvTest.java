package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.BfvParameters;
import dev.bootlace.BootlaceException;
import dev.bootlace.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BfvTest {
  private static final BfvParameters TOY =
      (BfvParameters) Parameters.named("toy-batch").allowInsecure();
  private static final BfvParameters LUT9 = (BfvParameters) Parameters.named("batch-lut9");
  private static final BfvKey KEY = BfvKey.generate(TOY, 9);
  private static final BfvEvaluator FHE = KEY.newEvaluator(1, -5);

  /** A ciphertext with what it should decrypt to. */
  private static final class Value {
    final BfvCiphertext ciphertext;
    final int[] clear;

    Value(BfvCiphertext ciphertext, IntUnaryOperator slot) {
      this.ciphertext = ciphertext;
      clear = IntStream.range(0, 128).map(i -> Math.floorMod(slot.applyAsInt(i), 257)).toArray();
    }
  }

  private static int horner(int[] coefficients, int x, int modulus) {
    long sum = 0;
    for (int i = coefficients.length - 1; i >= 0; i--) {
      sum = (sum * x + coefficients[i]) % modulus;
    }
    return (int) sum;
  }

  private static Value step(Random random, Value a, Value b) {
    int[] plain = random.ints(128, 0, 257).toArray();
    int[] coefficients = random.ints(1 + random.nextInt(20), 0, 257).toArray();
    return switch (random.nextInt(9)) {
      case 0 -> new Value(FHE.add(a.ciphertext, b.ciphertext), i -> a.clear[i] + b.clear[i]);
      case 1 -> new Value(FHE.subtract(a.ciphertext, b.ciphertext), i -> a.clear[i] - b.clear[i]);
      case 2 -> new Value(FHE.add(a.ciphertext, plain), i -> a.clear[i] + plain[i]);
      case 3 -> new Value(FHE.multiply(a.ciphertext, plain), i -> a.clear[i] * plain[i]);
      case 4 -> new Value(FHE.rotate(a.ciphertext, -5), i -> a.clear[(i & 64) + (i - 5 & 63)]);
      case 5 -> new Value(FHE.swapRows(a.ciphertext), i -> a.clear[i ^ 64]);
      case 6 ->
          new Value(
              FHE.evaluate(a.ciphertext, coefficients), i -> horner(coefficients, a.clear[i], 257));
      default -> new Value(FHE.multiply(a.ciphertext, b.ciphertext), i -> a.clear[i] * b.clear[i]);
    };
  }

  @Property(tries = 100, seed = "32")
  void randomProgramsAreRightUntilTheyThrow(@ForAll long seed) {
    Random random = new Random(seed);
    int[] first = random.ints(128, 0, 257).toArray();
    List<Value> values = new ArrayList<>(List.of(new Value(KEY.encrypt(first), i -> first[i])));
    assertThatThrownBy(
            () -> {
              while (true) {
                Value next =
                    step(
                        random,
                        values.get(values.size() - 1),
                        values.get(random.nextInt(values.size())));
                assertThat(KEY.decrypt(next.ciphertext)).isEqualTo(next.clear);
                assertThat(next.ciphertext.noiseBudget())
                    .isBetween(0, KEY.measureNoiseBudget(next.ciphertext));
                values.add(next);
              }
            })
        .isInstanceOf(BootlaceException.class)
        .hasMessageContaining("out of noise budget");
  }

  @Test
  void doublingUsesABitEachTimeAndThenThrows() {
    BfvCiphertext x = KEY.encrypt(1);
    int expected = 1;
    for (int left = x.noiseBudget(); left > 0; left--) {
      x = FHE.add(x, x);
      expected = 2 * expected % 257;
      assertThat(x.noiseBudget()).isEqualTo(left - 1);
    }
    assertThat(KEY.decrypt(x)[0]).isEqualTo(expected);
    BfvCiphertext spent = x;
    assertThatThrownBy(() -> FHE.add(spent, spent)).hasMessageContaining("out of noise budget");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 2", "3, 3", "4, 3", "100, 8", "256, 9"})
  void aPolynomialTakesItsStatedMultiplications(int degree, int multiplications) {
    int[] coefficients = new Random(degree).ints(degree + 1, 0, 257).toArray();
    BfvCiphertext result =
        FHE.evaluate(KEY.encrypt(IntStream.range(0, 128).toArray()), coefficients);
    assertThat(result.multiplicationsLeft()).isEqualTo(9 - multiplications);
    assertThat(KEY.decrypt(result))
        .isEqualTo(IntStream.range(0, 128).map(x -> horner(coefficients, x, 257)).toArray());
  }

  @Test
  void atRealSizeTheBudgetIsWithinThreeBitsBelowTheTruthToTheLastSquare() {
    int[] clear = new Random(33).ints(32768, 0, 65537).toArray();
    try (BfvKey key = BfvKey.generate(LUT9, 21);
        BfvEvaluator fhe = key.newEvaluator()) {
      BfvCiphertext x = fhe.swapRows(fhe.swapRows(key.encrypt(clear)));
      while (x.multiplicationsLeft() > 0) {
        try (BfvCiphertext before = x) {
          x = fhe.multiply(before, before);
        }
        Arrays.setAll(clear, i -> (int) ((long) clear[i] * clear[i] % 65537));
        assertThat(key.decrypt(x)).isEqualTo(clear);
        assertThat(key.measureNoiseBudget(x) - x.noiseBudget()).isBetween(0, 3);
      }
    }
  }

  @Test
  @Tag("slow")
  void aPolynomialOfHighDegreeIsRightAtRealSize() {
    Random random = new Random(34);
    int[] clear = random.ints(500, 0, 65537).toArray();
    int[] coefficients = random.ints(40_000, 0, 65537).toArray();
    try (BfvKey key = BfvKey.generate(LUT9, 18);
        BfvEvaluator fhe = key.newEvaluator()) {
      assertThat(key.decrypt(fhe.evaluate(key.encrypt(clear), coefficients)))
          .startsWith(Arrays.stream(clear).map(x -> horner(coefficients, x, 65537)).toArray());
    }
  }

  @Test
  void badInputIsNamed() {
    BfvCiphertext x = KEY.encrypt(1);
    assertThatThrownBy(() -> KEY.encrypt(0, 257)).hasMessageContaining("slot 1 is 257");
    assertThatThrownBy(() -> FHE.add(x, new int[129])).hasMessageContaining("count of slots");
    assertThatThrownBy(() -> FHE.evaluate(x)).hasMessageContaining("count of coefficients");
    assertThatThrownBy(() -> FHE.rotate(x, 2)).hasMessageContaining("newEvaluator");
    assertThatThrownBy(() -> FHE.add(x, BfvKey.generate(TOY, 9).encrypt(1)))
        .hasMessageContaining("another BFV key");
    assertThatThrownBy(() -> BfvKey.generate(LUT9, 22)).hasMessageContaining("below 128");
    assertThatThrownBy(() -> BfvKey.generateForSwitching(LUT9, 6))
        .hasMessageContaining("below 128");
    assertThatThrownBy(() -> BfvKey.generate((BfvParameters) Parameters.named("toy-batch"), 1))
        .hasMessageContaining("insecure");
    assertThatThrownBy(
            () -> BfvKey.generateForSwitching((BfvParameters) Parameters.named("batch-lut12"), 20))
        .hasMessageContaining("8 GiB");
    x.close();
    assertThatThrownBy(() -> KEY.decrypt(x)).hasMessageContaining("closed");
  }
}
