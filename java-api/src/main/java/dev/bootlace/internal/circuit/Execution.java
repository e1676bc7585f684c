package dev.bootlace.internal.circuit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** One run of a program: tile by tile, level by level, dropping each wire after its last reader. */
public final class Execution {
  private final RunPlan plan;
  private final Program program;
  private final List<Column> inputs;
  private final Bootstrapper bootstrapper;
  private final int dimension;
  private final Table identity;

  /** For each live wire that a step computed, its rows in this tile, or one if it does not vary. */
  private final Column[] wires;

  public Execution(RunPlan plan, List<Column> inputs, Bootstrapper bootstrapper, int dimension) {
    this.plan = plan;
    this.inputs = inputs;
    this.bootstrapper = bootstrapper;
    this.dimension = dimension;
    program = plan.program;
    identity = Table.identity(program.encoding());
    wires = new Column[program.wires()];
  }

  /** Returns a column for each output. */
  public List<Column> run() {
    List<Program.Sum> outputs = program.outputs();
    List<Column.Builder> tiled = outputs.stream().map(sum -> new Column.Builder()).toList();
    if (plan.rows == 0) {
      return tiled.stream().map(Column.Builder::build).toList();
    }
    runLevels(plan.once, 0, 1);
    for (int first = 0, rows; first < plan.rows; first += rows) {
      Checks.throwIfInterrupted();
      rows = Math.min(plan.tileRows, plan.rows - first);
      runLevels(plan.perRow, first, rows);
      for (int i = 0; i < outputs.size(); i++) {
        if (plan.isComputedByTile(outputs.get(i))) {
          tiled.get(i).add(evaluate(outputs.get(i)));
        }
      }
      plan.varying.stream().forEach(wire -> wires[wire] = null);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      Column column =
          plan.isComputedByTile(outputs.get(i)) ? tiled.get(i).build() : evaluate(outputs.get(i));
      columns.add(
          column.rows() == plan.rows ? column : Column.repeat(column.samples(0, 1)[0], plan.rows));
    }
    return columns;
  }

  private void runLevels(Schedule schedule, int first, int rows) {
    for (Schedule.Level level : schedule.levels()) {
      List<Bootstrapper.Job> jobs = new ArrayList<>();
      level
          .computed()
          .forEach(
              (sum, targets) -> {
                List<Column> terms =
                    Arrays.stream(sum.wires()).mapToObj(wire -> rowsOf(wire, first, rows)).toList();
                List<Table> tables =
                    targets.stream().map(wire -> program.stepOf(wire).table()).toList();
                jobs.add(new Bootstrapper.Job(terms, sum.factors(), sum.constant(), tables));
              });
      Iterator<Column> results = bootstrapper.run(jobs, rows, identity).iterator();
      level
          .computed()
          .values()
          .forEach(targets -> targets.forEach(wire -> wires[wire] = results.next()));
      level.released().forEach(wire -> wires[wire] = null);
    }
  }

  private Column rowsOf(int wire, int first, int rows) {
    if (wire >= program.inputs()) {
      return wires[wire];
    }
    return plan.varying.get(wire) ? inputs.get(wire).slice(first, first + rows) : inputs.get(wire);
  }

  /** An output keeps the form of its wire, and so its size. Of an input it has all rows. */
  private Column evaluate(Program.Sum output) {
    if (output.wires().length == 0) {
      int[] words = new int[dimension + 1];
      words[dimension] = output.constant();
      return Column.repeat(new Sample(words, 0), 1);
    }
    int wire = output.wires()[0];
    Column column = wire < program.inputs() ? inputs.get(wire) : wires[wire];
    return output.factors()[0] == 1 ? column : column.subtractFrom(output.constant());
  }
}
