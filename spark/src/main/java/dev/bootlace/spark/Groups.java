package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.circuit.CarrySave;
import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.lowering.Lowering;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The groups that one task holds. All their sums share each round's batches. */
final class Groups {
  /** A pool can keep two samples, so this many take up to about 64 MiB. */
  private static final int MAX_POOLS = 8192;

  private static final List<DataType> KEY_TYPES =
      List.of(
          DataTypes.StringType,
          DataTypes.BinaryType,
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  /** The clear values of a group. They are equal here exactly if they are to Spark. */
  record Key(List<@Nullable Object> comparable) {
    static Key of(Stream<?> values) {
      return new Key(values.map(Key::toComparable).toList());
    }

    @SuppressWarnings("ByteBufferBackingArray") // Wrapped below.
    @Nullable Object get(int index) {
      Object value = comparable.get(index);
      return value instanceof ByteBuffer bytes ? bytes.array() : value;
    }

    /** Adding zero turns -0.0 into 0.0. */
    private static @Nullable Object toComparable(@Nullable Object value) {
      if (value instanceof Double number) {
        return number + 0.0;
      } else if (value instanceof Float number) {
        return number + 0.0f;
      }
      return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
  }

  private final SplitCircuit split;
  private final TaskEvaluator task;
  private final Map<Key, GroupSums> held = new LinkedHashMap<>();
  private @Nullable Compressor compressor;

  Groups(SplitCircuit split, TaskEvaluator task) {
    this.split = split;
    this.task = task;
  }

  static void requireKeyType(StructField field) {
    Checks.require(
        KEY_TYPES.contains(field.dataType()) || field.dataType() instanceof DecimalType,
        "the type of grouping column " + quote(field.name()),
        field.dataType().simpleString(),
        "a number, boolean, date, timestamp, binary, or string without a collation");
  }

  Map<Key, GroupSums> held() {
    return held;
  }

  GroupSums get(Key key) {
    return held.computeIfAbsent(key, unused -> new GroupSums(split, task));
  }

  boolean isFull() {
    int pools = 0;
    for (int sum = 0; sum < split.sums(); sum++) {
      pools += task.profile().columnsOf(split.wordType(sum, Short.MAX_VALUE));
    }
    return held.size() > 1 && (long) held.size() * pools > MAX_POOLS;
  }

  /** Runs rounds as long as they fill a batch. */
  void compressFullBatches() {
    compressWhile(size -> size >= task.profile().batching().slots());
  }

  /** Runs rounds until the digits take at most so many bytes, or the sums are finished. */
  void compressTo(long bytes) {
    compressWhile(size -> held.values().stream().mapToLong(GroupSums::digitBytes).sum() > bytes);
  }

  private void compressWhile(LongPredicate isWorthARound) {
    if (held.isEmpty()) {
      return;
    }
    if (compressor == null) {
      compressor = Lowering.compressor(task.profile());
    }
    Compressor adder = compressor;
    List<CarrySave> sums = held.values().stream().flatMap(group -> group.sums().stream()).toList();
    for (long size; (size = CarrySave.roundSize(sums, adder)) > 0 && isWorthARound.test(size); ) {
      task.call(
          evaluator ->
              CoreAccess.get()
                  .withBootstrapper(
                      evaluator,
                      bootstrapper -> {
                        CarrySave.compress(sums, adder, bootstrapper, task.profile());
                        return sums;
                      }));
    }
  }
}
