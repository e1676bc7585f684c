package dev.bootlace.spark;

import dev.bootlace.Circuit;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.circuit.CarrySave;
import dev.bootlace.internal.column.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** The first stage of an aggregation: each output row has a group's key and its partial sums. */
final class PartialSumTask implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;

  /**
   * A last round costs a whole batch however few digits it has, so up to this many bytes of them
   * are left to the second stage, which fills its batches from all partitions.
   */
  private static final long SHUFFLED_BYTES = 256 << 10;

  /** A waiting digit keeps its segment alive, so sparse columns need rounds before batches fill. */
  private static final long MAX_RETAINED_BYTES = 64L << 20;

  private final Circuit circuit;
  private final RowProgram terms;
  private final int[] keyColumns;
  private final ServerKeyReference key;
  private final Cluster cluster;

  PartialSumTask(
      Circuit circuit,
      PackedSchema packed,
      int[] keyColumns,
      ServerKeyReference key,
      Cluster cluster) {
    this.circuit = circuit;
    this.keyColumns = keyColumns;
    this.key = key;
    this.cluster = cluster;
    terms = new RowProgram(new SplitCircuit(circuit).terms(), packed, key.keyId());
  }

  @Override
  public Iterator<Row> call(Iterator<Row> packs) {
    SplitCircuit split = new SplitCircuit(circuit);
    TaskEvaluator task = new TaskEvaluator(key, cluster);
    Iterator<RowProgram.Batch> batches = terms.run(packs, task);
    return Lazily.steps(
        batches::hasNext,
        () -> {
          Groups groups = new Groups(split, task);
          for (long retained = 0; !groups.isFull() && batches.hasNext(); ) {
            retained += add(batches.next(), groups, task);
            groups.compressFullBatches();
            if (retained > MAX_RETAINED_BYTES) {
              groups.compressTo(0);
              retained = 0;
            }
          }
          groups.compressTo(SHUFFLED_BYTES);
          return groups.held().entrySet().stream()
              .map(group -> rowOf(group.getKey(), group.getValue()))
              .iterator();
        });
  }

  private Row rowOf(Groups.Key group, GroupSums sums) {
    @Nullable Object[] values = new Object[keyColumns.length + 1];
    Arrays.setAll(values, index -> index < keyColumns.length ? group.get(index) : sums.toBytes());
    return RowFactory.create(values);
  }

  /** Returns the bytes of the terms. */
  private long add(RowProgram.Batch batch, Groups groups, TaskEvaluator task) {
    long bytes = 0;
    List<List<?>> keys = new ArrayList<>();
    Arrays.stream(keyColumns)
        .forEach(index -> keys.add(RowProgram.joinClear(batch.packs(), index)));
    List<GroupSums> groupOfRow =
        IntStream.range(0, batch.outputs().get(0).rows())
            .mapToObj(
                row -> groups.get(Groups.Key.of(keys.stream().map(column -> column.get(row)))))
            .toList();
    for (int sum = 0; sum < batch.outputs().size(); sum++) {
      List<Column> digits = CoreAccess.get().columnsOf(task.key(), batch.outputs().get(sum));
      bytes += digits.stream().mapToLong(digit -> GroupSums.bytesOf(digit, task.profile())).sum();
      int[] places =
          IntStream.range(0, digits.size()).filter(place -> !isZero(digits.get(place))).toArray();
      BitSet nulls = batch.nulls().get(sum);
      for (int from = nulls.nextClearBit(0); from < groupOfRow.size(); ) {
        GroupSums group = groupOfRow.get(from);
        int to = from + 1;
        while (to < groupOfRow.size() && !nulls.get(to) && groupOfRow.get(to) == group) {
          to++;
        }
        CarrySave pools = group.admit(sum, to - from);
        for (int place : places) {
          pools.add(place, digits.get(place).window(from, to));
        }
        from = nulls.nextClearBit(to);
      }
    }
    return bytes;
  }

  private static boolean isZero(Column digits) {
    return digits.isClear() && Arrays.stream(digits.clearBodies()).allMatch(body -> body == 0);
  }
}
