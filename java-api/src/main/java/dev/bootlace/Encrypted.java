package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.ColumnCodec;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.store.StoredWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of encrypted values, one for each row. Immutable, on the heap, and with nothing to
 * close. Equality compares ciphertexts, so two encryptions of one value differ.
 */
public abstract sealed class Encrypted implements Serializable
    permits EncryptedBits, EncryptedDigits, EncryptedInts {
  private static final long serialVersionUID = 1;

  private final transient KeyIdentity identity;
  private final transient Layout layout;
  private final transient List<Column> columns;

  Encrypted(
      KeyIdentity identity, Layout.Type type, int width, int digitBits, List<Column> columns) {
    this.identity = identity;
    this.columns = List.copyOf(columns);
    layout = new Layout(type, width, digitBits, columns.get(0).rows());
  }

  /**
   * Reads a ciphertext of any type.
   *
   * @throws FormatException if the file is damaged or holds something else
   */
  public static Encrypted readFrom(Path path) throws IOException {
    return StoredReader.read(path, in -> decode(in, Encrypted.class));
  }

  /** Reads exactly one ciphertext of any type, and leaves the stream open. */
  public static Encrypted readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, in -> decode(in, Encrypted.class));
  }

  /** Returns the rows from {@code from} up to {@code to}, without a bootstrap. */
  public abstract Encrypted slice(int from, int to);

  public final int rows() {
    return layout.rows();
  }

  public final Parameters parameters() {
    return identity.parameters();
  }

  /** Returns the id of the client key that decrypts this. */
  public final String keyId() {
    return identity.keyId();
  }

  /** Writes the file whole or not at all, replacing any that is there. */
  public final void writeTo(Path path) throws IOException {
    PendingFile.replace(path, PendingFile.Access.DEFAULT, this::writeTo);
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public final void writeTo(OutputStream stream) throws IOException {
    EngineProfile profile = parameters().profile();
    long bytes =
        Layout.BYTES
            + columns.stream().mapToLong(column -> ColumnCodec.bytes(column, profile)).sum();
    StoredWriter.write(
        stream,
        identity.header(Header.Kind.CIPHERTEXT, bytes),
        out -> {
          layout.write(out);
          for (Column column : columns) {
            ColumnCodec.write(column, out);
          }
        });
  }

  final KeyIdentity identity() {
    return identity;
  }

  final Layout layout() {
    return layout;
  }

  /** Returns one column for each digit, the lowest first. */
  final List<Column> columns() {
    return columns;
  }

  final List<Column> sliceColumns(int from, int to) {
    Checks.requireRange("the slice's start", from, 0, rows());
    Checks.requireRange("the slice's end", to, from, rows());
    return columns.stream().map(column -> column.slice(from, to)).toList();
  }

  final List<Column> concatColumns(Encrypted[] others) {
    long rows = rows();
    for (Encrypted other : others) {
      identity.requireOwns("a column to append", other);
      Checks.require(
          other.layout.typeName().equals(layout.typeName()),
          "the type of a column to append",
          other.layout.typeName(),
          layout.typeName());
      rows += other.rows();
    }
    Checks.requireRange("the row count", rows, 0, Integer.MAX_VALUE);
    return IntStream.range(0, columns.size())
        .mapToObj(
            digit ->
                Column.concat(
                    Stream.concat(Stream.of(this), Stream.of(others))
                        .map(part -> part.columns.get(digit))
                        .toList()))
        .toList();
  }

  static <T extends Encrypted> T decode(StoredReader in, Class<T> wanted) throws IOException {
    KeyIdentity identity = KeyIdentity.read(in, Header.Kind.CIPHERTEXT);
    Layout layout = Layout.read(in, identity.parameters().tableBits());
    boolean integer = layout.type() == Layout.Type.SIGNED || layout.type() == Layout.Type.UNSIGNED;
    if (integer
        && layout.digitBits()
            != identity.parameters().profile().radixBitsOf(IntType.unsigned(layout.width()))) {
      throw StoredReader.damaged("its radix is not that of its parameters");
    }
    if (in.remaining() > Runtime.getRuntime().maxMemory()) {
      throw new FormatException(
          "its " + in.remaining() + " bytes do not fit the Java heap; raise the limit with -Xmx");
    }
    List<Column> columns = new ArrayList<>();
    while (columns.size() < layout.columns()) {
      columns.add(ColumnCodec.read(in, layout.rows(), identity.parameters().profile()));
    }
    Encrypted value =
        switch (layout.type()) {
          case BIT -> new EncryptedBits(identity, columns.get(0));
          case DIGIT -> new EncryptedDigits(identity, columns.get(0));
          case UNSIGNED -> new EncryptedInts(identity, IntType.unsigned(layout.width()), columns);
          case SIGNED -> new EncryptedInts(identity, IntType.signed(layout.width()), columns);
        };
    if (!wanted.isInstance(value)) {
      String needed =
          wanted == EncryptedBits.class
              ? "bit"
              : wanted == EncryptedDigits.class ? "digit" : "integer";
      throw new FormatException(
          "this ciphertext has type " + layout.typeName() + ", but type " + needed + " is needed");
    }
    return wanted.cast(value);
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof Encrypted that
        && identity.equals(that.identity)
        && layout.equals(that.layout)
        && columns.equals(that.columns);
  }

  @Override
  public final int hashCode() {
    return Objects.hash(identity, columns);
  }

  @Override
  public final String toString() {
    return "%s[%s, %s rows, %s]"
        .formatted(getClass().getSimpleName(), layout.typeName(), rows(), identity);
  }

  @Serial
  final Object writeReplace() {
    return new SerializedCiphertext(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("a ciphertext is deserialized only from its stored format");
  }
}
