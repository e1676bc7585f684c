package dev.bootlace.spark;

import dev.bootlace.Circuit;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** What the outputs of a circuit depend on. */
final class Circuits {
  private Circuits() {}

  /** Returns the nodes that some roots depend on, themselves included. */
  static BitSet reached(Expression expression, Collection<Integer> roots) {
    BitSet reached = new BitSet();
    roots.forEach(reached::set);
    for (int node = reached.length() - 1; node >= 0; node = reached.previousSetBit(node - 1)) {
      expression.nodes().get(node).operands().forEach(reached::set);
    }
    return reached;
  }

  /** Returns the nodes of one kind that any output depends on, in order. */
  static List<Integer> needed(Expression expression, Op op) {
    return reached(expression, expression.outputs().values()).stream()
        .filter(node -> expression.nodes().get(node).op() == op)
        .boxed()
        .toList();
  }

  /** For each output, which of all the inputs, or of the needed sums, it depends on. */
  static List<BitSet> sources(Circuit circuit, Op op) {
    Expression expression = CoreAccess.get().expressionOf(circuit);
    List<Integer> candidates =
        op == Op.INPUT ? List.copyOf(expression.inputs().values()) : needed(expression, op);
    List<BitSet> sources = new ArrayList<>();
    for (int output : expression.outputs().values()) {
      BitSet reached = reached(expression, List.of(output));
      BitSet own = new BitSet();
      IntStream.range(0, candidates.size())
          .filter(index -> reached.get(candidates.get(index)))
          .forEach(own::set);
      sources.add(own);
    }
    return sources;
  }

  /** An output is null wherever one of its sources is. */
  static BitSet nullsOf(BitSet sources, List<BitSet> nullsOfSource) {
    BitSet nulls = new BitSet();
    sources.stream().forEach(source -> nulls.or(nullsOfSource.get(source)));
    return nulls;
  }
}
