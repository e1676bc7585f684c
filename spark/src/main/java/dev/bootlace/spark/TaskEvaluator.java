package dev.bootlace.spark;

import dev.bootlace.Evaluator;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.params.EngineProfile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/** One task's use of a server key. A task that computes nothing never loads it. */
final class TaskEvaluator {
  private static final String CACHE_SETTING = "spark.bootlace.keyCacheSize";
  private static final String DEFAULT_CACHE = "2g";

  private record Open(ServerKey key, Evaluator evaluator) {}

  private final ServerKeyReference reference;
  private final Cluster cluster;
  private @Nullable Open open;

  TaskEvaluator(ServerKeyReference reference, Cluster cluster) {
    this.reference = reference;
    this.cluster = cluster;
  }

  ServerKey key() {
    return open().key();
  }

  EngineProfile profile() {
    return CoreAccess.get().profileOf(key().parameters());
  }

  /** Runs work on as many threads as the task has CPUs, and reports what it took. */
  <T> T call(Function<Evaluator, T> work) {
    Evaluator evaluator = open().evaluator();
    long bootstraps = evaluator.bootstraps();
    long nanos = CoreAccess.get().nativeNanos(evaluator);
    Tasks.throwIfKilled();
    T result = work.apply(evaluator);
    cluster.addWork(
        evaluator.bootstraps() - bootstraps, CoreAccess.get().nativeNanos(evaluator) - nanos);
    return result;
  }

  private Open open() {
    if (open == null) {
      KeyCache.Lease lease = acquire();
      Tasks.atEnd(lease::close);
      Evaluator.Builder evaluator = Evaluator.builder(lease.key()).threads(Tasks.cpus());
      open =
          new Open(lease.key(), evaluator.progress((done, total) -> Tasks.throwIfKilled()).build());
    }
    return open;
  }

  private KeyCache.Lease acquire() {
    try {
      return KeyCache.SHARED.acquire(
          reference.keyId() + reference.sha256(),
          SparkEnv.get().conf().getSizeAsBytes(CACHE_SETTING, DEFAULT_CACHE),
          new KeyLoader(reference, cluster),
          Tasks::throwIfKilled);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
