package dev.bootlace.internal.circuit;

import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a program runs over some rows. A stage ends where steps must wait for a sum over all rows. In
 * each, steps that depend on one-row values alone run once. The rest run in tiles of rows: one
 * batch on a batched engine, and otherwise as many as keep the live wires within a fixed share of
 * the heap.
 */
public final class RunPlan {
  private static final long MAX_TILE_BYTES = 64L << 20;
  private static final int MAX_TILE_ROWS = 4096;

  /**
   * One stage.
   *
   * @param kept the wires of its tiles that outputs or later stages read
   */
  record Stage(Schedule once, Schedule perRow, BitSet kept, List<Total> totals) {}

  final Program program;
  final EngineProfile profile;
  final int rows;
  final BitSet varying;
  final List<Stage> stages = new ArrayList<>();
  final int tileRows;

  /**
   * Plans a run.
   *
   * @param varyingInputs the input wires that have a value for each row; the rest are broadcast
   */
  public RunPlan(
      Program program, List<Total> totals, int rows, BitSet varyingInputs, EngineProfile profile) {
    this.program = program;
    this.profile = profile;
    this.rows = rows;
    varying = (BitSet) varyingInputs.clone();
    int[] stageOf = new int[program.wires()];
    for (Total total : totals) {
      Arrays.stream(total.wires())
          .flatMapToInt(Arrays::stream)
          .filter(wire -> wire >= 0)
          .forEach(wire -> stageOf[wire] = total.stage() + 1);
    }
    BitSet lasting = new BitSet();
    program.outputs().forEach(sum -> Arrays.stream(sum.wires()).forEach(lasting::set));
    for (int wire = program.inputs(); wire < program.wires(); wire++) {
      int[] sources = program.stepOf(wire).input().wires();
      for (int source : sources) {
        stageOf[wire] = Math.max(stageOf[wire], stageOf[source]);
        varying.set(wire, varying.get(wire) || varying.get(source));
      }
      for (int source : sources) {
        if (stageOf[source] < stageOf[wire] || varying.get(source) != varying.get(wire)) {
          lasting.set(source);
        }
      }
    }
    BitSet read = new BitSet();
    for (Total total : totals) {
      total.digits().stream()
          .flatMapToInt(digit -> Arrays.stream(digit.wires()))
          .forEach(wire -> (stageOf[wire] < total.stage() ? lasting : read).set(wire));
    }
    read.or(lasting);

    int last = Arrays.stream(stageOf).max().orElse(0);
    IntStream.rangeClosed(0, last)
        .forEach(stage -> addStage(stageOf, stage, lasting, read, totals));
    int peak = stages.stream().mapToInt(stage -> stage.perRow().peakWires()).max().orElse(0);
    long budget = Math.min(MAX_TILE_BYTES, Runtime.getRuntime().maxMemory() / 8);
    long fitting = Math.min(MAX_TILE_ROWS, budget / Math.max(peak, 1) / profile.sampleBytes());
    int slots = profile.batching().slots();
    tileRows = (int) Math.max(1, Math.min(rows, slots > 1 ? slots : fitting));
  }

  /** Returns the count without refreshes, which only related or over-noisy inputs cause. */
  public long bootstraps() {
    long count = 0;
    for (Stage stage : stages) {
      count += stage.once().steps() + (long) stage.perRow().steps() * rows;
      for (Total total : stage.totals()) {
        count += tally(total).groups() * total.compressor().program().steps().size();
      }
    }
    return count;
  }

  public List<Program.Sum> outputs() {
    return program.outputs();
  }

  boolean isVarying(Program.Sum sum) {
    return Arrays.stream(sum.wires()).anyMatch(varying::get);
  }

  Total.Tally tally(Total total) {
    return Total.tally(total.maxima(), rows, total.compressor(), profile);
  }

  private void addStage(int[] stageOf, int stage, BitSet lasting, BitSet read, List<Total> totals) {
    BitSet once = new BitSet();
    BitSet perRow = new BitSet();
    for (int wire = program.inputs(); wire < program.wires(); wire++) {
      if (stageOf[wire] == stage) {
        (varying.get(wire) ? perRow : once).set(wire);
      }
    }
    BitSet kept = (BitSet) perRow.clone();
    kept.and(lasting);
    stages.add(
        new Stage(
            new Schedule(program, once, read),
            new Schedule(program, perRow, read),
            kept,
            totals.stream().filter(total -> total.stage() == stage).toList()));
  }
}
