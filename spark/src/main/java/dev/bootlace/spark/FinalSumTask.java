package dev.bootlace.spark;

import dev.bootlace.Circuit;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.Results;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.expression.Expression;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The second stage of an aggregation: joins partial sums, sorted by key, and packs the results. */
final class FinalSumTask implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;

  private static final long MAX_READ_BYTES = 32L << 20;

  private final Circuit circuit;
  private final PackedSchema result;
  private final int keyColumns;
  private final ServerKeyReference key;
  private final Cluster cluster;

  FinalSumTask(Circuit circuit, List<StructField> keys, ServerKeyReference key, Cluster cluster) {
    this.circuit = circuit;
    this.key = key;
    this.cluster = cluster;
    keyColumns = keys.size();
    List<StructField> fields = new ArrayList<>(keys.stream().map(PackedSchema::packed).toList());
    circuit
        .outputs()
        .forEach(
            (name, type) ->
                fields.add(
                    EncryptedColumn.computed(name, type, key.keyId()).field(Metadata.empty())));
    result = new PackedSchema(fields);
  }

  StructType schema() {
    return result.schema();
  }

  @Override
  public Iterator<Row> call(Iterator<Row> partials) {
    SplitCircuit split = new SplitCircuit(circuit);
    TaskEvaluator task = new TaskEvaluator(key, cluster);
    Deque<Row> putBack = new ArrayDeque<>();
    BooleanSupplier more = () -> !putBack.isEmpty() || partials.hasNext();
    return Lazily.steps(
        more,
        () -> {
          Groups groups = new Groups(split, task);
          for (long unpressed = 0; more.getAsBoolean(); ) {
            Row row = putBack.isEmpty() ? partials.next() : putBack.pop();
            Groups.Key group = Groups.Key.of(IntStream.range(0, keyColumns).mapToObj(row::get));
            if (!groups.held().containsKey(group) && groups.isFull()) {
              putBack.push(row);
              break;
            }
            GroupSums sums = groups.get(group);
            if (row.get(keyColumns) instanceof byte[] partial) {
              sums.addBytes(partial);
              unpressed += partial.length;
            }
            if (unpressed > MAX_READ_BYTES) {
              groups.compressTo(MAX_READ_BYTES / 4);
              unpressed = 0;
            }
          }
          groups.compressTo(0);
          return finish(groups, split, task).toRows();
        });
  }

  private Pack finish(Groups groups, SplitCircuit split, TaskEvaluator task) {
    List<GroupSums> sums = List.copyOf(groups.held().values());
    Results outputs = task.call(evaluator -> runOutputs(sums, split, task, evaluator));
    List<Pack.Part> parts = new ArrayList<>();
    IntStream.range(0, keyColumns)
        .mapToObj(index -> groups.held().keySet().stream().map(group -> group.get(index)).toList())
        .forEach(values -> parts.add(new Pack.Clear(values)));
    List<BitSet> empty =
        IntStream.range(0, split.sums()).mapToObj(sum -> nulls(sums, sum, split)).toList();
    for (BitSet sources : split.sumsOfOutputs()) {
      EncryptedColumn column = result.encrypted(parts.size());
      parts.add(Cell.of(column, outputs.ints(column.name()), Circuits.nullsOf(sources, empty)));
    }
    return new Pack(sums.size(), parts);
  }

  /** As in SQL, a sum of no values is null, and a count of none is zero. */
  private static BitSet nulls(List<GroupSums> groups, int sum, SplitCircuit split) {
    BitSet nulls = new BitSet();
    if (!split.termType(sum).equals(Expression.BIT)) {
      IntStream.range(0, groups.size())
          .filter(group -> groups.get(group).terms(sum) == 0)
          .forEach(nulls::set);
    }
    return nulls;
  }

  private static Results runOutputs(
      List<GroupSums> groups, SplitCircuit split, TaskEvaluator task, Evaluator evaluator) {
    List<IntType> wordTypes = new ArrayList<>();
    Map<String, EncryptedInts> inputs = new HashMap<>();
    for (int index = 0; index < split.sums(); index++) {
      int sum = index;
      long[] terms = groups.stream().mapToLong(group -> group.terms(sum)).toArray();
      IntType type = split.wordType(sum, Arrays.stream(terms).max().orElse(0));
      wordTypes.add(type);
      inputs.put("first" + sum, word(groups, sum, 0, type, task));
      inputs.put("second" + sum, word(groups, sum, 1, type, task));
      BigInteger[] biases = new BigInteger[terms.length];
      Arrays.setAll(biases, group -> split.bias(sum).multiply(BigInteger.valueOf(terms[group])));
      inputs.put("biases" + sum, evaluator.clearInts(split.sumType(sum), biases));
    }
    return evaluator.run(split.outputs(wordTypes), inputs);
  }

  private static EncryptedInts word(
      List<GroupSums> groups, int sum, int word, IntType type, TaskEvaluator task) {
    List<Column> digits =
        IntStream.range(0, task.profile().columnsOf(type))
            .mapToObj(
                place ->
                    Column.concat(
                        groups.stream().map(group -> group.digit(sum, place, word)).toList()))
            .toList();
    return CoreAccess.get().intsOf(task.key(), type, digits);
  }
}
