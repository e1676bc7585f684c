package dev.bootlace.internal.expression;

import static dev.bootlace.internal.expression.Expression.BIT;

import dev.bootlace.IntType;
import dev.bootlace.internal.circuit.GateGraph;
import dev.bootlace.internal.circuit.Netlist;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Restates a Bristol circuit, whose gates are ANDs and XORs, as operations on one-bit values. */
public final class BristolExpression {
  private final Expression.Builder builder = new Expression.Builder();

  /** The expression's node for each of the graph's. */
  private final List<Integer> nodes = new ArrayList<>();

  private final int one = builder.add(Node.constant(BIT, BigInteger.ONE));

  private BristolExpression() {}

  public static Expression of(Netlist netlist) {
    return new BristolExpression().convert(netlist);
  }

  private Expression convert(Netlist netlist) {
    nodes.add(builder.add(Node.constant(BIT, BigInteger.ZERO)));
    for (int i = 0; i < netlist.inputWidths().size(); i++) {
      int width = netlist.inputWidths().get(i);
      int input = builder.input("in" + i, IntType.unsigned(width));
      for (int bit = 0; bit < width; bit++) {
        nodes.add(builder.add(Node.field(BIT, input, bit)));
      }
    }
    GateGraph graph = netlist.graph();
    while (nodes.size() < graph.nodes()) {
      GateGraph.Node gate = graph.gate(nodes.size());
      nodes.add(
          builder.add(
              Node.of(gate.isXor() ? Op.XOR : Op.AND, BIT, nodeOf(gate.b()), nodeOf(gate.c()))));
    }
    int first = 0;
    for (int i = 0; i < netlist.outputWidths().size(); i++) {
      int width = netlist.outputWidths().get(i);
      Integer[] bits =
          Arrays.stream(netlist.outputs(), first, first + width)
              .mapToObj(this::nodeOf)
              .toArray(Integer[]::new);
      builder.output("out" + i, builder.add(Node.of(Op.JOIN, IntType.unsigned(width), bits)));
      first += width;
    }
    return builder.build();
  }

  private int nodeOf(int literal) {
    int node = nodes.get(literal / 2);
    return literal % 2 == 0 ? node : builder.add(Node.of(Op.XOR, BIT, node, one));
  }
}
