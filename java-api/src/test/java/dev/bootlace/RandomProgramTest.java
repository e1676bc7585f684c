package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random integer programs against Java's arithmetic, on each engine and by each lowering. */
class RandomProgramTest {
  private static final List<ClientKey> CLIENTS =
      Stream.of(
              Toy.SET,
              Toy.BATCH,
              Toy.THIRDS,
              Toy.ADAPTIVE,
              Toy.RGSW_DIGITS,
              Toy.BATCH_DIGITS,
              Toy.NTRU)
          .map(ClientKey::generate)
          .toList();
  private static final List<ServerKey> SERVERS =
      CLIENTS.stream().map(ClientKey::newServerKey).toList();

  /** Runs some of the program's wires as outputs, and returns them as they were stored. */
  private static Map<RandomProgram.Value, EncryptedInts> check(
      Random random,
      RandomProgram program,
      Map<String, Encrypted> inputs,
      int set,
      boolean exactPlan)
      throws IOException {
    for (int count = 2 + random.nextInt(6); count > 0; count--) {
      program.grow();
    }
    List<RandomProgram.Value> outputs =
        program.values.stream()
            .filter(
                value ->
                    value == program.values.get(program.values.size() - 1)
                        || random.nextInt(3) == 0)
            .toList();
    IntStream.range(0, outputs.size())
        .forEach(i -> program.builder.output("out" + i, outputs.get(i).wire()));
    Circuit circuit =
        Circuit.readFrom(new ByteArrayInputStream(Toy.bytes(program.builder.build()::writeTo)));
    Evaluator fhe = Evaluator.of(SERVERS.get(set));
    Results results = fhe.run(circuit, inputs);
    if (exactPlan) {
      assertThat(fhe.bootstraps())
          .isEqualTo(fhe.plan(circuit, inputs.get("x").rows()).bootstraps());
    }
    Map<RandomProgram.Value, EncryptedInts> stored = new LinkedHashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      EncryptedInts output =
          EncryptedInts.readFrom(
              new ByteArrayInputStream(Toy.bytes(results.ints("out" + i)::writeTo)));
      assertThat(output.type()).isEqualTo(outputs.get(i).type());
      assertThat(CLIENTS.get(set).decryptBig(output))
          .containsExactlyElementsOf(outputs.get(i).rows());
      stored.put(outputs.get(i), output);
    }
    return stored;
  }

  private static void checkTwoPrograms(long seed, int set) throws IOException {
    Random random = new Random(seed);
    ClientKey client = CLIENTS.get(set);
    int rows = List.of(1, 2, 3, 7).get(random.nextInt(4));
    boolean mixed = random.nextBoolean();
    RandomProgram program = new RandomProgram(random, rows);
    Map<String, Encrypted> inputs = new HashMap<>();
    for (String name : List.of("x", "y", "z")) {
      IntType type = program.randomType();
      int own = mixed && name.equals("y") ? 1 : rows;
      BigInteger[] values =
          Stream.generate(() -> program.randomValue(type)).limit(own).toArray(BigInteger[]::new);
      program.input(name, type, List.of(values));
      inputs.put(
          name,
          switch (random.nextInt(mixed ? 3 : 2)) {
            case 0 -> client.encrypt(type, values);
            case 1 -> client.newEncryptionKey().encrypt(type, values);
            default -> Evaluator.of(SERVERS.get(set)).clearInts(type, values);
          });
    }
    Map<RandomProgram.Value, EncryptedInts> outputs = check(random, program, inputs, set, !mixed);

    RandomProgram next = new RandomProgram(random, rows);
    Map<String, Encrypted> again = new HashMap<>(Map.of("x", inputs.get("x")));
    next.input("x", program.values.get(0).type(), program.values.get(0).rows());
    outputs.forEach(
        (value, ciphertext) -> {
          next.input("in" + again.size(), value.type(), value.rows());
          again.put("in" + again.size(), ciphertext);
        });
    check(random, next, again, set, false);
  }

  @Property(tries = 150, seed = "41")
  void agreeWithJavaAndFeedTheNext(@ForAll long seed, @ForAll @IntRange(max = 6) int set)
      throws IOException {
    checkTwoPrograms(seed, set);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  @Tag("slow")
  void manyMoreDo(int set) throws IOException {
    for (long seed = 0; seed < 100; seed++) {
      checkTwoPrograms(1000 * set + seed, set);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4, 5, 6})
  void aValueAddedToItselfTwoHundredTimesIsRight(int set) {
    ClientKey client = CLIENTS.get(set);
    Evaluator fhe = Evaluator.of(SERVERS.get(set));
    IntType type = IntType.signed(10);
    EncryptedInts x = client.encrypt(type, 3, -1);
    Circuit.Builder c = Circuit.builder();
    IntWire wire = c.input("x", type);
    IntWire sum = wire;
    IntWire doubled = wire.cast(IntType.signed(210)).add(1);
    EncryptedInts stepwise = x;
    for (int i = 0; i < 200; i++) {
      sum = sum.add(wire);
      doubled = doubled.add(doubled);
      stepwise = fhe.add(stepwise, x);
    }
    Results results =
        fhe.run(c.output("sum", sum).output("doubled", doubled).build(), Map.of("x", x));
    assertThat(client.decrypt(results.ints("sum"))).containsExactly(603 - 1024, -201);
    assertThat(client.decryptBig(results.ints("doubled")))
        .containsExactly(BigInteger.ONE.shiftLeft(202), BigInteger.ZERO);
    assertThat(client.decrypt(stepwise)).containsExactly(603 - 1024, -201);
  }

  /** Past a batch, and past the rows that join a sum at once. */
  @ParameterizedTest
  @CsvSource({
    "0, 0", "0, 4200", "1, 0", "1, 1000", "2, 300", "3, 600", "4, 500", "5, 0", "5, 3000"
  })
  void sumsAreExactAndFeedLaterRows(int set, int rows) {
    ClientKey client = CLIENTS.get(set);
    Evaluator fhe = Evaluator.of(SERVERS.get(set));
    long[] values = new Random(rows).longs(rows, -2, 2).toArray();
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", IntType.signed(2));
    c.output("sum", x.sum())
        .output("negative", x.lt(0).count())
        .output("rows", c.constant(true).count());
    Circuit circuit = c.output("flipped", x.lt(0).xor(x.sum().bit(0))).build();
    Results results = fhe.run(circuit, Map.of("x", client.encrypt(x.type(), values)));

    long sum = LongStream.of(values).sum();
    assertThat(circuit.outputs())
        .containsEntry("sum", IntType.signed(34))
        .containsEntry("rows", IntType.unsigned(32));
    assertThat(client.decrypt(results.ints("sum"))).containsExactly(sum);
    assertThat(client.decrypt(results.ints("negative")))
        .containsExactly(LongStream.of(values).filter(v -> v < 0).count());
    assertThat(client.decrypt(results.ints("rows"))).containsExactly(rows);
    assertThat(client.decrypt(results.ints("flipped")))
        .isEqualTo(LongStream.of(values).map(v -> (v >>> 63) ^ (sum & 1)).toArray());
    assertThat(fhe.bootstraps()).isEqualTo(fhe.plan(circuit, rows).bootstraps());
  }
}
