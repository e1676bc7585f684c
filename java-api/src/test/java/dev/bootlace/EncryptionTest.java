package dev.bootlace;

import static dev.bootlace.Toy.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest {
  @Property(tries = 40, seed = "1")
  void integersOfAnyTypeComeBack(@ForAll long seed, @ForAll boolean signed) {
    Random random = new Random(seed);
    int width = new int[] {1, 2, 63, 64, 65, 4096, 1 + random.nextInt(200)}[random.nextInt(7)];
    BigInteger least = signed ? BigInteger.ONE.shiftLeft(width - 1).negate() : BigInteger.ZERO;
    BigInteger most = least.add(BigInteger.ONE.shiftLeft(width)).subtract(BigInteger.ONE);
    BigInteger[] values = {least, most, least.add(new BigInteger(width, random))};
    IntType type = signed ? IntType.signed(width) : IntType.unsigned(width);

    EncryptedInts column = CLIENT.encrypt(type, values);
    assertThat(column.type()).isEqualTo(type);
    assertThat(CLIENT.decryptBig(column)).isEqualTo(values);
    for (BigInteger outside : List.of(least.subtract(BigInteger.ONE), most.add(BigInteger.ONE))) {
      assertThatThrownBy(() -> CLIENT.encrypt(type, least, outside))
          .hasMessageContaining("row 1 is out of range for " + type);
    }
  }

  @Test
  void longsComeBackOnlyWhereTheyFit() {
    long[] values = {Long.MIN_VALUE, -1, Long.MAX_VALUE};
    assertThat(CLIENT.decrypt(CLIENT.encrypt(IntType.signed(64), values))).isEqualTo(values);
    EncryptedInts wide = CLIENT.encrypt(IntType.unsigned(64), BigInteger.ONE.shiftLeft(63));
    assertThatThrownBy(() -> CLIENT.decrypt(wide))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("decryptBig");
    assertThatThrownBy(() -> CLIENT.encrypt(IntType.unsigned(64), -1))
        .hasMessageContaining("out of range");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4096, 4097})
  void digitsComeBackAtAnyRowCount(int rows) {
    int[] digits = new Random(rows).ints(rows, 0, 4).toArray();
    assertThat(CLIENT.decrypt(CLIENT.encryptDigits(digits))).isEqualTo(digits);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 4})
  void digitsOutOfRangeAreRefused(int digit) {
    assertThatThrownBy(() -> CLIENT.encryptDigits(0, digit))
        .hasMessageContaining("value " + digit + " in row 1")
        .hasMessageContaining("0 to 3");
  }

  @Test
  void noMaskIsUsedTwice() {
    Stream<List<Integer>> masks =
        Stream.of(
                CLIENT.encrypt(IntType.unsigned(2), new long[5000]),
                CLIENT.encryptBits(new boolean[5000]))
            .flatMap(ciphertext -> ciphertext.columns().stream())
            .flatMap(column -> Arrays.stream(column.samples(0, 5000)))
            .map(sample -> Arrays.stream(sample.words(), 0, 4).boxed().toList());
    assertThat(masks.distinct().count()).isEqualTo(15_000);
  }

  @Test
  void anotherClientsKeyAndOtherParametersAreRefused() {
    EncryptedBits bits = CLIENT.encryptBits(true);
    try (ClientKey other = ClientKey.generate(Toy.SET);
        ClientKey tight = ClientKey.generate(Toy.TIGHT)) {
      assertThatThrownBy(() -> other.decrypt(bits)).hasMessageContaining("another client's key");
      assertThatThrownBy(() -> tight.decrypt(bits)).hasMessageContaining("other parameters");
      Evaluator fhe = Evaluator.of(Toy.SERVER);
      assertThatThrownBy(() -> fhe.gate(Gate.AND, bits, other.encryptBits(true)))
          .hasMessageContaining("input 1 was encrypted under another client's key");
      assertThatThrownBy(() -> fhe.lookup(LookupTable.of(1, x -> x), tight.encryptDigits(1)))
          .hasMessageContaining("other parameters");
    }
  }
}
