package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedInts;
import dev.bootlace.EncryptionKey;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gathers a partition's rows into packs, and encrypts some of their columns. */
final class EncryptTask implements MapPartitionsFunction<Row, Row> {
  private static final long serialVersionUID = 1;

  /** The rows of a pack on a set without batches: those that share one public-key mask. */
  private static final int UNBATCHED_ROWS = 1024;

  private static final long MAX_GATHERED_BYTES = 16L << 20;

  private final PackedSchema packed;
  private final byte[] storedKey;
  private final boolean secret;

  /** Takes a stored client key if {@code secret}, and otherwise a stored encryption key. */
  EncryptTask(PackedSchema packed, byte[] storedKey, boolean secret) {
    this.packed = packed;
    this.storedKey = storedKey;
    this.secret = secret;
  }

  static PackedSchema schemaOf(StructType plain, Map<String, IntType> types, String keyId) {
    Checks.require(!types.isEmpty(), "the count of columns to encrypt", 0, "at least 1");
    types.keySet().forEach(name -> Frames.indexOf(plain, name));
    List<StructField> fields = new ArrayList<>();
    for (StructField field : plain.fields()) {
      if (EncryptedColumn.marks(field)) {
        throw new IllegalArgumentException(
            "column " + quote(field.name()) + " is already encrypted; encrypt all in one call");
      }
      IntType type = types.get(field.name());
      if (type == null) {
        fields.add(PackedSchema.packed(field));
      } else {
        PlainValues.requireWhole(field.name(), field.dataType());
        fields.add(
            new EncryptedColumn(field.name(), type, keyId, field.dataType())
                .field(field.metadata()));
      }
    }
    return new PackedSchema(fields);
  }

  @Override
  public Iterator<Row> call(Iterator<Row> rows) throws IOException {
    if (secret) {
      ClientKey key = ShippedClientKey.openInTask(storedKey);
      return packs(rows, key.parameters(), key::encrypt);
    }
    EncryptionKey key = EncryptionKey.readFrom(new ByteArrayInputStream(storedKey));
    return packs(rows, key.parameters(), key::encrypt);
  }

  private Iterator<Row> packs(
      Iterator<Row> rows,
      Parameters parameters,
      BiFunction<IntType, BigInteger[], EncryptedInts> cipher) {
    int most = Math.max(parameters.batchSize(), UNBATCHED_ROWS);
    // A fresh digit takes at most two words.
    long encryptedBytes =
        IntStream.range(0, packed.schema().size())
            .filter(packed::isEncrypted)
            .mapToLong(
                index ->
                    2L
                        * Integer.BYTES
                        * CoreAccess.get()
                            .profileOf(parameters)
                            .columnsOf(packed.encrypted(index).type()))
            .sum();
    return Lazily.steps(
        rows::hasNext,
        () -> {
          List<Row> gathered = new ArrayList<>();
          for (long bytes = 0;
              gathered.size() < most && bytes < MAX_GATHERED_BYTES && rows.hasNext(); ) {
            Row row = rows.next();
            gathered.add(row);
            bytes += encryptedBytes + ValueSizes.of(row);
          }
          return pack(gathered, cipher).toRows();
        });
  }

  private Pack pack(List<Row> rows, BiFunction<IntType, BigInteger[], EncryptedInts> cipher) {
    List<Pack.Part> parts = new ArrayList<>();
    for (int index = 0; index < packed.schema().size(); index++) {
      Tasks.throwIfKilled();
      List<@Nullable Object> values = new ArrayList<>();
      for (Row row : rows) {
        values.add(row.get(index));
      }
      if (packed.isEncrypted(index)) {
        EncryptedColumn column = packed.encrypted(index);
        BitSet nulls = new BitSet();
        BigInteger[] integers = PlainValues.integers(column.name(), column.type(), values, nulls);
        parts.add(Cell.of(column, cipher.apply(column.type(), integers), nulls));
      } else {
        parts.add(new Pack.Clear(values));
      }
    }
    return new Pack(rows.size(), parts);
  }
}
