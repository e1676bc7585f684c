package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Encoding;
import java.util.List;
import java.util.stream.IntStream;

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
  @SuppressWarnings("ArrayRecordComponent") // Compared by identity, and never changed.
  public record Sum(int[] wires, int[] factors, int constant) {
    static Sum of(int wire) {
      return new Sum(new int[] {wire}, new int[] {1}, 0);
    }
  }

  /** One bootstrap for each row. Steps with the very same sum share what work they can. */
  public record Step(Sum input, Table table) {}

  /** Maps one input through each table. */
  public static Program lookup(Encoding encoding, List<Table> tables) {
    Sum input = Sum.of(0);
    return new Program(
        encoding,
        1,
        tables.stream().map(table -> new Step(input, table)).toList(),
        IntStream.rangeClosed(1, tables.size()).mapToObj(Sum::of).toList());
  }

  int wires() {
    return inputs + steps.size();
  }

  Step stepOf(int wire) {
    return steps.get(wire - inputs);
  }
}
