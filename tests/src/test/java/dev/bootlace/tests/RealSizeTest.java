package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bootlace.BlindRotation;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.NoiseMeasurement;
import dev.bootlace.ParameterSearch;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The named sets, under real keys. */
class RealSizeTest {
  private static final ClientKey CLIENT = ClientKey.generate(Parameters.named("gates"));
  private static final ServerKey SERVER = CLIENT.newServerKey();
  private static final Path BRISTOL = Outcome.ROOT.resolve("../shared/data/bristol");
  private static final BigInteger WORD = BigInteger.ONE.shiftLeft(64);

  private final Evaluator fhe = Evaluator.of(SERVER);

  private BigInteger[] run(String name, BigInteger[]... inputs) throws IOException {
    Path file = BRISTOL.resolve(name + ".txt");
    assumeTrue(Files.exists(file), "the public Bristol circuits are not beside this checkout");
    Circuit circuit = Circuit.readBristol(file);
    Map<String, Encrypted> columns = new HashMap<>();
    circuit
        .inputs()
        .forEach((input, type) -> columns.put(input, CLIENT.encrypt(type, inputs[columns.size()])));
    return CLIENT.decryptBig(fhe.run(circuit, columns).ints("out0"));
  }

  private static BigInteger[] hex(String... values) {
    return Arrays.stream(values).map(value -> new BigInteger(value, 16)).toArray(BigInteger[]::new);
  }

  static Stream<Arguments> wordCircuits() {
    return Stream.of(
        wordCircuit("adder64", 3, BigInteger::add),
        wordCircuit("sub64", 3, BigInteger::subtract),
        wordCircuit("neg64", 3, (a, b) -> a.negate()),
        wordCircuit("zero_equal", 3, (a, b) -> BigInteger.valueOf(1 - a.signum())),
        wordCircuit("mult64", 1, BigInteger::multiply));
  }

  private static Arguments wordCircuit(String name, int rows, BinaryOperator<BigInteger> meaning) {
    return Arguments.of(name, rows, meaning);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("wordCircuits")
  void publicCircuitsGiveRightAnswers(String name, int rows, BinaryOperator<BigInteger> meaning)
      throws IOException {
    BigInteger[] a = Arrays.copyOf(hex("9e3779b97f4a7c15", "ffffffffffffffff", "0"), rows);
    BigInteger[] b = Arrays.copyOf(hex("c2b2ae3d27d4eb4f", "1", "8000000000000000"), rows);
    assertThat(run(name, a, b))
        .isEqualTo(
            IntStream.range(0, rows)
                .mapToObj(row -> meaning.apply(a[row], b[row]).mod(WORD))
                .toArray());
  }

  @Test
  @Tag("slow")
  void aesGivesTheVectorOfFips197() throws IOException {
    assertThat(
            run(
                "aes_128",
                hex("000102030405060708090a0b0c0d0e0f"),
                hex("00112233445566778899aabbccddeeff")))
        .isEqualTo(hex("69c4e0d86a7b0430d8cdb78070b4c55a"));
  }

  @ParameterizedTest
  @ValueSource(ints = 300)
  void aChainOfDependentGatesStaysRight(int length) {
    Random random = new Random(7);
    boolean[] clear = {true, false, true};
    List<EncryptedBits> last =
        new ArrayList<>(
            List.of(CLIENT.encryptBits(true), CLIENT.encryptBits(false), CLIENT.encryptBits(true)));
    Gate[] gates = {Gate.NAND, Gate.XNOR, Gate.MAJORITY, Gate.XOR3, Gate.NOR, Gate.MUX};
    int ones = 0;
    for (int step = 0; step < length; step++) {
      Gate gate = gates[random.nextInt(gates.length)];
      boolean value =
          switch (gate) {
            case NAND -> !(clear[0] && clear[1]);
            case NOR -> !(clear[0] || clear[1]);
            case XNOR -> clear[0] == clear[1];
            case XOR3 -> clear[0] ^ clear[1] ^ clear[2];
            case MUX -> clear[0] ? clear[1] : clear[2];
            default -> clear[0] ? clear[1] || clear[2] : clear[1] && clear[2];
          };
      last.add(0, fhe.gate(gate, last.subList(0, gate.arity()).toArray(EncryptedBits[]::new)));
      last.remove(3);
      clear = new boolean[] {value, clear[0], clear[1]};
      assertThat(CLIENT.decrypt(last.get(0))).as("step %d", step).containsExactly(value);
      ones += value ? 1 : 0;
    }
    assertThat(ones).isBetween(length / 4, 3 * length / 4);
    assertThat(fhe.bootstraps()).isGreaterThanOrEqualTo(length);
  }

  @Test
  @Tag("slow")
  void aChainOfTenThousandGatesStaysRight() {
    aChainOfDependentGatesStaysRight(10_000);
  }

  static Stream<Parameters> otherMethods() {
    return Stream.concat(
        Parameters.names().stream()
            .filter(name -> name.matches("ntru-gates|paper-lll24.*|paper-final-original"))
            .map(Parameters::named),
        Stream.of(ParameterSearch.forEngine("rgsw").blindRotation(BlindRotation.lmk(10)).find()));
  }

  @ParameterizedTest
  @MethodSource("otherMethods")
  void otherMethodsAddIntegers(Parameters set) {
    IntType type = IntType.unsigned(6);
    try (ClientKey client = ClientKey.generate(set.allowInsecure());
        ServerKey server = client.newServerKey()) {
      EncryptedInts right = client.newEncryptionKey().encrypt(type, 29, 1);
      assertThat(client.decrypt(Evaluator.of(server).add(client.encrypt(type, 22, 63), right)))
          .containsExactly(51, 0);
    }
  }

  @Test
  @Tag("slow")
  void apAddsIntegersAndMatchesItsModelAt128Bits() {
    Parameters set = ParameterSearch.forEngine("rgsw").blindRotation(BlindRotation.ap(6, 2)).find();
    otherMethodsAddIntegers(set);
    NoiseMeasurement noise = NoiseMeasurement.of(set, 2000);
    assertThat(noise.measuredStddev() / noise.predictedStddev()).isCloseTo(1, within(0.1));
  }

  @Test
  void randomFourBitTablesChainAndGatesWorkOnLut4() {
    Random random = new Random(8);
    try (ClientKey client = ClientKey.generate(Parameters.named("lut4"));
        ServerKey server = client.newServerKey()) {
      Evaluator lut4 = Evaluator.of(server);
      int[] clear = IntStream.range(0, 16).toArray();
      EncryptedDigits digits = client.encryptDigits(clear);
      for (int round = 0; round < 4; round++) {
        LookupTable table = LookupTable.of(4, x -> random.nextInt(16));
        digits = lut4.lookup(table, digits);
        clear = Arrays.stream(clear).map(table::apply).toArray();
        assertThat(client.decrypt(digits)).isEqualTo(clear);
      }
      EncryptedBits mux =
          lut4.gate(
              Gate.MUX,
              client.encryptBits(true, false),
              client.encryptBits(false),
              client.encryptBits(true));
      assertThat(client.decrypt(mux)).containsExactly(false, true);
    }
  }
}
