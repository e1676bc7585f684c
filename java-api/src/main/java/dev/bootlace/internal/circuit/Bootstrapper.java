package dev.bootlace.internal.circuit;

import dev.bootlace.BootlaceException;
import dev.bootlace.ProgressListener;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Bootstraps sums of samples for one run, and never one that is noisier than the set allows. */
public final class Bootstrapper {
  private static final int BATCH_PER_THREAD = 128;
  private static final int MAX_BATCH = 4096;

  /** A sum to map through a table. Refreshing replaces its terms. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Job(Sample[] terms, int[] factors, int constant, Table table) {
    public static Job of(Sample sample, Table table) {
      return new Job(new Sample[] {sample}, new int[] {1}, 0, table);
    }
  }

  private final long engine;
  private final EngineProfile profile;
  private final int threads;
  private final ProgressListener listener;
  private long done;
  private long total;

  /** Takes the address of a native engine, which must stay alive while this is used. */
  public Bootstrapper(
      long engine, EngineProfile profile, int threads, ProgressListener listener, long expected) {
    this.engine = engine;
    this.profile = profile;
    this.threads = threads;
    this.listener = listener;
    total = expected;
  }

  /** Returns how many samples one native call should take. */
  public static int batchSize(int threads) {
    return Math.min(BATCH_PER_THREAD * threads, MAX_BATCH);
  }

  public int batchSize() {
    return batchSize(threads);
  }

  public long done() {
    return done;
  }

  /**
   * Runs jobs, after refreshing terms of those that are too noisy.
   *
   * @param identity the table that keeps a term's value
   */
  public Sample[] run(List<Job> jobs, Table identity) {
    List<Job> noisy = jobs.stream().filter(this::isTooNoisy).toList();
    // Refreshing is deterministic too, so k copies of a sample part only after k(k - 1)/2 rounds.
    for (int round = 0; !noisy.isEmpty(); round++) {
      int[] chosen = noisy.stream().mapToInt(Bootstrapper::termToRefresh).toArray();
      List<Job> refreshes = new ArrayList<>();
      for (int i = 0; i < chosen.length; i++) {
        Sample[] terms = noisy.get(i).terms();
        Job refresh = Job.of(terms[chosen[i]], identity);
        if (isTooNoisy(refresh) || round > terms.length * terms.length) {
          throw new BootlaceException(
              "an input is too noisy to bootstrap within the failure bound of its parameter set");
        }
        refreshes.add(refresh);
      }
      total += refreshes.size();
      Sample[] refreshed = bootstrap(refreshes);
      for (int i = 0; i < chosen.length; i++) {
        noisy.get(i).terms()[chosen[i]] = refreshed[i];
      }
      noisy = noisy.stream().filter(this::isTooNoisy).toList();
    }
    return bootstrap(jobs);
  }

  private boolean isTooNoisy(Job job) {
    return Sample.combinedVariance(job.terms(), job.factors())
        > profile.noise().allowedVariance(job.table().margin());
  }

  /**
   * Picks the term that adds most variance, counting the noise that it shares with earlier ones.
   */
  private static int termToRefresh(Job job) {
    int chosen = 0;
    double largest = 0;
    double before = 0;
    for (int i = 0; i < job.terms().length; i++) {
      double with = Sample.combinedVariance(Arrays.copyOf(job.terms(), i + 1), job.factors());
      if (with - before > largest) {
        largest = with - before;
        chosen = i;
      }
      before = with;
    }
    return chosen;
  }

  private Sample[] bootstrap(List<Job> jobs) {
    Checks.throwIfInterrupted();
    int[][] sums = new int[jobs.size()][];
    int[] tableOf = new int[jobs.size()];
    IdentityHashMap<Table, Integer> indexes = new IdentityHashMap<>();
    for (int i = 0; i < sums.length; i++) {
      Job job = jobs.get(i);
      sums[i] = Sample.combine(job.terms(), job.factors(), job.constant(), profile.dimension());
      tableOf[i] = indexes.computeIfAbsent(job.table(), unused -> indexes.size());
    }
    int[][] tables = new int[indexes.size()][];
    for (Map.Entry<Table, Integer> entry : indexes.entrySet()) {
      tables[entry.getValue()] = entry.getKey().entries();
    }
    int[][] results = NativeEngine.bootstrap(engine, sums, tables, tableOf, threads, this::beat);
    done += results.length;
    listener.onProgress(done, total);
    return Arrays.stream(results)
        .map(words -> new Sample(words, profile.noise().bootstrapped()))
        .toArray(Sample[]::new);
  }

  private void beat(long finishedInBatch) {
    Checks.throwIfInterrupted();
    listener.onProgress(done + finishedInBatch, total);
  }
}
