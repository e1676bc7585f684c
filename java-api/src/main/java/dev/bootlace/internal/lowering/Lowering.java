package dev.bootlace.internal.lowering;

import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.expression.Op;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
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
  private final Expression expression;
  private final Arithmetic<W> math;
  private final Division<W> division;
  private final RowSums<W> sums;
  private final EngineProfile profile;
  private final Map<Integer, W> words = new HashMap<>();

  /** For each node, the most sums in a row that it waits for. */
  private final int[] stages;

  private Lowering(
      Expression expression, Arithmetic<W> math, EngineProfile profile, int rows, boolean byDigit) {
    this.expression = expression;
    this.math = math;
    this.profile = profile;
    division = new Division<>(math);
    sums = new RowSums<>(math, profile, rows, inputWires(expression, profile), byDigit);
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
    int[] needed = neededBits(expression);
    for (boolean byDigit = false; ; byDigit = true) {
      long wires = inputWires(expression, profile);
      for (int index = 0; index < needed.length; index++) {
        Node node = expression.nodes().get(index);
        wires +=
            node.op() == Op.SUM && needed[index] > 0
                ? RowSums.mostWires(node.type(), profile, byDigit)
                : 0;
      }
      Program.requireSize(wires);
      Arithmetic<?> math = arithmetic((int) wires, profile);
      Lowering<?> lowering = new Lowering<>(expression, math, profile, rows, byDigit);
      BitSet varyingWires = lowering.lowerAll(needed, varying);
      if (byDigit || !lowering.sums.overlap()) {
        return lowering.finish(varyingWires);
      }
    }
  }

  /** Returns the program with which a set adds up digits of one place. */
  public static Compressor compressor(EngineProfile profile) {
    return arithmetic(0, profile).compressor();
  }

  private static Arithmetic<?> arithmetic(int inputWires, EngineProfile profile) {
    return profile.radixBits() == 1
        ? new GateArithmetic(inputWires, profile)
        : new DigitArithmetic(inputWires, profile);
  }

  private static int inputWires(Expression expression, EngineProfile profile) {
    long wires =
        expression.inputs().values().stream()
            .mapToLong(node -> profile.columnsOf(expression.nodes().get(node).type()))
            .sum();
    Program.requireSize(wires);
    return (int) wires;
  }

  /** Returns, for each node, how many of its low bits can reach an output. */
  private static int[] neededBits(Expression expression) {
    List<Node> nodes = expression.nodes();
    int[] needed = new int[nodes.size()];
    expression.outputs().values().forEach(index -> needed[index] = nodes.get(index).type().width());
    for (int index = needed.length - 1; index >= 0; index--) {
      Node node = nodes.get(index);
      int wanted =
          switch (node.op()) {
            case ADD, SUB, MUL, AND, OR, XOR, SELECT, SUM -> needed[index];
            case FIELD -> Math.max(1, needed[index] + node.argument().intValue());
            default -> IntType.MAX_WIDTH;
          };
      for (int operand : needed[index] == 0 ? List.<Integer>of() : node.operands()) {
        needed[operand] =
            Math.max(needed[operand], Math.min(wanted, nodes.get(operand).type().width()));
      }
    }
    return needed;
  }

  /** Returns the input wires that have a value for each row. */
  private BitSet lowerAll(int[] needed, IntPredicate varying) {
    BitSet varyingWires = new BitSet();
    int next = 0;
    for (int index : expression.inputs().values()) {
      Node input = expression.nodes().get(index);
      int[] wires = IntStream.range(next, next + profile.columnsOf(input.type())).toArray();
      boolean own = varying.test(input.argument().intValue());
      varyingWires.set(next, next + wires.length, own);
      next += wires.length;
      words.put(index, math.stored(wires, input.type().width(), own));
    }
    IntStream.range(0, needed.length)
        .filter(index -> needed[index] > 0)
        .forEach(index -> lower(index, needed[index]));
    return varyingWires;
  }

  private RunPlan finish(BitSet varyingWires) {
    return sums.finish(
        expression.outputs().values().stream().map(this::word).toList(), varyingWires);
  }

  private void lower(int index, int needed) {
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
          case SUM -> sum(in.get(0), from, width, needed, stage);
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

  private W sum(W x, IntType type, int width, int needed, int stage) {
    if (sums.rows() == 1) {
      return math.field(x, 0, width, type.isSigned());
    }
    W total = sums.of(math.field(biased(x, type), 0, width, false), width, needed, stage);
    return math.subtract(
        total, math.constant(bias(type).multiply(BigInteger.valueOf(sums.rows())), width));
  }
}
