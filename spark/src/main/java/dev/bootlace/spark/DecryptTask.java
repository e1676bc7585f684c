package dev.bootlace.spark;

import dev.bootlace.ClientKey;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Decrypts packs, and gives each of their rows back as one of Spark's. */
final class DecryptTask implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;

  private final PackedSchema packed;
  private final byte[] storedKey;

  DecryptTask(PackedSchema packed, byte[] storedKey) {
    this.packed = packed;
    this.storedKey = storedKey;
  }

  @Override
  public Iterator<Row> call(Iterator<Row> packs) throws IOException {
    return unpack(packs, packed, ShippedClientKey.openInTask(storedKey));
  }

  static Iterator<Row> unpack(Iterator<Row> packs, PackedSchema packed, ClientKey key) {
    StructType plain = packed.plainSchema();
    return Lazily.flatMap(
        packs,
        stored -> {
          Pack pack = packed.read(stored);
          List<List<?>> columns = new ArrayList<>();
          for (int index = 0; index < plain.size(); index++) {
            columns.add(
                packed.isEncrypted(index)
                    ? decrypt(pack.cell(index), packed.encrypted(index).plainType(), key)
                    : pack.clear(index));
          }
          return IntStream.range(0, pack.rows())
              .<Row>mapToObj(
                  row ->
                      new GenericRowWithSchema(
                          columns.stream().map(column -> column.get(row)).toArray(), plain))
              .iterator();
        });
  }

  private static List<?> decrypt(Cell cell, DataType type, ClientKey key) {
    BigInteger[] integers = key.decryptBig(cell.values());
    List<@Nullable Object> values = new ArrayList<>();
    for (int row = 0; row < integers.length; row++) {
      values.add(cell.nulls().get(row) ? null : PlainValues.plain(integers[row], type));
    }
    return values;
  }
}
