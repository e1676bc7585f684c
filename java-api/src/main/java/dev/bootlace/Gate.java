package dev.bootlace;

import dev.bootlace.internal.circuit.GateGraph;

/** A Boolean function of bits. Each costs one bootstrap for each row, except where noted. */
public enum Gate {
  AND(2),
  OR(2),
  XOR(2),
  NAND(2),
  NOR(2),
  XNOR(2),
  /** Costs no bootstrap. */
  NOT(1),
  /** Of (select, ifTrue, ifFalse). Costs two bootstraps. */
  MUX(3),
  /** True where at least two of three are. */
  MAJORITY(3),
  /** True where one or three of three are. */
  XOR3(3);

  private final int arity;

  Gate(int arity) {
    this.arity = arity;
  }

  /** Returns how many inputs it takes. */
  public int arity() {
    return arity;
  }

  int addTo(GateGraph graph, int[] in) {
    return switch (this) {
      case AND -> graph.and(in[0], in[1]);
      case OR -> graph.or(in[0], in[1]);
      case XOR -> graph.xor(in[0], in[1]);
      case NAND -> GateGraph.not(graph.and(in[0], in[1]));
      case NOR -> GateGraph.not(graph.or(in[0], in[1]));
      case XNOR -> GateGraph.not(graph.xor(in[0], in[1]));
      case NOT -> GateGraph.not(in[0]);
      case MUX -> graph.mux(in[0], in[1], in[2]);
      case MAJORITY -> graph.majority(in[0], in[1], in[2]);
      case XOR3 -> graph.xor(graph.xor(in[0], in[1]), in[2]);
    };
  }
}
