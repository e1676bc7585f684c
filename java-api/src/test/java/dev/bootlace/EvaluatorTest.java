package dev.bootlace;

import static dev.bootlace.Toy.CLIENT;
import static dev.bootlace.Toy.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EvaluatorTest {
  private final Evaluator fhe = Evaluator.of(SERVER);

  static boolean truth(Gate gate, boolean a, boolean b, boolean c) {
    return switch (gate) {
      case AND -> a && b;
      case OR -> a || b;
      case XOR -> a ^ b;
      case NAND -> !(a && b);
      case NOR -> !(a || b);
      case XNOR -> a == b;
      case NOT -> !a;
      case MUX -> a ? b : c;
      case MAJORITY -> a ? b || c : b && c;
      case XOR3 -> a ^ b ^ c;
    };
  }

  private static boolean[] column(int bit) {
    boolean[] values = new boolean[8];
    for (int row = 0; row < 8; row++) {
      values[row] = (row >> bit & 1) == 1;
    }
    return values;
  }

  @ParameterizedTest
  @EnumSource
  void gatesFollowTheirTruthTablesOnAnyChoiceOfInputs(Gate gate) {
    for (int choice = 0; choice < 27; choice++) {
      int[] bits = {choice % 3, choice / 3 % 3, choice / 9};
      List<EncryptedBits> columns =
          IntStream.range(0, 3).mapToObj(bit -> CLIENT.encryptBits(column(bit))).toList();
      EncryptedBits[] inputs =
          Arrays.stream(bits, 0, gate.arity()).mapToObj(columns::get).toArray(EncryptedBits[]::new);
      boolean[] got = CLIENT.decrypt(fhe.gate(gate, inputs));
      for (int row = 0; row < 8; row++) {
        assertThat(got[row])
            .isEqualTo(
                truth(gate, column(bits[0])[row], column(bits[1])[row], column(bits[2])[row]));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"NOT, 0", "NAND, 8", "XOR3, 8", "MAJORITY, 8", "MUX, 16"})
  void gatesCostWhatTheyState(Gate gate, int bootstraps) {
    fhe.gate(
        gate,
        IntStream.range(0, gate.arity())
            .mapToObj(bit -> CLIENT.encryptBits(column(bit)))
            .toArray(EncryptedBits[]::new));
    assertThat(fhe.bootstraps()).isEqualTo(bootstraps);
  }

  @Test
  void everyTwoBitTableIsAppliedAndChains() {
    int[] digits = {0, 1, 2, 3};
    EncryptedDigits permuted =
        fhe.lookup(LookupTable.of(2, x -> 3 - x), CLIENT.encryptDigits(digits));
    for (int code = 0; code < 256; code++) {
      int entries = code;
      LookupTable table = LookupTable.of(2, x -> entries >> 2 * x & 3);
      assertThat(CLIENT.decrypt(fhe.lookup(table, permuted)))
          .isEqualTo(Arrays.stream(digits).map(x -> table.apply(3 - x)).toArray());
    }
  }

  @Test
  void tablesMustFitTheDigits() {
    assertThatThrownBy(() -> LookupTable.of(2, x -> x + 1))
        .hasMessageContaining("entry for 3 is 4");
    assertThatThrownBy(() -> fhe.lookup(LookupTable.of(1, x -> x), CLIENT.encryptDigits(3)))
        .hasMessageContaining("1 bits but must be 2");
  }

  @Test
  void oneRowBroadcastsAndOtherCountsMustAgree() {
    EncryptedBits one = CLIENT.encryptBits(true);
    EncryptedBits two = CLIENT.encryptBits(true, false);
    assertThat(CLIENT.decrypt(fhe.gate(Gate.XOR, one, two))).containsExactly(false, true);
    assertThat(fhe.gate(Gate.XOR, one, CLIENT.encryptBits()).rows()).isZero();
    assertThatThrownBy(() -> fhe.gate(Gate.MUX, two, one, CLIENT.encryptBits(new boolean[3])))
        .hasMessageContaining("input 0 has 2 rows and input 2 has 3");
    assertThatThrownBy(() -> fhe.gate(Gate.MUX, one, two))
        .hasMessageContaining("MUX takes 3 inputs");
  }

  @Test
  void gatesDoNotDependOnTheCallsBeforeThem() {
    Random random = new Random(3);
    List<List<EncryptedBits>> pools = new ArrayList<>();
    for (int rows : List.of(0, 2, 5)) {
      pools.add(
          List.of(
              CLIENT.encryptBits(true),
              CLIENT.encryptBits(Arrays.copyOf(column(0), rows)),
              CLIENT.encryptBits(Arrays.copyOf(column(1), rows)),
              fhe.clearBits(Arrays.copyOf(column(2), rows))));
    }
    for (int call = 0; call < 400; call++) {
      Gate gate = List.of(Gate.NAND, Gate.MUX).get(random.nextInt(2));
      List<EncryptedBits> pool = pools.get(random.nextInt(pools.size()));
      EncryptedBits[] inputs =
          random
              .ints(gate.arity(), 0, pool.size())
              .mapToObj(pool::get)
              .toArray(EncryptedBits[]::new);
      assertThat(fhe.gate(gate, inputs)).isEqualTo(Evaluator.of(SERVER).gate(gate, inputs));
    }
  }

  @Test
  void aGateWithoutABootstrapStillNoticesAnInterrupt() {
    EncryptedBits bit = CLIENT.encryptBits(true);
    fhe.gate(Gate.NOT, bit);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> fhe.gate(Gate.NOT, bit)).isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void resultsSpanTilesAndDoNotDependOnThreads() {
    int[] digits = new Random(2).ints(4500, 0, 4).toArray();
    EncryptedDigits input = CLIENT.encryptDigits(digits);
    LookupTable table = LookupTable.of(2, x -> x ^ 1);
    EncryptedDigits result = Evaluator.builder(SERVER).threads(1).build().lookup(table, input);
    assertThat(CLIENT.decrypt(result)).isEqualTo(Arrays.stream(digits).map(table::apply).toArray());
    assertThat(
            Toy.bytes(Evaluator.builder(SERVER).threads(5).build().lookup(table, input)::writeTo))
        .isEqualTo(Toy.bytes(result::writeTo));
  }

  @Test
  void progressRisesToItsTotalOnTheCallingThread() {
    List<Long> reports = new ArrayList<>();
    Thread caller = Thread.currentThread();
    ProgressListener listener =
        (done, total) -> {
          assertThat(total).isEqualTo(1000);
          assertThat(Thread.currentThread()).isSameAs(caller);
          reports.add(done);
        };
    Evaluator.builder(SERVER)
        .threads(2)
        .progress(listener)
        .build()
        .lookup(LookupTable.of(2, x -> x), CLIENT.encryptDigits(new int[1000]));
    assertThat(reports).hasSizeGreaterThan(2).isSorted().endsWith(1000L);
  }

  @Test
  void aRunThatCannotFitTheHeapIsRefusedBeforeItStarts() throws IOException {
    StringBuilder copies = new StringBuilder("4097 4099\n2 1 1\n1 4096\n2 1 0 1 2 AND\n");
    IntStream.rangeClosed(3, 4098).forEach(wire -> copies.append("1 1 2 " + wire + " INV\n"));
    Circuit circuit = Toy.circuit(copies.toString());
    int rows = (int) (Runtime.getRuntime().maxMemory() / 4096 / 1000);
    assertThatThrownBy(
            () ->
                fhe.run(
                    circuit,
                    Map.of(
                        "in0",
                        CLIENT.encryptBits(new boolean[rows]),
                        "in1",
                        CLIENT.encryptBits(true))))
        .isInstanceOf(BootlaceException.class)
        .hasMessageContaining("-Xmx");
  }
}
