package dev.bootlace.internal.circuit;

import dev.bootlace.BootlaceException;
import dev.bootlace.ProgressListener;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Bootstraps sums of columns for one run, and never one that is noisier than the set allows. */
public final class Bootstrapper {
  /** Rows of each term that are written out at once, while they are added up. */
  private static final int CHUNK_ROWS = 64;

  /** Of terms that gain alike but for rounding, the last is refreshed. */
  private static final double TIE = 1e-9;

  /**
   * A sum to map through one or more tables. A term of one row is broadcast.
   *
   * @param identity the table that keeps a term's value, for refreshing
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Job(
      List<Column> terms, int[] factors, int constant, List<Table> tables, Table identity) {
    private boolean isClear() {
      for (Column term : terms) {
        if (!term.isClear()) {
          return false;
        }
      }
      return true;
    }
  }

  /** The rows of a job that one batch takes, and the builders of its results. */
  private record Piece(Job job, int from, int to, List<Column.Builder> results) {}

  /** A row whose terms are being replaced by refreshed ones, and its place in the batch. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record NoisyRow(Sample[] terms, Job job, int index) {}

  private final long engine;
  private final EngineProfile profile;
  private final int threads;
  private final ProgressListener listener;
  private long done;
  private long total;
  private long nativeNanos;

  /** Takes the address of a native engine, which must stay alive while this is used. */
  public Bootstrapper(
      long engine, EngineProfile profile, int threads, ProgressListener listener, long expected) {
    this.engine = engine;
    this.profile = profile;
    this.threads = threads;
    this.listener = listener;
    total = expected;
  }

  private int batchSize() {
    return profile.batching().batchSize(threads);
  }

  public long done() {
    return done;
  }

  public long nativeNanos() {
    return nativeNanos;
  }

  /**
   * Runs jobs over some rows, in full batches but for the last. Returns a column for each table of
   * each job.
   */
  public List<Column> run(List<Job> jobs, int rows) {
    List<Column.Builder> results = new ArrayList<>();
    List<Piece> batch = new ArrayList<>();
    int filled = 0;
    for (Job job : jobs) {
      List<Column.Builder> own = new ArrayList<>();
      while (own.size() < job.tables().size()) {
        own.add(new Column.Builder());
      }
      results.addAll(own);
      if (job.isClear()) {
        runInTheClear(job, rows, own);
        continue;
      }
      for (int from = 0; from < rows; ) {
        int count = Math.min(rows - from, batchSize() - filled);
        batch.add(new Piece(job, from, from + count, own));
        from += count;
        filled += count;
        if (filled == batchSize()) {
          runBatch(batch, filled);
          batch.clear();
          filled = 0;
        }
      }
    }
    if (filled > 0) {
      runBatch(batch, filled);
    }
    List<Column> columns = new ArrayList<>();
    for (Column.Builder result : results) {
      columns.add(result.build());
    }
    return columns;
  }

  private void runInTheClear(Job job, int rows, List<Column.Builder> results) {
    int[] phases = new int[rows];
    Arrays.fill(phases, job.constant());
    for (int i = 0; i < job.factors().length; i++) {
      int[] bodies = job.terms().get(i).clearBodies();
      for (int row = 0; row < rows; row++) {
        phases[row] += job.factors()[i] * bodies[row % bodies.length];
      }
    }
    for (int i = 0; i < results.size(); i++) {
      Table table = job.tables().get(i);
      results.get(i).add(Column.clear(rows, row -> table.apply(phases[row]), profile.dimension()));
      total -= rows;
    }
  }

  private void runBatch(List<Piece> pieces, int samples) {
    int[][] sums = new int[samples][];
    refresh(addUp(pieces, sums), sums);

    int count = 0;
    for (Piece piece : pieces) {
      count += piece.job().tables().size() * (piece.to() - piece.from());
    }
    int[] sampleOf = new int[count];
    List<Table> tableOf = new ArrayList<>();
    int first = 0;
    for (Piece piece : pieces) {
      for (Table table : piece.job().tables()) {
        for (int row = 0; row < piece.to() - piece.from(); row++) {
          sampleOf[tableOf.size()] = first + row;
          tableOf.add(table);
        }
      }
      first += piece.to() - piece.from();
    }
    Column outputs = bootstrap(sums, sampleOf, tableOf);

    int taken = 0;
    for (Piece piece : pieces) {
      for (Column.Builder result : piece.results()) {
        result.add(outputs.slice(taken, taken + piece.to() - piece.from()));
        taken += piece.to() - piece.from();
      }
    }
  }

