package dev.bootlace.internal.circuit;

import dev.bootlace.internal.params.EngineProfile;
import java.util.Arrays;
import java.util.BitSet;

/**
 * How a program runs over some rows. Steps that depend on one-row inputs alone run once; the rest
 * run in tiles of rows: one batch on a batched engine, and otherwise as many as keep the live wires
 * within a fixed share of the heap.
 */
public final class RunPlan {
  private static final long MAX_TILE_BYTES = 64L << 20;
  private static final int MAX_TILE_ROWS = 4096;

  /** Object headers and references for each mask on the heap. */
  private static final int MASK_OVERHEAD = 48;

  final Program program;
  final int rows;
  final BitSet varying;
  final Schedule once;
  final Schedule perRow;
  final int tileRows;
  private final EngineProfile profile;

  /**
   * Plans a run.
   *
   * @param varyingInputs the input wires that have a value for each row; the rest are broadcast
   */
  public RunPlan(Program program, int rows, BitSet varyingInputs, EngineProfile profile) {
    this.program = program;
    this.rows = rows;
    this.profile = profile;
    varying = (BitSet) varyingInputs.clone();
    BitSet outputs = new BitSet();
    program.outputs().forEach(sum -> Arrays.stream(sum.wires()).forEach(outputs::set));
    BitSet readByRows = (BitSet) outputs.clone();
    for (int wire = program.inputs(); wire < program.wires(); wire++) {
      int[] sources = program.stepOf(wire).input().wires();
      if (Arrays.stream(sources).anyMatch(varying::get)) {
        varying.set(wire);
        Arrays.stream(sources).forEach(readByRows::set);
      }
    }
    BitSet shared = (BitSet) varying.clone();
    shared.flip(0, program.wires());
    once = new Schedule(program, shared, readByRows);
    perRow = new Schedule(program, varying, outputs);
    long budget = Math.min(MAX_TILE_BYTES, Runtime.getRuntime().maxMemory() / 8);
    long fitting = budget / (Math.max(perRow.peakWires(), 1) * columnBytes(1));
    int slots = profile.batching().slots();
    tileRows =
        (int) Math.max(1, Math.min(rows, slots > 1 ? slots : Math.min(fitting, MAX_TILE_ROWS)));
  }

  /** Returns the count without refreshes, which only related or over-noisy inputs cause. */
  public long bootstraps() {
    return rows == 0 ? 0 : once.steps() + (long) perRow.steps() * rows;
  }

  /** Returns the samples in the largest batch. */
  public long batchSamples(int threads) {
    long widest = Math.max(once.widest(), (long) perRow.widest() * tileRows);
    return Math.min(widest, profile.batching().batchSize(threads));
  }

  /** Returns the heap that results, live wires and a batch take, not counting the inputs. */
  public long heapBytes(int threads) {
    long bytes =
        once.peakWires() * columnBytes(1)
            + perRow.peakWires() * columnBytes(tileRows)
            + batchSamples(threads) * profile.sampleBytes();
    for (Program.Sum output : program.outputs()) {
      // The complement of a fresh input shares its seeds, and has new bodies.
      boolean bodies =
          Arrays.stream(output.wires()).anyMatch(varying::get) && output.factors()[0] < 0;
      bytes +=
          isComputedByTile(output)
              ? columnBytes(rows)
              : columnBytes(1) + (bodies ? (long) rows * Integer.BYTES : 0);
    }
    return bytes;
  }

  boolean isComputedByTile(Program.Sum output) {
    return Arrays.stream(output.wires())
        .anyMatch(wire -> wire >= program.inputs() && varying.get(wire));
  }

  private long columnBytes(int count) {
    long maskBytes = (long) profile.dimension() * Integer.BYTES + MASK_OVERHEAD;
    return profile.batching().masks(count) * maskBytes + (long) count * Integer.BYTES;
  }
}
