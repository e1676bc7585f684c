package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.FormatException;
import dev.bootlace.IntType;
import dev.bootlace.internal.Checks;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/**
 * What the metadata of an encrypted column says.
 *
 * @param name of the column
 * @param type of its values
 * @param keyId of the client key that decrypts it
 * @param plainType that it decrypts to
 */
record EncryptedColumn(String name, IntType type, String keyId, DataType plainType)
    implements Serializable {
  private static final String ENTRY = "bootlace";

  static EncryptedColumn computed(String name, IntType type, String keyId) {
    return new EncryptedColumn(name, type, keyId, PlainValues.typeFor(type));
  }

  static boolean marks(StructField field) {
    return field.metadata().contains(ENTRY);
  }

  static EncryptedColumn of(StructField field) {
    Checks.require(
        field.dataType().equals(DataTypes.BinaryType),
        "the type of encrypted column " + quote(field.name()),
        field.dataType().simpleString(),
        "binary");
    try {
      Metadata own = field.metadata().getMetadata(ENTRY);
      String type = own.getString("type");
      Checks.require(type.matches("[ui][0-9]{1,4}"), "its type", quote(type), "like u8 or i32");
      int width = Integer.parseInt(type.substring(1));
      return new EncryptedColumn(
          field.name(),
          type.startsWith("i") ? IntType.signed(width) : IntType.unsigned(width),
          own.getString("key_id"),
          DataType.fromDDL(own.getString("plain_type")));
    } catch (Exception e) { // Scala throws checked exceptions undeclared.
      throw new IllegalArgumentException(
          "the metadata of column " + quote(field.name()) + " is damaged: " + e.getMessage(), e);
    }
  }

  StructField field(Metadata plain) {
    Metadata own =
        new MetadataBuilder()
            .putString("type", type.toString())
            .putString("key_id", keyId)
            .putString("plain_type", plainType.simpleString())
            .build();
    Metadata all = PackedSchema.setAside(plain).putMetadata(ENTRY, own).build();
    return new StructField(name, DataTypes.BinaryType, true, all);
  }

  void requireKey(String id) {
    if (!keyId.equals(id)) {
      throw new IllegalArgumentException(
          "column %s was encrypted under another client's key: its key id is %s, and this key's is %s"
              .formatted(quote(name), keyId, id));
    }
  }

  UncheckedIOException badCell(String problem) {
    String message = "a cell of column " + quote(name) + " cannot be read: " + problem;
    return new UncheckedIOException(message, new FormatException(message));
  }
}
