package dev.bootlace;

import static dev.bootlace.Toy.CLIENT;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CircuitTest {
  private static final String HALF_ADDER = "2 4\n2 1 1\n1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n";

  private final Evaluator fhe = Evaluator.of(Toy.SERVER);

  static Stream<byte[]> savedForms() {
    return Stream.concat(
        Stream.of(
                HALF_ADDER,
                HALF_ADDER.strip(),
                HALF_ADDER.replace("\n", "\r\n"),
                HALF_ADDER.replace("\n", "\r"),
                "\uFEFF\n\n" + HALF_ADDER.replace("\n", " \t\n\n  "),
                HALF_ADDER.replace(" ", "\u00A0\t"),
                HALF_ADDER.replace("XOR", "xor"),
                HALF_ADDER.replace("2 1 1\n1 2\n", "1 1 2\n"))
            .map(text -> text.getBytes(UTF_8)),
        Stream.of(("\uFEFF" + HALF_ADDER).getBytes(UTF_16LE)));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void bothFormatsReadHoweverTheyAreSaved(byte[] text) throws IOException {
    Results results =
        fhe.run(
            Toy.circuit(text),
            Map.of(
                "in0",
                CLIENT.encryptBits(false, true, true),
                "in1",
                CLIENT.encrypt(IntType.unsigned(1), 0, 0, 1)));
    assertThat(CLIENT.decrypt(results.ints("out0"))).containsExactly(0, 1, 2);
  }

  @Test
  void theOlderFormatMayHaveOneInput() throws IOException {
    Circuit circuit = Toy.circuit("1 3\n2 0 1\n\n2 1 0 1 2 AND\n");
    assertThat(circuit.inputs()).containsExactly(Map.entry("in0", IntType.unsigned(2)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                          | line 1: the file is empty
          2                                           | line 1: expected two numbers
          1 99999999999999999999999                   | line 1: the wire count
          1 2147483647                                | from 1 to 4194304
          -1 3                                        | line 1: the gate count
          1 3                                         | line 1: expected the count of inputs
          1 3;3 1 1;1 1;2 1 0 1 2 AND                 | line 2: expected the count of inputs
          1 3;2 1 1;2 1;2 1 0 1 2 AND                 | line 3: expected the count of outputs
          1 3;2 2 2;1 1;2 1 0 1 2 AND                 | line 2: the inputs have 4 wires
          1 3;2 1 1;1 0;2 1 0 1 2 AND                 | line 3: an output has 0 wires
          1 9000;1 5000;1 1;2 1 0 1 8999 AND          | line 2: an input has 5000 wires
          1 3;2 1 1;1 1;;2 1 0 1 2 NAND               | line 5: unknown gate "NAND"
          1 3;2 1 1;1 1;2 1 0 1 2                     | line 4: expected a gate
          1 3;2 1 1;1 1;2 1 0 2 AND                   | line 4: expected 3 wires
          1 3;2 1 1;1 1;1 1 0 2 XOR                   | line 4: XOR cannot have 1 inputs
          1 3;2 1 1;1 1;3 1 0 1 1 2 MAND              | line 4: MAND cannot have 3 inputs
          1 3;2 1 1;1 1;2 1 0 3 2 AND                 | line 4: a wire number is "3"
          1 3;2 1 1;1 1;2 1 0 x 2 AND                 | line 4: a wire number is "x"
          1 3;2 1 1;1 1;2 1 0 2 2 AND                 | line 4: wire 2 is read before
          1 3;2 1 1;1 1;2 1 0 1 1 AND                 | line 4: wire 1 is an input or is already
          1 3;2 1 1;1 1;1 1 2 2 EQ                    | line 4: EQ's constant
          1 4;2 1 1;1 1;2 1 0 1 2 AND                 | line 3: output wire 3 is never written
          2 3;2 1 1;1 1;2 1 0 1 2 AND                 | line 1: the header declares 2 gates
          1 4;2 1 1;1 1;2 1 0 1 2 AND;2 1 0 1 3 XOR   | line 5: more gates
          """)
  void malformedCircuitsNameTheLine(String lines, String message) {
    assertThatThrownBy(() -> Toy.circuit(lines.replace(';', '\n')))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining(message);
  }

  @Test
  void inputsMustMatchByNameAndType() throws IOException {
    Circuit circuit = Toy.circuit(HALF_ADDER);
    EncryptedBits bit = CLIENT.encryptBits(true);
    assertThatThrownBy(() -> fhe.run(circuit, Map.of("in0", bit)))
        .hasMessageContaining("in1 (u1) is missing");
    assertThatThrownBy(() -> fhe.run(circuit, Map.of("x", bit)))
        .hasMessageContaining("no input \"x\"");
    for (Encrypted wrong :
        List.of(
            CLIENT.encrypt(IntType.unsigned(2), 1),
            CLIENT.encrypt(IntType.signed(1), 0),
            CLIENT.encryptDigits(1))) {
      assertThatThrownBy(() -> fhe.run(circuit, Map.of("in0", bit, "in1", wrong)))
          .hasMessageContainingAll("type of input in1", "must be u1");
    }
    Results results = fhe.run(circuit, Map.of("in0", bit, "in1", bit));
    assertThatThrownBy(() -> results.bits("out0")).hasMessageContaining("one bit");
    assertThatThrownBy(() -> results.ints("sum")).hasMessageContaining("only [out0]");
  }

  @Test
  void deadRepeatedAndChainedGatesCostNothingMoreAndThePlanIsExact() throws IOException {
    Circuit circuit =
        Toy.circuit(
            """
            6 9
            1 3
            1 2
            2 1 1 2 3 AND
            2 1 0 1 4 XOR
            2 1 0 1 5 AND
            2 1 1 0 6 AND
            2 1 5 6 7 AND
            2 1 4 2 8 XOR
            """);
    Plan plan = fhe.plan(circuit, 300);
    Results results =
        fhe.run(circuit, Map.of("in0", CLIENT.encrypt(IntType.unsigned(3), new long[300])));
    assertThat(fhe.bootstraps()).isEqualTo(plan.bootstraps()).isEqualTo(600);
    assertThat(plan.outputBytes()).isEqualTo(Toy.bytes(results.ints("out0")::writeTo).length);
    assertThat(plan.log2Failure())
        .isCloseTo(Toy.SET.log2Failure() + Math.log(600) / Math.log(2), within(1e-9));
  }

  @Test
  void gatesOnBroadcastInputsAloneRunOnce() throws IOException {
    Circuit circuit = Toy.circuit("2 5\n2 2 1\n1 1\n2 1 0 1 3 AND\n2 1 3 2 4 AND\n");
    Results results =
        fhe.run(
            circuit,
            Map.of(
                "in0",
                CLIENT.encrypt(IntType.unsigned(2), 3),
                "in1",
                CLIENT.encryptBits(true, false, true)));
    assertThat(CLIENT.decrypt(results.bits("out0"))).containsExactly(true, false, true);
    assertThat(fhe.bootstraps()).isEqualTo(1 + 3);
  }

  @Test
  void aDeepCircuitHoldsOnlyItsLiveWires() throws IOException {
    int depth = 20_000;
    StringBuilder text = new StringBuilder(depth + " " + (depth + 2) + "\n1 2\n1 1\n");
    for (int gate = 0; gate < depth; gate++) {
      text.append("2 1 %d %d %d AND\n".formatted(gate, gate + 1, gate + 2));
    }
    Circuit circuit = Toy.circuit(text.toString());
    // The steps themselves take heap. A sample of each wire would take 1 KB more.
    assertThat(fhe.plan(circuit, 1).heapBytes()).isLessThan(256L * depth);
    Results results = fhe.run(circuit, Map.of("in0", CLIENT.encrypt(IntType.unsigned(2), 3)));
    assertThat(CLIENT.decrypt(results.bits("out0"))).containsExactly(true);
  }
}
