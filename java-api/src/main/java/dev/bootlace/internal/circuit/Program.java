package dev.bootlace.internal.circuit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Encoding;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Bootstraps of sums: what every computation is lowered to. The inputs are the first wires, and
 * each step adds one after all that it reads.
 *
 * @param inputs the count of input wires
 * @param steps in an order that can run
 * @param outputs each a constant, or that plus or minus a wire, so none is noisier than its wire
 */
public record Program(int inputs, List<Step> steps, List<Sum> outputs) {
  private static final int MAX_SIZE = 1 << 22;

  /** The constant plus each wire times its factor. */
  @SuppressWarnings("ArrayRecordComponent") // Compared by identity, and never changed.
  public record Sum(int[] wires, int[] factors, int constant) {
    static Sum of(int wire) {
      return new Sum(new int[] {wire}, new int[] {1}, 0);
    }
  }

  /**
   * One bootstrap for each row. Steps with the very same sum share what work they can.
   *
   * @param identity the table that refreshes a term of the sum
   */
  public record Step(Sum input, Table table, Table identity) {}

  /** Checks the count of inputs, or of steps, as a program grows. */
  public static void requireSize(long count) {
    Checks.throwIfInterrupted();
    if (count > MAX_SIZE) {
      throw new IllegalArgumentException(
          "the circuit is too large: it needs more than "
              + MAX_SIZE
              + " gates or lookups for each row; use narrower types");
    }
  }

  /** Maps one input through each table. */
  public static Program lookup(Encoding encoding, List<Table> tables) {
    Sum input = Sum.of(0);
    Table identity = Table.identity(encoding);
    return new Program(
        1,
        tables.stream().map(table -> new Step(input, table, identity)).toList(),
        IntStream.rangeClosed(1, tables.size()).mapToObj(Sum::of).toList());
  }

  int wires() {
    return inputs + steps.size();
  }

  Step stepOf(int wire) {
    return steps.get(wire - inputs);
  }
}
