package dev.bootlace.internal.lowering;

import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.circuit.Total;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.expression.Op;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Lowers the operations that a circuit's outputs need, for one run.
 *
 * @param <W> the arithmetic's word
 */
public final class Lowering<W> {
  /** A sum over rows, whose digits leave the program as outputs and come back as inputs. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Pending(int stage, int[] maxima, int[][] wires) {}

  private final Expression expression;
  private final Arithmetic<W> math;
  private final Division<W> division;
  private final EngineProfile profile;
  private final int rows;
  private final Compressor compressor;
  private final Map<Integer, W> words = new HashMap<>();

  /** For each node, the most sums in a row that it waits for. */
  private final int[] stages;

  private final BitSet varyingWires = new BitSet();
  private final List<Pending> sums = new ArrayList<>();
  private final List<W> summed = new ArrayList<>();
  private int nextWire;

  private Lowering(Expression expression, Arithmetic<W> math, EngineProfile profile, int rows) {
    this.expression = expression;
    this.math = math;
    this.profile = profile;
    this.rows = rows;
    division = new Division<>(math);
    compressor = math.compressor();
    stages = new int[expression.nodes().size()];
  }

  /**
   * The program's first wires are the stored digits of each input in turn, and its outputs are
   * those of each output.
   *
   * @param varying tells, by an input's index, whether it has a value for each row
   */
  public static RunPlan plan(
      Expression expression, EngineProfile profile, int rows, IntPredicate varying) {
    BitSet live = new BitSet();
    expression.outputs().values().forEach(live::set);
    long wires =
        expression.inputs().values().stream()
            .mapToLong(node -> profile.columnsOf(expression.nodes().get(node).type()))
            .sum();
    for (int index = live.length() - 1; index >= 0; index = live.previousSetBit(index - 1)) {
      Node node = expression.nodes().get(index);
      node.operands().forEach(live::set);
      wires += node.op() == Op.SUM ? 2L * profile.columnsOf(node.type()) : 0;
    }
    Program.requireSize(wires);
    Arithmetic<?> math =
        profile.radixBits() == 1
            ? new GateArithmetic((int) wires, profile)
            : new DigitArithmetic((int) wires, profile);
    return new Lowering<>(expression, math, profile, rows).lower(live, varying);
  }

  private RunPlan lower(BitSet live, IntPredicate varying) {
    for (int index : expression.inputs().values()) {
      Node input = expression.nodes().get(index);
      int[] wires = IntStream.range(nextWire, nextWire + profile.columnsOf(input.type())).toArray();
      boolean own = varying.test(input.argument().intValue());
      varyingWires.set(nextWire, nextWire + wires.length, own);
      nextWire += wires.length;
      words.put(index, math.stored(wires, input.type().width(), own));
    }
    live.stream().filter(index -> !words.containsKey(index)).forEach(this::lower);

    List<W> results = new ArrayList<>(summed);
    expression.outputs().values().forEach(index -> results.add(word(index)));
    Program program = math.finish(results);
    List<Total> totals = new ArrayList<>();
    int first = 0;
    for (Pending sum : sums) {
      totals.add(
          new Total(
              sum.stage(),
              program.outputs().subList(first, first + sum.maxima().length),
              sum.maxima(),
              sum.wires(),
              compressor));
      first += sum.maxima().length;
    }
    List<Program.Sum> outputs = program.outputs().subList(first, program.outputs().size());
    return new RunPlan(
        new Program(program.inputs(), program.steps(), outputs),
        totals,
        rows,
        varyingWires,
        profile);
  }

