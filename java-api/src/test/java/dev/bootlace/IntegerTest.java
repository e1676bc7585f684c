package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntegerTest {
  private static final IntType U8 = IntType.unsigned(8);
  private static final IntType I8 = IntType.signed(8);

  private final ClientKey client = Toy.CLIENT;
  private final Evaluator fhe = Evaluator.of(Toy.SERVER);

  private static Circuit circuit(IntType type, BinaryOperator<IntWire> operation) {
    Circuit.Builder c = Circuit.builder();
    return c.output("out", operation.apply(c.input("x", type), c.input("y", type))).build();
  }

  private long cost(IntType type, BinaryOperator<IntWire> operation) {
    return fhe.plan(circuit(type, operation), 1).bootstraps();
  }

  @Test
  void theEvaluatorOffersEachOperationInOneLine() {
    EncryptedInts x = client.encrypt(I8, -128, -7, 7, 5);
    EncryptedInts y = client.encrypt(I8, -1, 2, 0, 5);
    assertThat(
            Stream.of(
                    fhe.add(x, y),
                    fhe.sub(x, y),
                    fhe.mul(x, y),
                    fhe.div(x, y),
                    fhe.rem(x, y),
                    fhe.min(x, y),
                    fhe.max(x, y),
                    fhe.add(x, 257),
                    fhe.sub(x, 1),
                    fhe.mul(x, -2),
                    fhe.div(x, 0),
                    fhe.rem(x, 4),
                    fhe.min(x, 0),
                    fhe.max(x, 0),
                    fhe.select(fhe.gt(x, y), x, y),
                    fhe.sum(x),
                    fhe.count(fhe.lt(x, 0)),
                    fhe.lookup(LookupTable.of(I8, IntType.signed(64), v -> v << 56), x.slice(1, 2)))
                .map(result -> Arrays.toString(client.decrypt(result))))
        .containsExactly(
            "[127, -5, 7, 10]",
            "[-127, -9, 7, 0]",
            "[-128, -14, 0, 25]",
            "[-128, -3, -1, 1]",
            "[0, -1, 7, 0]",
            "[-128, -7, 0, 5]",
            "[-1, 2, 7, 5]",
            "[-127, -6, 8, 6]",
            "[127, -8, 6, 4]",
            "[0, 14, -14, -10]",
            "[-1, -1, -1, -1]",
            "[0, -3, 3, 1]",
            "[-128, -7, 0, 0]",
            "[0, 0, 7, 5]",
            "[-1, 2, 7, 5]",
            "[-123]",
            "[2]",
            "[" + (-7L << 56) + "]");
    assertThat(
            Stream.of(
                    fhe.eq(x, y),
                    fhe.ne(x, y),
                    fhe.lt(x, y),
                    fhe.le(x, y),
                    fhe.gt(x, y),
                    fhe.ge(x, y),
                    fhe.eq(x, 5),
                    fhe.ne(x, 5),
                    fhe.lt(x, 5),
                    fhe.le(x, 5),
                    fhe.gt(x, 5),
                    fhe.ge(x, 5),
                    fhe.lt(x, 200))
                .map(
                    result ->
                        Arrays.toString(client.decrypt(result)).replaceAll("rue|alse|\\W", "")))
        .containsExactly(
            "ffft", "tttf", "ttff", "ttft", "fftf", "fftt", "ffft", "tttf", "ttff", "ttft", "fftf",
            "fftt", "tttt");
  }

  @Test
  void gatesCostWhatTheirCircuitsShould() {
    IntType u32 = IntType.unsigned(32);
    assertThat(cost(u32, IntWire::add)).isEqualTo(63);
    assertThat(cost(u32, (x, y) -> x.gt(y).toInt())).isEqualTo(32);
    assertThat(cost(u32, IntWire::mul)).isEqualTo(1465);
    assertThat(cost(u32, (x, y) -> x.add(x).xor(y.sub(y)).shiftRight(3).mul(4).not())).isZero();
    assertThat(cost(u32, (x, y) -> x.add(y).or(y.add(x)))).isEqualTo(63);
    assertThat(cost(u32, (x, y) -> x.mul(y).cast(IntType.unsigned(1)))).isEqualTo(1);
  }

  @Test
  void digitsAreBootstrappedOnlyWhenTheyAreNeeded() {
    try (ClientKey own = ClientKey.generate(Parameters.named("lut4"));
        ServerKey server = own.newServerKey()) {
      Evaluator lut4 = Evaluator.of(server);
      assertThat(
              Stream.<BinaryOperator<IntWire>>of(
                      IntWire::add,
                      (x, y) -> x.add(y).sub(x),
                      (x, y) -> x.add(y).add(x),
                      (x, y) -> x.gt(y).toInt())
                  .map(operation -> lut4.plan(circuit(U8, operation), 1).bootstraps()))
          .containsExactly(7L, 0L, 7L, 4L);
      assertThat(own.decrypt(lut4.mul(own.encrypt(I8, -11), own.encrypt(U8, 20))))
          .containsExactly(-220);
    }
  }

  @Test
  void sumsShareDigitsAndDropPlacesThatNothingReads() {
    IntType i4 = IntType.signed(4);
    Function<UnaryOperator<IntWire>, Long> cost =
        sum -> fhe.plan(circuit(i4, (x, y) -> sum.apply(x)), 10_000).bootstraps();
    long plain = cost.apply(IntWire::sum);
    assertThat(cost.apply(x -> x.cast(IntType.signed(32)).sum())).isLessThan(plain * 13 / 10);
    assertThat(cost.apply(x -> x.sum().add(x.and(3).sum()))).isLessThan(plain * 11 / 10);
    assertThat(cost.apply(x -> x.sum().bit(0).toInt())).isLessThan(plain * 6 / 10);
  }

  /** Under a tight bound, a pair of equal terms must be parted though a third is louder. */
  @Test
  void equalClearValuesInOneLookupAreRefreshed() {
    try (ClientKey own =
            ClientKey.generate(
                Toy.RGSW_DIGITS.toBuilder().inputWeight(25).build().allowInsecure());
        ServerKey server = own.newServerKey()) {
      Evaluator digits = Evaluator.of(server);
      IntType u4 = IntType.unsigned(4);
      Circuit.Builder c = Circuit.builder();
      IntWire query = c.input("query", u4);
      IntWire index = c.constant(u4, 0);
      Map<String, Encrypted> inputs = new HashMap<>(Map.of("query", own.encrypt(u4, 6)));
      long[] features = {9, 9, 2, 13};
      for (int i = 0; i < 4; i++) {
        inputs.put("f" + i, digits.clearInts(u4, features[i]));
        index = index.add(c.input("f" + i, u4).gt(query).toInt().cast(u4).shiftLeft(i));
      }
      Circuit tree = c.output("leaf", index.lookup(LookupTable.of(4, x -> x * x % 13))).build();
      assertThat(own.decrypt(digits.run(tree, inputs).ints("leaf"))).containsExactly(11 * 11 % 13);
      assertThat(
              digits
                  .plan(circuit(IntType.unsigned(32), (x, y) -> x.div(16).add(0)), 1)
                  .bootstraps())
          .isZero();
      assertThatThrownBy(() -> digits.plan(circuit(IntType.unsigned(4096), IntWire::mul), 1))
          .hasMessageContaining("too large");
    }
  }

  @Test
  void aMeanSkipsTheLeadingZerosOfItsSum() {

    Circuit mean = circuit(U8, (x, y) -> x.sum().div(y.bit(0).count()));
    assertThat(fhe.plan(mean, 2).bootstraps()).isLessThan(200);
    for (long flag : new long[] {0, 1}) {
      Results results =
          fhe.run(
              mean, Map.of("x", client.encrypt(U8, 45, 60), "y", client.encrypt(U8, flag, flag)));
      assertThat(client.decrypt(results.ints("out")))
          .containsExactly(flag == 0 ? (1L << 40) - 1 : 52);
    }
  }

  @Test
  void theWidestTypesWork() {
    IntType widest = IntType.unsigned(4096);
    BigInteger largest = BigInteger.ONE.shiftLeft(4096).subtract(BigInteger.ONE);
    EncryptedInts x = client.encrypt(widest, largest);
    assertThat(client.decryptBig(fhe.add(x, 2))).containsExactly(BigInteger.ONE);
    assertThat(client.decrypt(fhe.gt(x, -1))).containsExactly(true);
    assertThatThrownBy(() -> fhe.sum(x)).hasMessageContaining("4064");
    assertThatThrownBy(() -> fhe.add(x, client.encrypt(I8, 1)))
        .hasMessageContaining("cast one of them");
    assertThatThrownBy(() -> fhe.plan(circuit(widest, IntWire::mul), 1))
        .hasMessageContaining("too large");
  }

  @Test
  void anEncryptedQueryRunsOverClearData() {
    EncryptedInts prices = fhe.clearInts(U8, 10, 200, 35, 35, 35, 90);
    assertThat(client.decrypt(fhe.sum(fhe.mul(prices, 3)))).containsExactly(30 + 88 + 3 * 105 + 14);
    assertThat(fhe.bootstraps()).isZero();
    assertThat(client.decrypt(fhe.count(fhe.le(prices, client.encrypt(U8, 35)))))
        .containsExactly(4);
    assertThat(
            client.decrypt(
                fhe.gate(Gate.XOR, fhe.clearBits(true, false), client.encryptBits(true))))
        .containsExactly(false, true);
  }

  @Test
  void columnsOfEveryFormAreSlicedAndJoined() throws IOException {
    long[] many = LongStream.range(0, 5000).map(row -> row % 251).toArray();
    EncryptedInts joined =
        client
            .encrypt(U8, many)
            .slice(4090, 4100)
            .concat(
                client.newEncryptionKey().encrypt(U8, many).slice(254, 259),
                fhe.clearInts(U8, many).slice(7, 9),
                client.encrypt(U8, 1).slice(0, 0),
                fhe.add(client.encrypt(U8, 1, 2, 3), 1).slice(1, 3));
    EncryptedInts stored =
        EncryptedInts.readFrom(new ByteArrayInputStream(Toy.bytes(joined::writeTo)));
    assertThat(client.decrypt(fhe.add(stored, 1).slice(8, 19)))
        .containsExactly(83, 84, 4, 5, 6, 7, 8, 8, 9, 4, 5);
    assertThat(
            client.decrypt(
                client.encryptBits(true, false).concat(client.encryptBits(true)).slice(1, 3)))
        .containsExactly(false, true);
    assertThat(
            client.decrypt(client.encryptDigits(1, 2).concat(client.encryptDigits(3)).slice(1, 3)))
        .containsExactly(2, 3);

    assertThatThrownBy(() -> joined.slice(3, 20)).hasMessageContaining("slice's end");
    assertThatThrownBy(() -> joined.concat(client.encrypt(I8, 1)))
        .hasMessageContaining("i8 but must be u8");
    assertThatThrownBy(() -> joined.concat(ClientKey.generate(Toy.SET).encrypt(U8, 1)))
        .hasMessageContaining("another client");
  }

  @Test
  void aCircuitSurvivesSerializationWithItsNames() throws Exception {
    Circuit.Builder c = Circuit.builder();
    String name = "größe, \"quoted\"\n\uD83D\uDE00";
    Circuit circuit = c.output(name, c.inputBit("on").select(c.input(name, U8).add(1), 0)).build();
    byte[] serialized = Toy.bytes(out -> new ObjectOutputStream(out).writeObject(circuit));
    Circuit read =
        (Circuit) new ObjectInputStream(new ByteArrayInputStream(serialized)).readObject();
    Results results =
        fhe.run(read, Map.of("on", client.encryptBits(true, false), name, client.encrypt(U8, 8)));
    assertThat(client.decrypt(results.ints(name))).containsExactly(9, 0);
  }

  @Test
  void anyAlteredWordOfAStoredCircuitIsRefusedOrStillSound() {
    byte[] stored =
        Toy.bytes(
            circuit(
                    IntType.signed(2),
                    (x, y) ->
                        x.lookup(LookupTable.of(x.type(), I8, v -> 9 * v)).max(y).add(3).sum())
                ::writeTo);
    int refused = 0;
    for (int at = 0; at < stored.length - 54; at++) {
      for (int value : new int[] {-1, 0, 3, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
        int position = at;
        try {
          assertThat(
                  fhe.plan(
                          Circuit.readFrom(
                              Toy.withPayload(stored, bytes -> bytes.putInt(position, value))),
                          5)
                      .bootstraps())
              .isNotNegative();
        } catch (IOException e) {
          assertThat(e).isInstanceOf(FormatException.class).hasMessageContaining("damaged");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(2 * stored.length);
  }

  @Test
  void mistakesInBuildingAreNamed() {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", U8);
    assertThatThrownBy(() -> c.input("x", I8)).hasMessageContaining("unlike the other inputs");
    assertThatThrownBy(() -> c.output("", x)).hasMessageContaining("name of an output");
    assertThatThrownBy(() -> x.add(Circuit.builder().input("x", U8)))
        .hasMessageContaining("another circuit");
    assertThatThrownBy(() -> x.shiftLeft(-1)).hasMessageContaining("distance");
    assertThatThrownBy(() -> x.lookup(LookupTable.of(4, v -> v)))
        .hasMessageContaining("within the table's input type");
    assertThatThrownBy(() -> LookupTable.of(I8, U8, v -> v)).hasMessageContaining("entry for -128");
  }

  @Test
  void thePlanKnowsTheSizeOfEachKindOfOutput() {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", IntType.unsigned(3));
    Circuit circuit =
        c.output("a", x.not()).output("b", x.add(3).shiftLeft(1)).output("c", x.sum()).build();
    Results results = fhe.run(circuit, Map.of("x", client.encrypt(x.type(), new long[300])));
    assertThat(
            results.names().stream()
                .mapToLong(name -> Toy.bytes(results.ints(name)::writeTo).length)
                .sum())
        .isEqualTo(fhe.plan(circuit, 300).outputBytes());
  }
}
