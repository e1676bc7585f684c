package dev.bootlace.internal.circuit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * One run of a program: stage by stage, tile by tile and level by level, dropping each wire after
 * its last reader. A lone gate passes through here with cold caches, where each stream would cost
 * microseconds; hence the plain loops, here and in what this calls.
 */
public final class Execution {
  private final RunPlan plan;
  private final Program program;
  private final Bootstrapper bootstrapper;

  /** All rows of the inputs and of wires that outlast their tile, or the one row that all share. */
  private final Column[] whole;

  /** This tile's rows of the wires that it has computed. */
  private final Column[] tile;

  public Execution(RunPlan plan, List<Column> inputs, Bootstrapper bootstrapper) {
    this.plan = plan;
    this.bootstrapper = bootstrapper;
    program = plan.program;
    whole = Arrays.copyOf(inputs.toArray(Column[]::new), program.wires());
    tile = new Column[program.wires()];
  }

  /** Returns a column for each output, with one row if it is the same in all. */
  public List<Column> run() {
    Checks.throwIfInterrupted();
    for (RunPlan.Stage stage : plan.stages) {
      runLevels(stage.once(), whole, 1, wire -> whole[wire]);
      if (stage.perRow().steps() > 0 || !stage.totals().isEmpty()) {
        runTiles(stage);
      }
    }
    List<Column> outputs = new ArrayList<>();
    for (Program.Sum output : program.outputs()) {
      outputs.add(evaluate(output, wire -> whole[wire]));
    }
    return outputs;
  }

  private void runTiles(RunPlan.Stage stage) {
    Map<Integer, Column.Builder> kept = new HashMap<>();
    stage.kept().stream().forEach(wire -> kept.put(wire, new Column.Builder()));
    Summation summation = new Summation(stage.totals(), bootstrapper, plan.profile);
    for (int first = 0; first < plan.rows; ) {
      Checks.throwIfInterrupted();
      int from = first;
      int rows = Math.min(plan.tileRows, plan.rows - first);
      IntFunction<Column> rowsOf =
          wire ->
              tile[wire] != null
                  ? tile[wire]
                  : plan.varying.get(wire) ? whole[wire].slice(from, from + rows) : whole[wire];
      runLevels(stage.perRow(), tile, rows, rowsOf);
      kept.forEach((wire, builder) -> builder.add(tile[wire]));
      summation.add(
          rows,
          digit -> {
            Column column = evaluate(digit, rowsOf);
            return column.rows() == rows ? column : column.repeat(rows);
          });
      Arrays.fill(tile, null);
      first += rows;
    }
    kept.forEach((wire, builder) -> whole[wire] = builder.build());
    summation.finish(whole);
  }

  private void runLevels(
      Schedule schedule, Column[] results, int rows, IntFunction<Column> rowsOf) {
    for (Schedule.Level level : schedule.levels()) {
      List<Bootstrapper.Job> jobs = new ArrayList<>();
      for (List<Integer> wires : level.computed().values()) {
        jobs.add(job(wires, rowsOf));
      }
      Iterator<Column> columns = bootstrapper.run(jobs, rows).iterator();
      for (List<Integer> wires : level.computed().values()) {
        for (int wire : wires) {
          results[wire] = columns.next();
        }
      }
      for (int wire : level.released()) {
        results[wire] = null;
      }
    }
  }

  /** Takes wires whose steps have one input. */
  private Bootstrapper.Job job(List<Integer> wires, IntFunction<Column> rowsOf) {
    Program.Step first = program.stepOf(wires.get(0));
    Program.Sum sum = first.input();
    List<Column> terms = new ArrayList<>();
    for (int source : sum.wires()) {
      terms.add(rowsOf.apply(source));
    }
    List<Table> tables = new ArrayList<>();
    for (int wire : wires) {
      tables.add(program.stepOf(wire).table());
    }
    return new Bootstrapper.Job(terms, sum.factors(), sum.constant(), tables, first.identity());
  }

  /** An output keeps the form of its wire, and so its size. */
  private Column evaluate(Program.Sum output, IntFunction<Column> rowsOf) {
    if (output.wires().length == 0) {
      return Column.clear(1, row -> output.constant(), plan.profile.dimension());
    }
    Column column = rowsOf.apply(output.wires()[0]);
    if (output.factors()[0] < 0) {
      return column.subtractFrom(output.constant());
    }
    return output.constant() == 0 ? column : column.subtractFrom(0).subtractFrom(output.constant());
  }
}
