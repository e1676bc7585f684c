package dev.bootlace.internal.circuit;

import dev.bootlace.internal.params.Batching;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.ColumnCodec;
import java.util.Arrays;
import java.util.List;

/** The peak memory of a run, without its inputs, and the size of its outputs. */
public final class Footprint {
  /** Object headers and references for each mask on the heap. */
  private static final int MASK_OVERHEAD = 48;

  /** The same for each step of a program and its schedule. */
  private static final int STEP_BYTES = 220;

  private final RunPlan plan;
  private final EngineProfile profile;
  private final Batching batching;
  private final int batchSize;

  /** For each computed wire, the sums in its level. On an adaptive set they decide its form. */
  private final int[] widths;

  private long heapBytes;
  private long batchSamples;

  public Footprint(RunPlan plan, int threads) {
    this.plan = plan;
    profile = plan.profile;
    batching = profile.batching();
    batchSize = batching.batchSize(threads);
    widths = new int[plan.program.wires()];
    long held = (long) STEP_BYTES * plan.program.steps().size();
    for (RunPlan.Stage stage : plan.stages) {
      held += follow(stage.once(), 1, held);
      long tile = follow(stage.perRow(), plan.tileRows, held);
      int[] summed = summedWires(stage.totals());
      int[] kept = stage.kept().stream().toArray();
      int earlier = plan.rows - plan.tileRows;
      int pooled = Math.min(plan.rows, Total.chunkRows(profile));
      if (earlier > 0) {
        follow(
            stage.perRow(),
            plan.tileRows,
            held + bytes(kept, earlier) + bytes(summed, Math.min(pooled, earlier)));
      }
      held += bytes(kept, plan.rows);
      if (!stage.totals().isEmpty()) {
        long groups = stage.totals().stream().mapToLong(total -> plan.tally(total).widest()).sum();
        long sums =
            stage.totals().get(0).compressor().program().steps().stream()
                .map(Program.Step::input)
                .distinct()
                .count();
        reach(
            held + Math.max(tile, bytes(summed, pooled)) + 2 * columnBytes(groups, sums),
            groups * sums);
      }
    }
    for (Program.Sum output : plan.outputs()) {
      // The complement of a fresh input shares its seeds, and has new bodies.
      if (plan.isVarying(output) && (output.factors()[0] < 0 || output.constant() != 0)) {
        held +=
            isInput(output) ? (long) plan.rows * Integer.BYTES : bytes(output.wires(), plan.rows);
      }
    }
    reach(held, 0);
  }

  public long heapBytes() {
    return heapBytes;
  }

  /** Counts the server key. */
  public long nativeBytes() {
    long samples = batchSamples * profile.sampleBytes();
    return profile.serverKeyMemory()
        + samples
        + (batching.isBatched(batchSamples) ? batching.workingMemory() : samples);
  }

  /** Returns the stored size of an output's column. One that is an input's is taken as fresh. */
  public long storedBytes(Program.Sum output, int rows) {
    if (output.wires().length == 0) {
      return ColumnCodec.clearBytes(rows);
    }
    if (!plan.isVarying(output)) {
      return ColumnCodec.repeatedBytes(rows, profile);
    }
    if (isInput(output)) {
      return ColumnCodec.freshBytes(rows);
    }
    int single = singleRows(rows, widths[output.wires()[0]]);
    return ColumnCodec.ringBytes(rows - single, profile)
        + ColumnCodec.expandedBytes(single, profile);
  }

  private boolean isInput(Program.Sum output) {
    return output.wires()[0] < plan.program.inputs();
  }

  private int[] summedWires(List<Total> totals) {
    return totals.stream()
        .flatMap(total -> total.digits().stream())
        .flatMapToInt(digit -> Arrays.stream(digit.wires()))
        .filter(wire -> wire >= plan.program.inputs() && plan.varying.get(wire))
        .toArray();
  }

  /** Returns the bytes of the wires that are left at the end. */
  private long follow(Schedule schedule, int rows, long held) {
    long live = 0;
    for (Schedule.Level level : schedule.levels()) {
      int width = level.computed().size();
      int[] wires =
          level.computed().values().stream()
              .flatMap(List::stream)
              .mapToInt(Integer::intValue)
              .toArray();
      Arrays.stream(wires).forEach(wire -> widths[wire] = width);
      live += bytes(wires, rows);
      reach(held + live, (long) width * rows);
      live -= bytes(level.released().stream().mapToInt(Integer::intValue).toArray(), rows);
    }
    return live;
  }

  private void reach(long bytes, long samples) {
    long batch = Math.min(samples, batchSize);
    batchSamples = Math.max(batchSamples, batch);
    heapBytes = Math.max(heapBytes, bytes + batch * (profile.sampleBytes() + MASK_OVERHEAD));
  }

  private long bytes(int[] wires, int rows) {
    return Arrays.stream(wires).mapToLong(wire -> columnBytes(rows, widths[wire])).sum();
  }

  private long columnBytes(long rows, long width) {
    long single = singleRows(rows, width);
    long masks = single + batching.masks(rows - single);
    return masks * ((long) profile.dimension() * Integer.BYTES + MASK_OVERHEAD)
        + rows * Integer.BYTES;
  }

  /** Returns the rows that are bootstrapped one by one, in a level of so many sums. */
  private int singleRows(long rows, long width) {
    long last = batching.slots() == 1 ? rows : rows % batching.slots();
    return batching.isBatched(last * width) ? 0 : (int) Math.min(last, Integer.MAX_VALUE);
  }
}
