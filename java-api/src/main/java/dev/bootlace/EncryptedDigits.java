package dev.bootlace;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A column of encrypted values below 2^k, on a parameter set with k-bit tables. */
public final class EncryptedDigits extends Encrypted {
  private static final long serialVersionUID = 1;

  EncryptedDigits(KeyIdentity identity, Column column) {
    super(
        identity,
        Layout.Type.DIGIT,
        identity.parameters().tableBits(),
        identity.parameters().tableBits(),
        List.of(column));
  }

  /** As {@link Encrypted#readFrom(Path)}, and refuses the other types. */
  public static EncryptedDigits readFrom(Path path) throws IOException {
    return StoredReader.read(path, in -> decode(in, EncryptedDigits.class));
  }

  /** As {@link Encrypted#readFrom(InputStream)}, and refuses the other types. */
  public static EncryptedDigits readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, in -> decode(in, EncryptedDigits.class));
  }

  @Override
  public EncryptedDigits slice(int from, int to) {
    return new EncryptedDigits(identity(), sliceColumns(from, to).get(0));
  }

  /** Appends the rows of others of the same client, without a bootstrap. */
  public EncryptedDigits concat(EncryptedDigits... others) {
    return new EncryptedDigits(identity(), concatColumns(others).get(0));
  }
}
