package dev.bootlace.spark;

import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;

/** A cluster whose driver has a context, and so accumulators and Hadoop settings of its own. */
final class ClassicCluster extends Cluster {
  private static final long serialVersionUID = 1;

  private final LongAccumulator bootstraps;
  private final LongAccumulator nativeNanos;
  private final LongAccumulator keyLoads;
  private final Broadcast<SerializableConfiguration> hadoop;

  private ClassicCluster(SparkContext context) {
    bootstraps = context.longAccumulator("bootlace.bootstraps");
    nativeNanos = context.longAccumulator("bootlace.nativeNanos");
    keyLoads = context.longAccumulator("bootlace.keyLoads");
    hadoop =
        JavaSparkContext.fromSparkContext(context)
            .broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
  }

  static Cluster open(SparkSession spark) {
    return new ClassicCluster(spark.sparkContext());
  }

  Configuration hadoopConfiguration() {
    return hadoop.value().value();
  }

  @Override
  void addWork(long count, long nanos) {
    bootstraps.add(count);
    nativeNanos.add(nanos);
  }

  @Override
  void addKeyLoad() {
    keyLoads.add(1);
  }

  @Override
  Optional<Counts> counts() {
    return Optional.of(new Counts(bootstraps.sum(), nativeNanos.sum(), keyLoads.sum()));
  }
}