  /** Fills in the sums, except for those that are too noisy, which it returns. */
  private List<NoisyRow> addUp(List<Piece> pieces, int[][] sums) {
    List<NoisyRow> noisy = new ArrayList<>();
    int index = 0;
    for (Piece piece : pieces) {
      Job job = piece.job();
      double allowed = allowedVariance(job.tables());
      for (int from = piece.from(); from < piece.to(); from += CHUNK_ROWS) {
        Checks.throwIfInterrupted();
        int count = Math.min(CHUNK_ROWS, piece.to() - from);
        List<Sample[]> chunks = new ArrayList<>();
        for (Column term : job.terms()) {
          chunks.add(term.rows() == 1 ? term.samples(0, 1) : term.samples(from, count));
        }
        for (int row = 0; row < count; row++, index++) {
          Sample[] terms = new Sample[chunks.size()];
          for (int i = 0; i < terms.length; i++) {
            terms[i] = chunks.get(i)[row % chunks.get(i).length];
          }
          if (Sample.combinedVariance(terms, job.factors()) > allowed) {
            noisy.add(new NoisyRow(terms, job, index));
          } else {
            sums[index] = Sample.combine(terms, job.factors(), job.constant(), profile.dimension());
          }
        }
      }
    }
    return noisy;
  }

  /** Refreshing is deterministic too, so k copies of a sample part only after k(k - 1)/2 rounds. */
  private void refresh(List<NoisyRow> rows, int[][] sums) {
    List<NoisyRow> noisy = rows;
    for (int round = 0; !noisy.isEmpty(); round++) {
      int[] chosen = noisy.stream().mapToInt(this::termToRefresh).toArray();
      int[][] samples = new int[chosen.length][];
      for (int i = 0; i < chosen.length; i++) {
        Sample[] terms = noisy.get(i).terms();
        if (terms[chosen[i]].variance() > allowedVariance(List.of(noisy.get(i).job().identity()))
            || round > terms.length * terms.length) {
          throw new BootlaceException(
              "an input is too noisy to bootstrap within the failure bound of its parameter set");
        }
        samples[i] = terms[chosen[i]].words();
      }
      total += samples.length;
      Column refreshed =
          bootstrap(
              samples,
              IntStream.range(0, samples.length).toArray(),
              noisy.stream().map(row -> row.job().identity()).toList());
      List<NoisyRow> left = new ArrayList<>();
      for (int i = 0; i < chosen.length; i++) {
        NoisyRow row = noisy.get(i);
        Job job = row.job();
        row.terms()[chosen[i]] = refreshed.samples(i, 1)[0];
        if (Sample.combinedVariance(row.terms(), job.factors()) > allowedVariance(job.tables())) {
          left.add(row);
        } else {
          sums[row.index()] =
              Sample.combine(row.terms(), job.factors(), job.constant(), profile.dimension());
        }
      }
      noisy = left;
    }
  }

  private double allowedVariance(List<Table> tables) {
    double margin = Double.POSITIVE_INFINITY;
    for (Table table : tables) {
      margin = Math.min(margin, table.margin());
    }
    return profile.noise().allowedVariance(margin);
  }

  /** Picks the term whose refresh takes most variance off: its excess, and what it shares. */
  private int termToRefresh(NoisyRow row) {
    int chosen = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < row.terms().length; i++) {
      int[] others = row.job().factors().clone();
      double own =
          Math.min(row.terms()[i].variance(), profile.noise().bootstrapped())
              * others[i]
              * others[i];
      others[i] = 0;
      double after = Sample.combinedVariance(row.terms(), others) + own;
      if (after <= least * (1 + TIE)) {
        least = after;
        chosen = i;
      }
    }
    return chosen;
  }

  private Column bootstrap(int[][] samples, int[] sampleOf, List<Table> tableOfOutput) {
    Checks.throwIfInterrupted();
    IdentityHashMap<Table, Integer> indexes = new IdentityHashMap<>();
    int[] tableOf = new int[tableOfOutput.size()];
    for (int i = 0; i < tableOf.length; i++) {
      tableOf[i] = indexes.computeIfAbsent(tableOfOutput.get(i), unused -> indexes.size());
    }
    int[][] tables = new int[indexes.size()][];
    indexes.forEach((table, index) -> tables[index] = table.entries());
    long start = System.nanoTime();
    int[][] runs =
        NativeEngine.bootstrap(engine, samples, tables, sampleOf, tableOf, threads, this::beat);
    nativeNanos += System.nanoTime() - start;
    done += tableOf.length;
    listener.onProgress(done, total);
    return Column.ofRuns(runs, profile.dimension(), profile.noise().bootstrapped());
  }

  private void beat(long finishedInBatch) {
    Checks.throwIfInterrupted();
    listener.onProgress(done + finishedInBatch, total);
  }
}
