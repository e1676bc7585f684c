package dev.bootlace.internal.circuit;

import java.util.ArrayList;
import java.util.Arrays;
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
  private static final int NONE = -1;

  /** The majority of three literals in rising order, or the XOR of two plain ones. */
  record Node(int a, int b, int c) {
    boolean isXor() {
      return c == NONE;
    }

    int[] literals() {
      return isXor() ? new int[] {a, b} : new int[] {a, b, c};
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
    int complement = (a ^ b) & 1;
    int low = Math.min(a, b) & ~1;
    int high = Math.max(a, b) & ~1;
    if (low == high) {
      return complement;
    }
    return (low == FALSE ? high : literalOf(new Node(low, high, NONE))) ^ complement;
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
    return literalOf(new Node(low ^ complement, middle ^ complement, high ^ complement))
        ^ complement;
  }

  /** Two bootstraps: where the choices differ, the XNOR is the chosen one and breaks the tie. */
  public int mux(int select, int ifTrue, int ifFalse) {
    return majority(ifTrue, ifFalse, not(xor(select, ifTrue)));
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
              ? simpler.xor(in[0], in[1])
              : simpler.or(simpler.and(in[0], in[1]), simpler.and(simpler.or(in[0], in[1]), in[2]));
    }
    Arrays.setAll(literals, i -> move.applyAsInt(literals[i]));
    return simpler;
  }

  int inputs() {
    return inputs;
  }

  int nodes() {
    return 1 + inputs + gates.size();
  }

  boolean isGate(int node) {
    return node > inputs;
  }

  Node gate(int node) {
    return gates.get(node - inputs - 1);
  }

  private int literalOf(Node node) {
    return known.computeIfAbsent(
        node,
        added -> {
          gates.add(added);
          return 2 * (nodes() - 1);
        });
  }
}
