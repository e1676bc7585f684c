package dev.bootlace;

import dev.bootlace.internal.circuit.Footprint;
import dev.bootlace.internal.circuit.GateGraph;
import dev.bootlace.internal.circuit.GateLowering;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.params.EngineProfile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The last plan of each gate. Planning costs a few percent of a lone gate, since each bootstrap
 * drives the Java code out of the processor's caches. Safe to share between threads.
 */
final class GatePlans {
  /** A plan, its need of heap, and the shape of the calls that it fits. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Entry(RunPlan plan, long heapBytes, int[] literals, int rows, BitSet varying) {}

  private final Map<Gate, Entry> last = new ConcurrentHashMap<>();
  private final EngineProfile profile;
  private final int threads;

  GatePlans(EngineProfile profile, int threads) {
    this.profile = profile;
    this.threads = threads;
  }

  /** Equal ciphertexts are one input, and one of a single row is broadcast. */
  Entry of(Gate gate, List<Encrypted> inputs, int rows) {
    int[] literals = new int[inputs.size()];
    BitSet varying = new BitSet();
    for (int i = 0; i < literals.length; i++) {
      literals[i] = GateGraph.input(inputs.indexOf(inputs.get(i)));
      varying.set(i, inputs.get(i).rows() != 1);
    }
    Entry entry = last.get(gate);
    if (entry == null
        || entry.rows() != rows
        || !entry.varying().equals(varying)
        || !Arrays.equals(entry.literals(), literals)) {
      GateGraph graph = new GateGraph(literals.length);
      int[] output = {gate.addTo(graph, literals)};
      Program program = GateLowering.lower(graph, output, profile);
      RunPlan plan = new RunPlan(program, List.of(), rows, varying, profile);
      entry = new Entry(plan, new Footprint(plan, threads).heapBytes(), literals, rows, varying);
      last.put(gate, entry);
    }
    return entry;
  }
}
