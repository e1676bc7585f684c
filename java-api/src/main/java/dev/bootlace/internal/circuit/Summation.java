package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adds up the totals of one stage. All their places share each round's batches. */
final class Summation {
  /** The digits of one place of one total. */
  private static final class Pool {
    private final Total total;
    private final int place;
    private Column waiting = Column.EMPTY;
    private Column digits = Column.EMPTY;

    Pool(Total total, int place) {
      this.total = total;
      this.place = place;
    }
  }

  private final List<Pool> pools = new ArrayList<>();
  private final Bootstrapper bootstrapper;
  private final EngineProfile profile;
  private int waitingRows;

  Summation(List<Total> totals, Bootstrapper bootstrapper, EngineProfile profile) {
    this.bootstrapper = bootstrapper;
    this.profile = profile;
    for (Total total : totals) {
      IntStream.range(0, total.maxima().length).forEach(place -> pools.add(new Pool(total, place)));
    }
  }

  /** Takes a tile's rows of each digit. */
  void add(int rows, Function<Program.Sum, Column> columnOf) {
    for (Pool pool : pools) {
      if (pool.total.maxima()[pool.place] > 0) {
        pool.waiting =
            Column.concat(
                List.of(pool.waiting, columnOf.apply(pool.total.digits().get(pool.place))));
      }
    }
    for (waitingRows += rows; waitingRows >= Total.chunkRows(profile); ) {
      absorb(Total.chunkRows(profile));
    }
  }

  /** Sets the wires that take the results. */
  void finish(Column[] wires) {
    absorb(waitingRows);
    for (Pool pool : pools) {
      for (int row = 0; row < pool.digits.rows(); row++) {
        wires[pool.total.wires()[row][pool.place]] = pool.digits.slice(row, row + 1);
      }
    }
  }

  private void absorb(int rows) {
    waitingRows -= rows;
    for (Pool pool : pools) {
      int taken = Math.min(rows, pool.waiting.rows());
      pool.digits = Column.concat(List.of(pool.digits, pool.waiting.slice(0, taken)));
      pool.waiting = pool.waiting.slice(taken, pool.waiting.rows());
    }
    while (pools.stream().anyMatch(pool -> pool.digits.rows() > 2)) {
      compress(pools.get(0).total.compressor());
    }
  }

  private void compress(Compressor compressor) {
    List<Column.Builder> terms =
        IntStream.range(0, compressor.terms()).mapToObj(term -> new Column.Builder()).toList();
    for (Pool pool : pools) {
      int groups = compressor.groups(pool.digits.rows());
      int taken = compressor.taken(pool.digits.rows());
      Column zeros = Column.clear(groups * terms.size() - taken, row -> 0, profile.dimension());
      Column padded = Column.concat(List.of(pool.digits.slice(0, taken), zeros));
      for (int term = 0; term < terms.size(); term++) {
        terms.get(term).add(padded.slice(term * groups, (term + 1) * groups));
      }
    }
    List<Column> inputs = terms.stream().map(Column.Builder::build).toList();
    BitSet varying = new BitSet();
    varying.set(0, inputs.size());
    RunPlan plan =
        new RunPlan(compressor.program(), List.of(), inputs.get(0).rows(), varying, profile);
    List<Column> outputs = new Execution(plan, inputs, bootstrapper).run();

    // A carry out of the top place is zero, since the places hold the largest total.
    Column carries = Column.EMPTY;
    int first = 0;
    for (Pool pool : pools) {
      int size = pool.digits.rows();
      int end = first + compressor.groups(size);
      pool.digits =
          Column.concat(
              List.of(
                  pool.digits.slice(compressor.taken(size), size),
                  outputs.get(0).slice(first, end),
                  pool.place == 0 ? Column.EMPTY : carries));
      carries = outputs.get(1).slice(first, end);
      first = end;
    }
  }
}