  private void lower(int index) {
    Checks.throwIfInterrupted();
    Node node = expression.nodes().get(index);
    int width = node.type().width();
    List<W> in = node.operands().stream().map(this::word).toList();
    IntType from =
        in.isEmpty() ? node.type() : expression.nodes().get(node.operands().get(0)).type();
    int stage = node.operands().stream().mapToInt(operand -> stages[operand]).max().orElse(0);
    stages[index] = node.op() == Op.SUM ? stage + 1 : stage;
    words.put(
        index,
        switch (node.op()) {
          case INPUT -> word(index);
          case CONSTANT -> math.constant(node.argument(), width);
          case FIELD -> math.field(in.get(0), node.argument().intValue(), width, from.isSigned());
          case JOIN -> math.join(in);
          case ADD -> math.add(in.get(0), in.get(1));
          case SUB -> math.subtract(in.get(0), in.get(1));
          case MUL -> math.multiply(in.get(0), in.get(1));
          case DIV -> division.of(in.get(0), in.get(1), from).quotient();
          case REM -> division.of(in.get(0), in.get(1), from).remainder();
          case AND, OR, XOR -> math.bitwise(node.op(), in.get(0), in.get(1));
          case GREATER -> math.greater(biased(in.get(0), from), biased(in.get(1), from));
          case EQUAL -> math.equal(in.get(0), in.get(1));
          case SELECT -> math.select(in.get(0), in.get(1), in.get(2));
          case LOOKUP ->
              math.lookup(
                  in.get(0), entries(expression.tables().get(node.argument().intValue())), width);
          case SUM -> sum(in.get(0), from, width, stage);
        });
  }

  private W word(int index) {
    return Objects.requireNonNull(words.get(index));
  }

  /** Returns what a type's least value is short of zero. */
  private static BigInteger bias(IntType type) {
    return type.isSigned() ? BigInteger.ONE.shiftLeft(type.width() - 1) : BigInteger.ZERO;
  }

  /** Adds the bias, which keeps the order and makes a value unsigned. */
  private W biased(W x, IntType type) {
    return type.isSigned() ? math.bitwise(Op.XOR, x, math.constant(bias(type), type.width())) : x;
  }

  private static long[] entries(LookupTable table) {
    long bias = bias(table.inputType()).longValue();
    return IntStream.range(0, 1 << table.bits())
        .mapToLong(bits -> table.applyAsLong((bits ^ bias) - bias))
        .toArray();
  }

  /**
   * Digits that are the same in all rows are multiplied by the row count, and the rest added up.
   */
  private W sum(W x, IntType type, int width, int stage) {
    BigInteger count = BigInteger.valueOf(rows);
    if (rows <= 1) {
      return rows == 0 ? math.constant(count, width) : math.field(x, 0, width, type.isSigned());
    }
    W wide = math.field(biased(x, type), 0, width, false);
    W total = math.multiply(math.fixedPart(wide), math.constant(count, width));
    int[] maxima = math.varyingMaxima(wide);
    BigInteger largest = BigInteger.ZERO;
    for (int i = 0; i < maxima.length; i++) {
      largest =
          largest.add(
              count.multiply(BigInteger.valueOf(maxima[i])).shiftLeft(i * math.radixBits()));
    }
    if (largest.signum() > 0) {
      total = math.add(total, math.field(addUp(wide, largest.bitLength(), stage), 0, width, false));
    }
    return math.subtract(total, math.constant(bias(type).multiply(count), width));
  }

  /** A total leaves up to two digits at each place, which make two words to add. */
  private W addUp(W wide, int width, int stage) {
    W digits = math.field(wide, 0, width, false);
    int[] maxima = math.varyingMaxima(digits);
    int[] left = Total.tally(maxima, rows, compressor, profile).left();
    int[][] wires = new int[2][maxima.length];
    for (int word = 0; word < 2; word++) {
      Arrays.fill(wires[word], Arithmetic.NO_WIRE);
      for (int i = 0; i < maxima.length; i++) {
        if (word < left[i]) {
          wires[word][i] = nextWire++;
        }
      }
    }
    sums.add(new Pending(stage, maxima, wires));
    summed.add(digits);
    return math.add(math.stored(wires[0], width, false), math.stored(wires[1], width, false));
  }
}
