package dev.bootlace;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A column of encrypted integers of one type. */
public final class EncryptedInts extends Encrypted {
  private static final long serialVersionUID = 1;

  EncryptedInts(KeyIdentity identity, IntType type, List<Column> digits) {
    super(
        identity,
        type.isSigned() ? Layout.Type.SIGNED : Layout.Type.UNSIGNED,
        type.width(),
        identity.parameters().profile().radixBitsOf(type),
        digits);
  }

  /** As {@link Encrypted#readFrom(Path)}, and refuses the other types. */
  public static EncryptedInts readFrom(Path path) throws IOException {
    return StoredReader.read(path, in -> decode(in, EncryptedInts.class));
  }

  /** As {@link Encrypted#readFrom(InputStream)}, and refuses the other types. */
  public static EncryptedInts readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, in -> decode(in, EncryptedInts.class));
  }

  public IntType type() {
    int width = layout().width();
    return layout().type() == Layout.Type.SIGNED ? IntType.signed(width) : IntType.unsigned(width);
  }

  @Override
  public EncryptedInts slice(int from, int to) {
    return new EncryptedInts(identity(), type(), sliceColumns(from, to));
  }

  /** Appends the rows of others of the same client and type, without a bootstrap. */
  public EncryptedInts concat(EncryptedInts... others) {
    return new EncryptedInts(identity(), type(), concatColumns(others));
  }
}
