package dev.bootlace.internal.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * A Boolean circuit of majorities and XORs, the two functions that one bootstrap computes. It folds
 * constants and shares equal gates as it grows.
 *
 * <p>A literal is twice a node's number, plus one for its complement, so NOT is free. Node 0 is
 * false, the inputs follow, and then the gates.
 */
public final class GateGraph {
  public static final int FALSE = 0;
  public static final int TRUE = 1;

  /**
   * The majority of three literals, or the XOR of three plain ones, in rising order. A gate of two
   * inputs has false as its first.
   */
  public record Node(int a, int b, int c, boolean isXor) {
    int[] literals() {
      return isXor && a == FALSE ? new int[] {b, c} : new int[] {a, b, c};
    }
  }

  private final int inputs;
  private final List<Node> gates = new ArrayList<>();
  private final Map<Node, Integer> known = new HashMap<>();

  public GateGraph(int inputs) {
    this.inputs = inputs;
  }

  public static int input(int index) {
    return 2 * (index + 1);
  }

  public static int not(int a) {
    return a ^ 1;
  }

  public int and(int a, int b) {
    return majority(a, b, FALSE);
  }

  public int or(int a, int b) {
    return majority(a, b, TRUE);
  }

  public int xor(int a, int b) {
    return xor(a, b, FALSE);
  }

  public int xor(int a, int b, int c) {
    int complement = (a ^ b ^ c) & 1;
    int low = Math.min(a, Math.min(b, c)) & ~1;
    int high = Math.max(a, Math.max(b, c)) & ~1;
    int middle = ((a ^ b ^ c) & ~1) ^ low ^ high;
    if (low == middle || middle == high) {
      return (low ^ middle ^ high) ^ complement;
    }
    return literalOf(new Node(low, middle, high, true)) ^ complement;
  }

  public int majority(int a, int b, int c) {
    int low = Math.min(a, Math.min(b, c));
    int high = Math.max(a, Math.max(b, c));
    int middle = a ^ b ^ c ^ low ^ high;
    if (low == middle || middle == high) {
      return middle;
    }
    if (low == not(middle)) {
      return high;
    }
    if (middle == not(high)) {
      return low;
    }
    // Complementing all three complements the result, so one node serves both.
    int complement = low & 1;
    return literalOf(new Node(low ^ complement, middle ^ complement, high ^ complement, false))
        ^ complement;
  }

  /** Two bootstraps: where the choices differ, the XNOR is the chosen one and breaks the tie. */
  public int mux(int select, int ifTrue, int ifFalse) {
    if (ifFalse <= TRUE && ifTrue > TRUE) {
      return mux(not(select), ifFalse, ifTrue);
    }
    return majority(ifTrue, ifFalse, not(xor(select, ifTrue)));
  }

  /** Adds to a set of nodes every gate that depends on one of them. */
  public void spread(BitSet marked) {
    for (int node = inputs + 1; node < nodes(); node++) {
      Node gate = gate(node);
      if (marked.get(gate.a() / 2) || marked.get(gate.b() / 2) || marked.get(gate.c() / 2)) {
        marked.set(node);
      }
    }
  }

  /** Returns the same circuit of ANDs and XORs alone, and rewrites some literals to match. */
  GateGraph withTwoInputGates(int[] literals) {
    GateGraph simpler = new GateGraph(inputs);
    int[] moved = new int[nodes()];
    IntUnaryOperator move = literal -> moved[literal / 2] ^ (literal & 1);
    for (int node = 1; node < nodes(); node++) {
      if (!isGate(node)) {
        moved[node] = 2 * node;
        continue;
      }
      int[] in = Arrays.stream(gate(node).literals()).map(move).toArray();
      // An AND has the constant first, which folds this to one gate.
      moved[node] =
          gate(node).isXor()
              ? Arrays.stream(in).reduce(FALSE, simpler::xor)
              : simpler.or(simpler.and(in[0], in[1]), simpler.and(simpler.or(in[0], in[1]), in[2]));
    }
    Arrays.setAll(literals, i -> move.applyAsInt(literals[i]));
    return simpler;
  }

  int inputs() {
    return inputs;
  }

  public int nodes() {
    return 1 + inputs + gates.size();
  }

  boolean isGate(int node) {
    return node > inputs;
  }

  public Node gate(int node) {
    return gates.get(node - inputs - 1);
  }

  private int literalOf(Node node) {
    return known.computeIfAbsent(
        node,
        added -> {
          Program.requireSize(gates.size());
          gates.add(added);
          return 2 * (nodes() - 1);
        });
  }
}
