package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Adds up the totals of one stage, a chunk of rows at a time. */
final class Summation {
  private final List<Total> totals;
  private final List<CarrySave> sums = new ArrayList<>();

  /** For each total and place, the digits of the rows that have not yet filled a chunk. */
  private final Column[][] waiting;

  private final Bootstrapper bootstrapper;
  private final EngineProfile profile;
  private int waitingRows;

  Summation(List<Total> totals, Bootstrapper bootstrapper, EngineProfile profile) {
    this.totals = totals;
    this.bootstrapper = bootstrapper;
    this.profile = profile;
    waiting = new Column[totals.size()][];
    for (int i = 0; i < waiting.length; i++) {
      waiting[i] = new Column[totals.get(i).maxima().length];
      Arrays.fill(waiting[i], Column.EMPTY);
      sums.add(new CarrySave());
      sums.get(i).growTo(waiting[i].length);
    }
  }

  /** Takes a tile's rows of each digit. */
  void add(int rows, Function<Program.Sum, Column> columnOf) {
    for (int i = 0; i < waiting.length; i++) {
      Total total = totals.get(i);
      for (int place = 0; place < waiting[i].length; place++) {
        if (total.maxima()[place] > 0) {
          Column digits = columnOf.apply(total.digits().get(place));
          waiting[i][place] = Column.concat(List.of(waiting[i][place], digits));
        }
      }
    }
    for (waitingRows += rows; waitingRows >= Total.chunkRows(profile); ) {
      absorb(Total.chunkRows(profile));
    }
  }

  /** Sets the wires that take the results. */
  void finish(Column[] wires) {
    absorb(waitingRows);
    for (int i = 0; i < waiting.length; i++) {
      for (int place = 0; place < waiting[i].length; place++) {
        Column digits = sums.get(i).pool(place);
        for (int row = 0; row < digits.rows(); row++) {
          wires[totals.get(i).wires()[row][place]] = digits.slice(row, row + 1).detached();
        }
      }
    }
  }

  private void absorb(int rows) {
    waitingRows -= rows;
    for (int i = 0; i < waiting.length; i++) {
      for (int place = 0; place < waiting[i].length; place++) {
        Column digits = waiting[i][place];
        int taken = Math.min(rows, digits.rows());
        sums.get(i).add(place, digits.slice(0, taken));
        waiting[i][place] = digits.slice(taken, digits.rows());
      }
    }
    while (!totals.isEmpty() && CarrySave.roundSize(sums, totals.get(0).compressor()) > 0) {
      CarrySave.compress(sums, totals.get(0).compressor(), bootstrapper, profile);
    }
  }
}
