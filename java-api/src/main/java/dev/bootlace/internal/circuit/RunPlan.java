package dev.bootlace.internal.circuit;

import dev.bootlace.internal.params.EngineProfile;
import java.util.Arrays;
import java.util.BitSet;

/**
 * How a program runs over some rows. Steps that depend on one-row inputs alone run once; the rest
 * run in tiles of rows, sized so that their live wires fit a fixed share of the heap.
 */
public final class RunPlan {
  private static final long MAX_TILE_BYTES = 64L << 20;
  private static final int MAX_TILE_ROWS = 4096;

  /** Object headers and references for each sample on the heap. */
  private static final int SAMPLE_OVERHEAD = 48;

  final Program program;
  final int rows;
  final BitSet varying;
  final Schedule once;
  final Schedule perRow;
  final int tileRows;
  private final long sampleBytes;

  /**
   * Plans a run.
   *
   * @param varyingInputs the input wires that have a value for each row; the rest are broadcast
   */
  public RunPlan(Program program, int rows, BitSet varyingInputs, EngineProfile profile) {
    this.program = program;
    this.rows = rows;
    sampleBytes = profile.sampleBytes() + (long) SAMPLE_OVERHEAD;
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
    long fitting = budget / (Math.max(perRow.peakWires(), 1) * sampleBytes);
    tileRows = (int) Math.max(1, Math.min(fitting, Math.min(rows, MAX_TILE_ROWS)));
  }

  /** Returns the count without refreshes, which only related or over-noisy inputs cause. */
  public long bootstraps() {
    return rows == 0 ? 0 : once.steps() + (long) perRow.steps() * rows;
  }

  /** Returns the heap that results and live wires take, not counting the inputs as given. */
  public long heapBytes() {
    long samples = once.peakWires() + (long) perRow.peakWires() * tileRows;
    for (Program.Sum output : program.outputs()) {
      boolean input = output.isBareWire() && output.wires()[0] < program.inputs();
      samples += isVarying(output) && !input ? rows : 1;
    }
    return samples * sampleBytes;
  }

  boolean isVarying(Program.Sum sum) {
    return Arrays.stream(sum.wires()).anyMatch(varying::get);
  }
}
