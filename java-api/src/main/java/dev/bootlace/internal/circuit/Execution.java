package dev.bootlace.internal.circuit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import java.util.ArrayList;
import java.util.List;

/** One run of a program: tile by tile, level by level, dropping each wire after its last reader. */
public final class Execution {
  private final RunPlan plan;
  private final Program program;
  private final List<Column> inputs;
  private final Bootstrapper bootstrapper;
  private final int dimension;
  private final Table identity;

  /** For each live wire, its rows in this tile, or its one sample if it does not vary. */
  private final Sample[][] wires;

  private int tileStart;
  private int tileRows = 1;

  public Execution(RunPlan plan, List<Column> inputs, Bootstrapper bootstrapper, int dimension) {
    this.plan = plan;
    this.inputs = inputs;
    this.bootstrapper = bootstrapper;
    this.dimension = dimension;
    program = plan.program;
    identity = Table.identity(program.encoding());
    wires = new Sample[program.wires()][];
  }

  /** Returns a column for each output. */
  public List<Column> run() {
    List<Program.Sum> outputs = program.outputs();
    List<Column.Builder> results = outputs.stream().map(sum -> new Column.Builder()).toList();
    if (plan.rows > 0) {
      runLevels(plan.once);
    }
    Sample[] repeated = new Sample[outputs.size()];
    for (; tileStart < plan.rows; tileStart += tileRows) {
      Checks.throwIfInterrupted();
      tileRows = Math.min(plan.tileRows, plan.rows - tileStart);
      runLevels(plan.perRow);
      for (int i = 0; i < outputs.size(); i++) {
        Program.Sum output = outputs.get(i);
        if (isUnchangedInput(output)) {
          continue;
        }
        boolean varying = plan.isVarying(output);
        if (!varying && repeated[i] == null) {
          repeated[i] = evaluate(output, 0);
        }
        for (int row = 0; row < tileRows; row++) {
          results.get(i).add(varying ? evaluate(output, row) : repeated[i]);
        }
      }
      plan.varying.stream().forEach(wire -> wires[wire] = null);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      Program.Sum output = outputs.get(i);
      columns.add(
          isUnchangedInput(output) ? inputs.get(output.wires()[0]) : results.get(i).build());
    }
    return columns;
  }

  /** Such an output is the input's own column, which may be a thousand times smaller. */
  private boolean isUnchangedInput(Program.Sum output) {
    return output.isBareWire()
        && output.wires()[0] < program.inputs()
        && inputs.get(output.wires()[0]).rows() == plan.rows;
  }

  private void runLevels(Schedule schedule) {
    for (Schedule.Level level : schedule.levels()) {
      List<Integer> computed = level.computed();
      computed.forEach(wire -> wires[wire] = new Sample[tileRows]);
      int count = computed.size() * tileRows;
      for (int first = 0; first < count; first += bootstrapper.batchSize()) {
        List<Bootstrapper.Job> jobs = new ArrayList<>();
        for (int at = first; at < Math.min(count, first + bootstrapper.batchSize()); at++) {
          Program.Step step = program.stepOf(computed.get(at / tileRows));
          Program.Sum sum = step.input();
          Sample[] terms = terms(sum, at % tileRows);
          jobs.add(new Bootstrapper.Job(terms, sum.factors(), sum.constant(), step.table()));
        }
        int at = first;
        for (Sample result : bootstrapper.run(jobs, identity)) {
          wires[computed.get(at / tileRows)][at % tileRows] = result;
          at++;
        }
      }
      level.released().forEach(wire -> wires[wire] = null);
    }
  }

  private Sample evaluate(Program.Sum sum, int row) {
    Sample[] terms = terms(sum, row);
    if (sum.isBareWire()) {
      return terms[0];
    }
    return new Sample(
        Sample.combine(terms, sum.factors(), sum.constant(), dimension),
        Sample.combinedVariance(terms, sum.factors()));
  }

  /** Inputs are expanded when they are first read. */
  private Sample[] terms(Program.Sum sum, int row) {
    Sample[] terms = new Sample[sum.wires().length];
    for (int i = 0; i < terms.length; i++) {
      int wire = sum.wires()[i];
      boolean varying = plan.varying.get(wire);
      if (wires[wire] == null) {
        wires[wire] = inputs.get(wire).samples(varying ? tileStart : 0, varying ? tileRows : 1);
      }
      terms[i] = wires[wire][varying ? row : 0];
    }
    return terms;
  }
}
