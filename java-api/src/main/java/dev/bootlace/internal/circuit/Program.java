package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Encoding;
import java.util.List;

/**
 * Bootstraps of sums: what every computation is lowered to. The inputs are the first wires, and
 * each step adds one after all that it reads.
 *
 * @param encoding of every wire
 * @param inputs the count of input wires
 * @param steps in an order that can run
 * @param outputs each a constant, a wire or its complement, so none is noisier than its wire
 */
public record Program(Encoding encoding, int inputs, List<Step> steps, List<Sum> outputs) {
  /** The constant plus each wire times its factor. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  public record Sum(int[] wires, int[] factors, int constant) {
    static Sum of(int wire) {
      return new Sum(new int[] {wire}, new int[] {1}, 0);
    }

    boolean isBareWire() {
      return wires.length == 1 && factors[0] == 1 && constant == 0;
    }
  }

  /** One bootstrap for each row. */
  public record Step(Sum input, Table table) {}

  public static Program lookup(Encoding encoding, Table table) {
    return new Program(encoding, 1, List.of(new Step(Sum.of(0), table)), List.of(Sum.of(1)));
  }

  int wires() {
    return inputs + steps.size();
  }

  Step stepOf(int wire) {
    return steps.get(wire - inputs);
  }
}
