package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The columns of a packed frame. One with Bootlace's metadata is encrypted, an array has a clear
 * value for each row, and any other has one value for the whole pack.
 */
final class PackedSchema implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String PLAIN_ENTRY = "bootlace_plain";

  private final StructType schema;
  private final TreeMap<Integer, EncryptedColumn> encrypted = new TreeMap<>();

  PackedSchema(StructType schema) {
    this.schema = schema;
    Frames.requireDistinct(schema);
    for (int index = 0; index < schema.size(); index++) {
      if (EncryptedColumn.marks(field(index))) {
        encrypted.put(index, EncryptedColumn.of(field(index)));
      }
    }
    if (encrypted.isEmpty()) {
      throw new IllegalArgumentException(
          "the frame has no encrypted column: it must come from encrypt, evaluate or aggregate,"
              + " and be stored in a format that keeps column metadata, such as Parquet");
    }
  }

  PackedSchema(List<StructField> fields) {
    this(new StructType(fields.toArray(StructField[]::new)));
  }

  /** Returns the packed form of a clear column. */
  static StructField packed(StructField plain) {
    DataType array = DataTypes.createArrayType(plain.dataType(), plain.nullable());
    return new StructField(plain.name(), array, true, setAside(plain.metadata()).build());
  }

  /**
   * Spark acts on some metadata, such as a VARCHAR's length, which does not suit a packed column.
   */
  static MetadataBuilder setAside(Metadata plain) {
    MetadataBuilder builder = new MetadataBuilder();
    return plain.equals(Metadata.empty()) ? builder : builder.putMetadata(PLAIN_ENTRY, plain);
  }

  static String lostMetadata(String column) {
    return "column %s is binary without Bootlace's metadata, which an expression over an encrypted column drops"
        .formatted(quote(column));
  }

  /** Returns these columns, and an encrypted one if there is none among them, to count rows by. */
  List<String> withRowCounter(Collection<String> names) {
    Set<String> kept = new LinkedHashSet<>(names);
    if (names.stream().map(this::indexOf).toList().stream().noneMatch(this::isEncrypted)) {
      kept.add(field(encrypted.firstKey()).name());
    }
    return List.copyOf(kept);
  }

  StructType schema() {
    return schema;
  }

  int indexOf(String name) {
    return Frames.indexOf(schema, name);
  }

  boolean isEncrypted(int index) {
    return encrypted.containsKey(index);
  }

  EncryptedColumn encrypted(int index) {
    return Objects.requireNonNull(encrypted.get(index));
  }

  void requireKey(String keyId) {
    encrypted.values().forEach(column -> column.requireKey(keyId));
  }

  /** Returns a column as it is after decrypting and unpacking. */
  StructField plainField(int index) {
    StructField field = field(index);
    Metadata plain =
        field.metadata().contains(PLAIN_ENTRY)
            ? field.metadata().getMetadata(PLAIN_ENTRY)
            : Metadata.empty();
    if (isEncrypted(index)) {
      return new StructField(field.name(), encrypted(index).plainType(), true, plain);
    }
    return field.dataType() instanceof ArrayType array
        ? new StructField(field.name(), array.elementType(), array.containsNull(), plain)
        : field;
  }

  StructType plainSchema() {
    return new StructType(
        IntStream.range(0, schema.size()).mapToObj(this::plainField).toArray(StructField[]::new));
  }

  Pack read(Row row) {
    List<Pack.Part> parts = new ArrayList<>();
    for (int index = 0; index < schema.size(); index++) {
      parts.add(partOf(row, index));
    }
    int rows = ((Cell) parts.get(encrypted.firstKey())).rows();
    for (int index = 0; index < parts.size(); index++) {
      Pack.Part part = parts.get(index);
      int own =
          part instanceof Cell cell
              ? cell.rows()
              : part instanceof Pack.Clear clear ? clear.values().size() : rows;
      if (own != rows) {
        throw new IllegalArgumentException(
            "the columns of a pack differ in length: %s has %s rows and %s has %s"
                .formatted(
                    quote(field(encrypted.firstKey()).name()),
                    rows,
                    quote(field(index).name()),
                    own));
      }
    }
    return new Pack(rows, parts);
  }

  private Pack.Part partOf(Row row, int index) {
    if (!isEncrypted(index) && !(field(index).dataType() instanceof ArrayType)) {
      if (row.get(index) instanceof byte[] bytes && Cell.looksLikeOne(bytes)) {
        throw new IllegalArgumentException(lostMetadata(field(index).name()));
      }
      return new Pack.Constant(row.get(index));
    }
    if (row.isNullAt(index)) {
      throw new IllegalArgumentException(
          "a whole cell of column %s is null, as after an outer join or a merge of schemas"
              .formatted(quote(field(index).name())));
    }
    return isEncrypted(index)
        ? Cell.parse(encrypted(index), (byte[]) row.get(index))
        : new Pack.Clear(new ArrayList<>(row.getList(index)));
  }

  private StructField field(int index) {
    return schema.fields()[index];
  }
}
