package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Random Bristol circuits against their evaluation in the clear. */
class RandomCircuitTest {
  private static final List<ClientKey> CLIENTS =
      Stream.of(Toy.SET, Toy.TIGHT, Toy.BATCH, Toy.THIRDS, Toy.NTRU, Toy.AMORTIZED)
          .map(ClientKey::generate)
          .toList();
  private static final List<ServerKey> SERVERS =
      CLIENTS.stream().map(ClientKey::newServerKey).toList();
  private static final int WIDTH = 3;
  private static final int ROWS = 6;

  /** A circuit with, for each wire, its value in every row as the bits of an int. */
  private static final class Generated {
    private final List<Integer> wires = new ArrayList<>();
    private final List<String> gates = new ArrayList<>();

    Generated(Random random, long[]... inputs) {
      for (long[] input : inputs) {
        for (int bit = 0; bit < WIDTH; bit++) {
          int rows = 0;
          for (int row = 0; row < ROWS; row++) {
            rows |= (int) (input[row % input.length] >> bit & 1) << row;
          }
          wires.add(rows);
        }
      }
      for (int count = 2 * WIDTH + random.nextInt(40); count > 0; count--) {
        addGate(random);
      }
    }

    private void addGate(Random random) {
      int[] in =
          random.ints(4, random.nextBoolean() ? 0 : wires.size() - 4, wires.size()).toArray();
      int a = wires.get(in[0]);
      int b = wires.get(in[1]);
      switch (random.nextInt(10)) {
        case 0 -> add("1 1 " + in[0], "INV", ~a);
        case 1 -> add("1 1 " + in[0], "EQW", a);
        case 2 -> add("1 1 " + in[0] % 2, "EQ", -(in[0] % 2));
        case 3, 4 -> add("2 1 " + in[0] + " " + in[1], "AND", a & b);
        case 5 ->
            add(
                "4 2 %d %d %d %d".formatted(in[0], in[1], in[2], in[3]),
                "MAND",
                a & wires.get(in[2]),
                b & wires.get(in[3]));
        default -> add("2 1 " + in[0] + " " + in[1], "XOR", a ^ b);
      }
    }

    private void add(String start, String type, int... results) {
      StringBuilder line = new StringBuilder(start);
      for (int result : results) {
        line.append(' ').append(wires.size());
        wires.add(result);
      }
      gates.add(line + " " + type);
    }

    String text() {
      return "%d %d\n2 3 3\n2 3 3\n\n%s\n"
          .formatted(gates.size(), wires.size(), String.join("\n", gates));
    }

    long[] output(int index) {
      long[] values = new long[ROWS];
      for (int bit = 0; bit < WIDTH; bit++) {
        for (int row = 0; row < ROWS; row++) {
          values[row] |= (wires.get(wires.size() - (2 - index) * WIDTH + bit) >> row & 1L) << bit;
        }
      }
      return values;
    }
  }

  @Property(tries = 400, seed = "2")
  void agreeWithTheClear(
      @ForAll long seed, @ForAll boolean broadcast, @ForAll @IntRange(max = 5) int set)
      throws IOException {
    Random random = new Random(seed);
    ClientKey client = CLIENTS.get(set);
    Evaluator fhe = Evaluator.of(SERVERS.get(set));
    long[] a = random.longs(broadcast ? 1 : ROWS, 0, 8).toArray();
    long[] b = random.longs(ROWS, 0, 8).toArray();
    Generated generated = new Generated(random, a, b);
    IntType type = IntType.unsigned(WIDTH);
    Results results =
        fhe.run(
            Toy.circuit(generated.text()),
            Map.of("in0", client.encrypt(type, a), "in1", client.encrypt(type, b)));
    assertThat(client.decrypt(results.ints("out0"))).isEqualTo(generated.output(0));
    assertThat(client.decrypt(results.ints("out1"))).isEqualTo(generated.output(1));

    // Outputs, with all their constants, copies and complements, are valid inputs.
    Generated next = new Generated(random, generated.output(0), generated.output(1));
    Results again =
        fhe.run(
            Toy.circuit(next.text()),
            Map.of("in0", results.ints("out0"), "in1", results.ints("out1")));
    assertThat(client.decrypt(again.ints("out0"))).isEqualTo(next.output(0));
    assertThat(client.decrypt(again.ints("out1"))).isEqualTo(next.output(1));
  }
}
