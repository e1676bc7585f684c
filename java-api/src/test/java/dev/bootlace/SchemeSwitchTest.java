package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.lowlevel.BfvCiphertext;
import dev.bootlace.lowlevel.BfvEvaluator;
import dev.bootlace.lowlevel.BfvKey;
import dev.bootlace.lowlevel.SchemeSwitch;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemeSwitchTest {
  /** Returns the mean square error of digits over the bound that they carry. */
  private static double noiseOverBound(ClientKey client, EncryptedDigits digits, int[] clear) {
    Column column = digits.columns().get(0);
    int[][] samples =
        Arrays.stream(column.samples(0, clear.length)).map(Sample::words).toArray(int[][]::new);
    int[] phases = client.handle().call(secret -> NativeEngine.phases(secret, samples));
    return IntStream.range(0, clear.length)
            .mapToDouble(
                row -> phases[row] - client.parameters().profile().digits().encode(clear[row]))
            .map(error -> Math.scalb(error * error, -64))
            .average()
            .orElseThrow()
        / column.segments().get(0).variance();
  }

  /** Returns the noise of the digits that come back, over their bound. */
  private static double roundTrip(BfvParameters set, int rows) {
    int plain = set.plaintextModulus();
    Random random = new Random(35);
    int[] clear = random.ints(rows, 0, 1 << set.tableBits()).toArray();
    int[] table = random.ints(1 << set.tableBits(), 0, plain).toArray();
    try (ClientKey client = ClientKey.generate(set);
        BfvKey key = BfvKey.generateForSwitching(set, 5);
        BfvEvaluator fhe = key.newEvaluator();
        SchemeSwitch bridge = key.newSchemeSwitch(client)) {
      BfvCiphertext x = bridge.toSlots(client.encryptDigits(clear), digit -> table[digit]);
      int[] slots =
          Arrays.copyOf(
              Arrays.stream(clear).map(digit -> table[digit]).toArray(), set.ringDegree());
      assertThat(key.decrypt(x)).isEqualTo(slots);
      assertThat(x.multiplicationsLeft()).isEqualTo(5);
      for (int left = 5; left > 0; left--) {
        assertThat(key.measureNoiseBudget(x) - x.noiseBudget()).isBetween(0, 7);
        x = fhe.multiply(x, x);
        Arrays.setAll(slots, i -> (int) ((long) slots[i] * slots[i] % plain));
      }
      assertThat(key.decrypt(x)).isEqualTo(slots);

      int[] toDigit =
          IntStream.range(0, rows).map(i -> Math.floorMod(clear[i] - slots[i], plain)).toArray();
      EncryptedDigits back = bridge.toDigits(fhe.add(x, toDigit), rows);
      assertThat(client.decrypt(back)).isEqualTo(clear);
      try (ServerKey server = client.newServerKey()) {
        assertThat(
                client.decrypt(
                    Evaluator.of(server)
                        .lookup(LookupTable.of(set.tableBits(), digit -> digit / 3), back)))
            .isEqualTo(Arrays.stream(clear).map(digit -> digit / 3).toArray());
      }
      return noiseOverBound(client, back, clear);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 128})
  void digitsGoThroughATableAndFiveSquaresAndBack(int rows) {
    assertThat(
            roundTrip(
                Toy.BATCH.toBuilder().inputWeight(16).planPrimes().build().allowInsecure(), rows))
        .isLessThan(1.5);
  }

  /** The bound counts the unluckiest root, which is about half of it. */
  @Test
  @Tag("slow")
  void soTheyDoAtRealSizeWithTheNoiseOfTheModel() {
    assertThat(roundTrip((BfvParameters) Parameters.named("batch-lut9"), 32768))
        .isBetween(0.3, 1.0);
  }

  @Test
  void badInputIsNamed() {
    BfvParameters set = Toy.BATCH;
    try (ClientKey client = ClientKey.generate(set);
        BfvKey key = BfvKey.generateForSwitching(set, 2);
        SchemeSwitch bridge = key.newSchemeSwitch(client)) {
      assertThat(client.decrypt(bridge.toDigits(key.encrypt(7, 0, 3), 3))).containsExactly(7, 0, 3);
      assertThat(key.decrypt(bridge.toSlots(client.encryptDigits(), digit -> 9))).containsOnly(0);
      assertThatThrownBy(() -> bridge.toSlots(client.encryptDigits(1), digit -> 257))
          .hasMessageContaining("entry for 0 is 257");
      assertThatThrownBy(() -> bridge.toSlots(client.encryptDigits(new int[129]), digit -> 0))
          .hasMessageContaining("row count");
      assertThatThrownBy(() -> bridge.toSlots(ClientKey.generate(set).encryptDigits(1), digit -> 0))
          .hasMessageContaining("another client");
      assertThatThrownBy(() -> key.newSchemeSwitch(Toy.CLIENT))
          .hasMessageContaining("parameter set");
      assertThatThrownBy(() -> BfvKey.generate(set, 2).newSchemeSwitch(client))
          .hasMessageContaining("generateForSwitching");

      BfvEvaluator fhe = key.newEvaluator();
      BfvCiphertext x = fhe.evaluate(key.encrypt(0), 0, 0, 1);
      while (x.noiseBudget() > 0) {
        x = fhe.add(x, x);
      }
      BfvCiphertext noisy = x;
      assertThatThrownBy(() -> bridge.toDigits(noisy, 1))
          .hasMessageContaining("out of noise budget");
    }
  }
}
