package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.Circuit;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.Results;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.expression.Op;
import dev.bootlace.internal.params.EngineProfile;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A circuit without totals, bound by name to the columns of a packed frame. */
final class RowProgram implements Serializable {
  private static final long serialVersionUID = 1;

  /** On a set without batches, a run takes as many rows as give this much output. */
  private static final long UNBATCHED_OUTPUT_BYTES = 16L << 20;

  private static final int MAX_UNBATCHED_ROWS = 1024;

  /** Rows with long clear values make a short batch before they fill the heap. */
  private static final long MAX_GATHERED_BYTES = 128L << 20;

  /**
   * One run.
   *
   * @param packs its rows, in order
   * @param outputs of the circuit, in order, for all those rows
   * @param nulls for each output, the rows in which an input that it depends on is null
   */
  record Batch(List<Pack> packs, List<EncryptedInts> outputs, List<BitSet> nulls) {}

  private final Circuit circuit;
  private final PackedSchema packed;

  /** Checks, on the driver, that each input has a column of its type and of this key. */
  RowProgram(Circuit circuit, PackedSchema packed, String keyId) {
    this.circuit = circuit;
    this.packed = packed;
    Checks.require(
        !circuit.inputs().isEmpty(),
        "the circuit's count of inputs",
        0,
        "at least 1; to count rows, declare any column as one");
    circuit
        .inputs()
        .forEach(
            (name, type) -> {
              int index = packed.indexOf(name);
              if (packed.isEncrypted(index)) {
                EncryptedColumn column = packed.encrypted(index);
                column.requireKey(keyId);
                Checks.require(
                    column.type().equals(type),
                    "the type of column " + quote(name),
                    column.type(),
                    type + ", as the circuit's input is");
              } else if (packed.schema().fields()[index].dataType().equals(DataTypes.BinaryType)) {
                throw new IllegalArgumentException(PackedSchema.lostMetadata(name));
              } else {
                PlainValues.requireWhole(name, packed.plainField(index).dataType());
              }
            });
  }

  static int rowsOfRun(Circuit circuit, EngineProfile profile) {
    if (profile.batching().slots() > 1) {
      return profile.batching().slots();
    }
    long digits = circuit.outputs().values().stream().mapToLong(profile::columnsOf).sum();
    long fitting = UNBATCHED_OUTPUT_BYTES / Math.max(1, digits * profile.sampleBytes());
    return (int) Math.max(1, Math.min(MAX_UNBATCHED_ROWS, fitting));
  }

  /** Runs a partition lazily, in full batches but for the last, whatever the sizes of its packs. */
  Iterator<Batch> run(Iterator<Row> stored, TaskEvaluator task) {
    List<BitSet> sources = Circuits.sources(circuit, Op.INPUT);
    Deque<Pack> leftOver = new ArrayDeque<>();
    BooleanSupplier more = () -> !leftOver.isEmpty() || stored.hasNext();
    return Lazily.steps(
        more,
        () -> {
          List<Pack> packs = new ArrayList<>();
          int wanted = rowsOfRun(circuit, task.profile());
          for (long bytes = 0; wanted > 0 && bytes < MAX_GATHERED_BYTES && more.getAsBoolean(); ) {
            Pack pack = leftOver.isEmpty() ? packed.read(stored.next()) : leftOver.pop();
            if (pack.rows() > wanted) {
              leftOver.push(pack.slice(wanted, pack.rows()));
              pack = pack.slice(0, wanted);
            }
            packs.add(pack);
            wanted -= pack.rows();
            bytes += pack.bytes();
          }
          Batch batch = task.call(evaluator -> runBatch(packs, sources, evaluator));
          return List.of(batch).iterator();
        });
  }

  private Batch runBatch(List<Pack> packs, List<BitSet> sources, Evaluator evaluator) {
    Map<String, EncryptedInts> inputs = new HashMap<>();
    List<BitSet> inputNulls = new ArrayList<>();
    circuit
        .inputs()
        .forEach(
            (name, type) -> {
              BitSet nulls = new BitSet();
              int index = packed.indexOf(name);
              inputs.put(
                  name,
                  packed.isEncrypted(index)
                      ? joinCells(packs, index, nulls)
                      : evaluator.clearInts(
                          type, PlainValues.integers(name, type, joinClear(packs, index), nulls)));
              inputNulls.add(nulls);
            });
    Results results = evaluator.run(circuit, inputs);
    return new Batch(
        packs,
        results.names().stream().map(results::ints).toList(),
        sources.stream().map(own -> Circuits.nullsOf(own, inputNulls)).toList());
  }

  private static EncryptedInts joinCells(List<Pack> packs, int index, BitSet nulls) {
    int rows = 0;
    for (Pack pack : packs) {
      int first = rows;
      pack.cell(index).nulls().stream().forEach(row -> nulls.set(first + row));
      rows += pack.rows();
    }
    EncryptedInts[] rest =
        packs.stream().skip(1).map(pack -> pack.cell(index).values()).toArray(EncryptedInts[]::new);
    return packs.get(0).cell(index).values().concat(rest);
  }

  static List<?> joinClear(List<Pack> packs, int index) {
    List<@Nullable Object> values = new ArrayList<>();
    packs.forEach(pack -> values.addAll(pack.clear(index)));
    return values;
  }
}
