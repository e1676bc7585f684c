package dev.bootlace.internal.circuit;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An unsigned sum in progress: a pool of digits for each place. Rounds of a compressor shrink the
 * pools until none has more than two, and all sums of a round share its batches.
 */
public final class CarrySave {
  private final List<Column.Builder> arriving = new ArrayList<>();
  private final List<Column> pools = new ArrayList<>();

  /** Makes room. The places must hold the whole sum, since a carry out of the top is dropped. */
  public void growTo(int places) {
    while (pools.size() < places) {
      pools.add(Column.EMPTY);
      arriving.add(new Column.Builder());
    }
  }

  public int places() {
    return pools.size();
  }

  public void add(int place, Column digits) {
    arriving.get(place).add(digits);
  }

  /** Returns a place's digits, which may be windows. */
  public Column pool(int place) {
    Column added = arriving.get(place).build();
    if (added.rows() > 0) {
      arriving.set(place, new Column.Builder());
      pools.set(place, Column.concat(List.of(pools.get(place), added)));
    }
    return pools.get(place);
  }

  /** Returns how many times the next round would run the compressor; 0 if the sums are finished. */
  public static long roundSize(Collection<CarrySave> sums, Compressor compressor) {
    return sums.stream()
        .flatMap(sum -> IntStream.range(0, sum.places()).mapToObj(sum::pool))
        .mapToLong(pool -> compressor.groups(pool.rows()))
        .sum();
  }

  /** Runs one round, which must not be empty. */
  public static void compress(
      Collection<CarrySave> sums,
      Compressor compressor,
      Bootstrapper bootstrapper,
      EngineProfile profile) {
    List<Column.Builder> terms =
        Stream.generate(Column.Builder::new).limit(compressor.terms()).toList();
    sums.forEach(sum -> sum.deal(terms, compressor, profile.dimension()));
    List<Column> inputs = terms.stream().map(Column.Builder::build).toList();
    BitSet varying = new BitSet();
    varying.set(0, inputs.size());
    RunPlan plan =
        new RunPlan(compressor.program(), List.of(), inputs.get(0).rows(), varying, profile);
    List<Column> outputs = new Execution(plan, inputs, bootstrapper).run();
    int first = 0;
    for (CarrySave sum : sums) {
      first = sum.collect(outputs, first, compressor);
    }
  }

  private void deal(List<Column.Builder> terms, Compressor compressor, int dimension) {
    for (int place = 0; place < places(); place++) {
      Column pool = pool(place);
      int groups = compressor.groups(pool.rows());
      int taken = compressor.taken(pool.rows());
      Column zeros = Column.clear(groups * terms.size() - taken, row -> 0, dimension);
      Column padded = Column.concat(List.of(pool.window(0, taken), zeros));
      for (int term = 0; term < terms.size(); term++) {
        terms.get(term).add(padded.window(term * groups, (term + 1) * groups));
      }
    }
  }

  /** Takes this sum's rows of a round's digits and carries, and returns the next sum's first. */
  private int collect(List<Column> outputs, int start, Compressor compressor) {
    Column carries = Column.EMPTY;
    int first = start;
    for (int place = 0; place < places(); place++) {
      Column pool = pools.get(place);
      int end = first + compressor.groups(pool.rows());
      Column rest = pool.window(compressor.taken(pool.rows()), pool.rows());
      pools.set(place, Column.concat(List.of(rest, outputs.get(0).window(first, end), carries)));
      carries = outputs.get(1).window(first, end);
      first = end;
    }
    return first;
  }
}
