package dev.bootlace.spark;

import dev.bootlace.Circuit;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.expression.Op;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Runs a circuit over a partition, and puts its outputs beside the rows that they came from. */
final class EvaluateTask implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;

  private final RowProgram program;
  private final PackedSchema result;
  private final int[] columnOfOutput;
  private final ServerKeyReference key;
  private final Cluster cluster;

  EvaluateTask(Circuit circuit, PackedSchema packed, ServerKeyReference key, Cluster cluster) {
    if (!Circuits.needed(CoreAccess.get().expressionOf(circuit), Op.SUM).isEmpty()) {
      throw new IllegalArgumentException(
          "the circuit has a sum or count over rows, which evaluate does not take; use aggregate");
    }
    this.key = key;
    this.cluster = cluster;
    program = new RowProgram(circuit, packed, key.keyId());
    Map<String, StructField> fields = new LinkedHashMap<>();
    Arrays.stream(packed.schema().fields()).forEach(field -> fields.put(field.name(), field));
    circuit
        .outputs()
        .forEach(
            (name, type) ->
                fields.put(
                    name,
                    EncryptedColumn.computed(name, type, key.keyId()).field(Metadata.empty())));
    result = new PackedSchema(List.copyOf(fields.values()));
    columnOfOutput = circuit.outputs().keySet().stream().mapToInt(result::indexOf).toArray();
  }

  StructType schema() {
    return result.schema();
  }

  @Override
  public Iterator<Row> call(Iterator<Row> packs) {
    return Lazily.flatMap(
        program.run(packs, new TaskEvaluator(key, cluster)),
        batch -> Lazily.flatMap(withOutputs(batch), Pack::toRows));
  }

  private Iterator<Pack> withOutputs(RowProgram.Batch batch) {
    int[] nextRow = {0};
    return Lazily.flatMap(
        batch.packs().iterator(),
        pack -> {
          int from = nextRow[0];
          int to = from + pack.rows();
          nextRow[0] = to;
          Pack.Part[] parts = pack.parts().toArray(new Pack.Part[result.schema().size()]);
          for (int output = 0; output < columnOfOutput.length; output++) {
            parts[columnOfOutput[output]] =
                Cell.of(
                    result.encrypted(columnOfOutput[output]),
                    batch.outputs().get(output).slice(from, to),
                    batch.nulls().get(output).get(from, to));
          }
          return List.of(new Pack(pack.rows(), List.of(parts))).iterator();
        });
  }
}
