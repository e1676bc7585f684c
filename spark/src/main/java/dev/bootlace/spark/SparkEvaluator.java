package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.Circuit;
import dev.bootlace.Parameters;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.jni.NativeEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Runs circuits over the packed frames of {@link EncryptedFrames}, with a server key alone. Like
 * Spark's own transformations, its calls check the schema at once and compute later.
 *
 * <p>Each input of a circuit is the column of that exact name: an encrypted one of the same type,
 * or a clear one of booleans or integers. A result that depends on clear columns alone is
 * <em>not</em> encrypted. A value is null wherever an input that it depends on is null, even in the
 * branch that a {@code select} does not take.
 */
public final class SparkEvaluator {
  /** What Spark allows by default for the JVM's own needs. */
  private static final long BASE_OVERHEAD_MIB = 384;

  private final ServerKeyReference key;
  private final Cluster cluster;

  private SparkEvaluator(ServerKeyReference key, Cluster cluster) {
    this.key = key;
    this.cluster = cluster;
  }

  public static SparkEvaluator of(SparkSession spark, ServerKeyReference key) {
    return new SparkEvaluator(Objects.requireNonNull(key, "key"), Cluster.of(spark));
  }

  /**
   * Returns the {@code spark.executor.memoryOverhead}, such as {@code 2560m}, for executors that
   * run a circuit.
   *
   * @param executorCores the value of {@code spark.executor.cores}
   * @param taskCpus the value of {@code spark.task.cpus}
   * @param keys how many server keys of the set an executor holds: all that it ever uses, or as
   *     many as {@code spark.bootlace.keyCacheSize} allows
   */
  public static String memoryOverhead(
      Parameters parameters, Circuit circuit, int executorCores, int taskCpus, int keys) {
    Checks.requireRange("the count of keys", keys, 1, Short.MAX_VALUE);
    Checks.requireRange("the CPUs of a task", taskCpus, 1, NativeEngine.MAX_THREADS);
    Checks.requireRange("the cores of an executor", executorCores, taskCpus, Short.MAX_VALUE);
    int rows = RowProgram.rowsOfRun(circuit, CoreAccess.get().profileOf(parameters));
    long key = parameters.serverKeyMemory();
    long work = CoreAccess.get().plan(parameters, circuit, rows, taskCpus).nativeBytes() - key;
    long bytes = keys * key + executorCores / taskCpus * work;
    // The tenth is for the allocator's slack.
    return (BASE_OVERHEAD_MIB + ((bytes + bytes / 10) >> 20) + 1) + "m";
  }

  /**
   * Adds a column for each output of a circuit, or replaces the one of that name. A comparison
   * gives an encrypted mask, and removes no row.
   *
   * @throws IllegalArgumentException if the circuit has a sum or count, or does not fit the frame
   */
  public Dataset<Row> evaluate(Dataset<Row> frame, Circuit circuit) {
    EvaluateTask task = new EvaluateTask(circuit, new PackedSchema(frame.schema()), key, cluster);
    return Frames.mapPartitions(frame, task, task.schema());
  }

  /**
   * Runs a circuit whose outputs are totals, over all rows or over each group of clear values. The
   * result is a packed frame with the grouping columns and the outputs. Nulls are left out: a count
   * of no values is 0, as is a sum of no single bits, and any other sum of none is null. One total
   * takes up to 2^32 - 1 values.
   *
   * @throws IllegalArgumentException if an output is not a total, a sum depends on another sum, or
   *     the circuit does not fit the frame
   */
  public Dataset<Row> aggregate(Dataset<Row> frame, Circuit circuit, String... groupBy) {
    Dataset<Row> needed = select(frame, circuit, groupBy);
    PackedSchema packed = new PackedSchema(needed.schema());
    int[] keyColumns = Arrays.stream(groupBy).mapToInt(packed::indexOf).toArray();
    List<StructField> keys = new ArrayList<>();
    StructType shuffled = new StructType();
    for (int index : keyColumns) {
      StructField field = packed.plainField(index);
      if (packed.isEncrypted(index)) {
        throw new IllegalArgumentException(
            "grouping column %s is encrypted; count or sum under a mask for each of its values"
                .formatted(quote(field.name())));
      }
      Groups.requireKeyType(field);
      shuffled = shuffled.add("key" + keys.size(), field.dataType());
      keys.add(field);
    }
    Column[] byKey =
        Arrays.stream(shuffled.fieldNames()).map(Frames::column).toArray(Column[]::new);
    Dataset<Row> partials =
        Frames.mapPartitions(
            needed,
            new PartialSumTask(circuit, packed, keyColumns, key, cluster),
            shuffled.add("sums", DataTypes.BinaryType));
    FinalSumTask last = new FinalSumTask(circuit, keys, key, cluster);
    return Frames.mapPartitions(
        keys.isEmpty()
            ? withEmptyPartial(partials).repartition(1)
            : partials.repartition(byKey).sortWithinPartitions(byKey),
        last,
        last.schema());
  }

  /** Returns the values bootstrapped by this evaluator's finished tasks; none under Connect. */
  public OptionalLong bootstraps() {
    return cluster.counts().stream().mapToLong(Cluster.Counts::bootstraps).findAny();
  }

  /** Returns the time that those tasks spent in native bootstrapping, added up. */
  public Optional<Duration> nativeTime() {
    return cluster.counts().map(counts -> Duration.ofNanos(counts.nativeNanos()));
  }

  /** Returns how many of those tasks had to load the key. */
  public OptionalLong keyLoads() {
    return cluster.counts().stream().mapToLong(Cluster.Counts::keyLoads).findAny();
  }

  /** Spark cannot see which columns a task reads, and would read them all. */
  private static Dataset<Row> select(Dataset<Row> frame, Circuit circuit, String[] groupBy) {
    List<String> names =
        Stream.concat(circuit.inputs().keySet().stream(), Stream.of(groupBy)).toList();
    return frame.select(
        new PackedSchema(frame.schema())
            .withRowCounter(names).stream().map(Frames::column).toArray(Column[]::new));
  }

  /** Spark runs no task on an empty shuffle, but a total over no rows is still a row. */
  private static Dataset<Row> withEmptyPartial(Dataset<Row> partials) {
    Column nothing = functions.lit(null).cast(DataTypes.BinaryType);
    return partials.union(partials.sparkSession().range(0, 1, 1, 1).select(nothing));
  }
}
