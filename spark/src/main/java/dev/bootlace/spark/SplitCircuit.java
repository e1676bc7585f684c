package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.Circuit;
import dev.bootlace.IntType;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.expression.Op;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A circuit of totals, cut at its sums. The part before them runs on each batch and gives unsigned
 * terms. The part after them runs once for each group.
 */
final class SplitCircuit {
  private final Circuit circuit;
  private final Expression whole;
  private final List<Integer> sums;

  SplitCircuit(Circuit circuit) {
    this.circuit = circuit;
    whole = CoreAccess.get().expressionOf(circuit);
    sums = Circuits.needed(whole, Op.SUM);
    Checks.require(!whole.outputs().isEmpty(), "the circuit's count of outputs", 0, "at least 1");
    whole
        .outputs()
        .forEach(
            (name, node) -> {
              if (!whole.totals().get(node)) {
                throw new IllegalArgumentException(
                    "output %s is not a total, which aggregate needs; use evaluate for it"
                        .formatted(quote(name)));
              }
            });
    BitSet beforeSums = Circuits.reached(whole, sums.stream().map(this::operand).toList());
    if (sums.stream().anyMatch(beforeSums::get)) {
      throw new IllegalArgumentException(
          "a sum depends on another sum, which takes two passes over the rows; use two circuits");
    }
  }

  int sums() {
    return sums.size();
  }

  IntType termType(int sum) {
    return whole.nodes().get(operand(sums.get(sum))).type();
  }

  IntType sumType(int sum) {
    return whole.nodes().get(sums.get(sum)).type();
  }

  /** Returns what is added to each term to make it unsigned. */
  BigInteger bias(int sum) {
    IntType type = termType(sum);
    return type.isSigned() ? BigInteger.ONE.shiftLeft(type.width() - 1) : BigInteger.ZERO;
  }

  /**
   * Returns the type that holds the sum of so many terms. One bit would not be stored as digits.
   */
  IntType wordType(int sum, long terms) {
    BigInteger largest = BigInteger.ONE.shiftLeft(termType(sum).width()).subtract(BigInteger.ONE);
    return IntType.unsigned(Math.max(2, largest.multiply(BigInteger.valueOf(terms)).bitLength()));
  }

  List<BitSet> sumsOfOutputs() {
    return Circuits.sources(circuit, Op.SUM);
  }

  /** Returns the part with an output for each sum: its term. */
  Circuit terms() {
    Expression.Builder part = new Expression.Builder();
    Map<Integer, Integer> copies = new HashMap<>();
    circuit
        .inputs()
        .forEach((name, type) -> copies.put(whole.inputs().get(name), part.input(name, type)));
    for (int sum = 0; sum < sums(); sum++) {
      int term = copy(operand(sums.get(sum)), part, copies);
      IntType type = termType(sum);
      if (type.isSigned()) {
        term = part.add(Node.of(Op.XOR, type, term, part.add(Node.constant(type, bias(sum)))));
        term = part.add(Node.field(IntType.unsigned(type.width()), term, 0));
      }
      part.output(String.valueOf(sum), part.add(Node.field(wordType(sum, 1), term, 0)));
    }
    return CoreAccess.get().circuitOf(part.build());
  }

  /**
   * Returns the part with the circuit's outputs. For each sum, its inputs are the two words of the
   * carry-save form and the sum of the biases.
   */
  Circuit outputs(List<IntType> wordTypes) {
    Expression.Builder part = new Expression.Builder();
    Map<Integer, Integer> copies = new HashMap<>();
    for (int sum = 0; sum < sums(); sum++) {
      IntType word = wordTypes.get(sum);
      int both =
          part.add(
              Node.of(
                  Op.ADD, word, part.input("first" + sum, word), part.input("second" + sum, word)));
      int total = part.add(Node.field(sumType(sum), both, 0));
      int biases = part.input("biases" + sum, sumType(sum));
      boolean biased = termType(sum).isSigned();
      copies.put(
          sums.get(sum), biased ? part.add(Node.of(Op.SUB, sumType(sum), total, biases)) : total);
    }
    whole.outputs().forEach((name, node) -> part.output(name, copy(node, part, copies)));
    return CoreAccess.get().circuitOf(part.build());
  }

  private int operand(int sumNode) {
    return whole.nodes().get(sumNode).operands().get(0);
  }

  /** Copies a node with all that it needs, down to those that have a copy already. */
  private int copy(int root, Expression.Builder part, Map<Integer, Integer> copies) {
    BitSet missing = new BitSet();
    missing.set(root);
    for (int index = root; index >= 0; index = missing.previousSetBit(index - 1)) {
      if (copies.containsKey(index)) {
        missing.clear(index);
      } else {
        whole.nodes().get(index).operands().forEach(missing::set);
      }
    }
    for (int index : missing.stream().toArray()) {
      Node node = whole.nodes().get(index);
      BigInteger argument =
          node.op() == Op.LOOKUP
              ? BigInteger.valueOf(part.table(whole.tables().get(node.argument().intValue())))
              : node.argument();
      List<Integer> operands = node.operands().stream().map(copies::get).toList();
      copies.put(index, part.add(new Node(node.op(), node.type(), operands, argument)));
    }
    return Objects.requireNonNull(copies.get(root));
  }
}
