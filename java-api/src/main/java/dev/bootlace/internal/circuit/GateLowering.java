package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.NoiseBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns gates into bootstraps. It drops gates that no output needs, and merges an XOR into its only
 * reader, if that is an XOR too, as far as the noise budget allows.
 */
public final class GateLowering {
  /** Beyond this, adding up and comparing the terms starts to count beside a bootstrap. */
  private static final int MAX_PARITY_TERMS = 16;

  private final GateGraph graph;
  private final Encoding encoding;
  private final Table identity;
  private final int[] readers;

  /** For each gate that becomes a step, the literals that it adds up; otherwise null. */
  private final int[][] terms;

  private final int[] wireOf;

  private GateLowering(GateGraph graph, Encoding encoding) {
    this.graph = graph;
    this.encoding = encoding;
    identity = Table.identity(encoding);
    readers = new int[graph.nodes()];
    terms = new int[graph.nodes()][];
    wireOf = new int[graph.nodes()];
  }

  public static Program lower(GateGraph graph, int[] outputs, EngineProfile profile) {
    if (profile.bits().equals(Encoding.THIRDS)) {
      int[] literals = outputs.clone();
      return new GateLowering(graph.withTwoInputGates(literals), Encoding.THIRDS)
          .lower(literals, 2);
    }
    NoiseBudget noise = profile.noise();
    double fitting = noise.allowedVariance(Table.PARITY.margin()) / (4 * noise.bootstrapped());
    return new GateLowering(graph, Encoding.QUARTERS)
        .lower(outputs, (int) Math.min(fitting, MAX_PARITY_TERMS));
  }

  private Program lower(int[] outputs, int maxParityTerms) {
    countReaders(outputs);
    gatherTerms(maxParityTerms);
    return program(outputs);
  }

  private void countReaders(int[] outputs) {
    for (int literal : outputs) {
      readers[literal / 2]++;
    }
    for (int node = graph.nodes() - 1; graph.isGate(node); node--) {
      if (readers[node] > 0) {
        for (int literal : graph.gate(node).literals()) {
          readers[literal / 2]++;
        }
      }
    }
  }

  private void gatherTerms(int maxParityTerms) {
    // Two steps with the same terms would give one sample, and so share their noise.
    Set<List<Integer>> parities = new HashSet<>();
    for (int node = graph.inputs() + 1; node < graph.nodes(); node++) {
      if (readers[node] > 0 && graph.gate(node).isXor()) {
        parities.add(sorted(graph.gate(node).literals()));
      }
    }
    for (int node = graph.inputs() + 1; node < graph.nodes(); node++) {
      if (readers[node] == 0) {
        continue;
      }
      GateGraph.Node gate = graph.gate(node);
      terms[node] = gate.literals();
      for (int literal : gate.literals()) {
        int child = literal / 2;
        if (gate.isXor()
            && graph.isGate(child)
            && graph.gate(child).isXor()
            && readers[child] == 1) {
          int[] merged =
              IntStream.concat(
                      Arrays.stream(terms[node]).filter(term -> term != literal),
                      Arrays.stream(terms[child]))
                  .toArray();
          // A repeated term would count four times in the variance.
          if (merged.length <= maxParityTerms
              && Arrays.stream(merged).distinct().count() == merged.length
              && parities.add(sorted(merged))) {
            terms[node] = merged;
            terms[child] = null;
          }
        }
      }
    }
  }

  private static List<Integer> sorted(int[] literals) {
    return Arrays.stream(literals).sorted().boxed().toList();
  }

  private Program program(int[] outputs) {
    List<Program.Step> steps = new ArrayList<>();
    for (int node = 1; node < graph.nodes(); node++) {
      if (!graph.isGate(node)) {
        wireOf[node] = node - 1;
      } else if (terms[node] != null) {
        wireOf[node] = graph.inputs() + steps.size();
        steps.add(step(graph.gate(node).isXor(), terms[node]));
      }
    }
    List<Program.Sum> results = Arrays.stream(outputs).mapToObj(out -> sum(1, out)).toList();
    return new Program(graph.inputs(), steps, results);
  }

  private Program.Step step(boolean xor, int[] literals) {
    if (encoding.equals(Encoding.THIRDS)) {
      return new Program.Step(sum(1, literals), xor ? Table.XNOR : Table.NAND, identity);
    }
    return new Program.Step(
        sum(xor ? 2 : 1, literals), xor ? Table.PARITY : Table.MAJORITY, identity);
  }

  /** The complement of a bit x is 1 - x. At thirds, a gate's wire holds its complement. */
  private Program.Sum sum(int factor, int... operands) {
    boolean thirds = encoding.equals(Encoding.THIRDS);
    int[] literals =
        Arrays.stream(operands)
            .map(literal -> thirds && graph.isGate(literal / 2) ? GateGraph.not(literal) : literal)
            .toArray();
    int[] variables = Arrays.stream(literals).filter(literal -> literal > GateGraph.TRUE).toArray();
    int complements = Arrays.stream(literals).map(literal -> literal & 1).sum();
    return new Program.Sum(
        Arrays.stream(variables).map(literal -> wireOf[literal / 2]).toArray(),
        Arrays.stream(variables).map(literal -> literal % 2 == 0 ? factor : -factor).toArray(),
        encoding.encode(factor * complements));
  }
}
