package dev.bootlace.spark;

import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** What tasks report to the driver. Spark Connect has no accumulators, so there it is nothing. */
class Cluster implements Serializable {
  private static final long serialVersionUID = 1;

  /** The sums over all tasks that have succeeded. */
  record Counts(long bootstraps, long nativeNanos, long keyLoads) {}

  static Cluster of(SparkSession spark) {
    try {
      return ClassicCluster.open(spark);
    } catch (UnsupportedOperationException | LinkageError e) {
      // The Connect client of Spark 4 refuses to give a context, and that of 3.5 has no such class.
      return new Cluster();
    }
  }

  void addWork(long bootstraps, long nativeNanos) {}

  void addKeyLoad() {}

  Optional<Counts> counts() {
    return Optional.empty();
  }
}
