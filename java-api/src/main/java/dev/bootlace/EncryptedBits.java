package dev.bootlace;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A column of encrypted booleans. */
public final class EncryptedBits extends Encrypted {
  private static final long serialVersionUID = 1;

  EncryptedBits(KeyIdentity identity, Column column) {
    super(identity, Layout.Type.BIT, 1, 1, List.of(column));
  }

  /** As {@link Encrypted#readFrom(Path)}, and refuses the other types. */
  public static EncryptedBits readFrom(Path path) throws IOException {
    return StoredReader.read(path, in -> decode(in, EncryptedBits.class));
  }

  /** As {@link Encrypted#readFrom(InputStream)}, and refuses the other types. */
  public static EncryptedBits readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, in -> decode(in, EncryptedBits.class));
  }

  @Override
  public EncryptedBits slice(int from, int to) {
    return new EncryptedBits(identity(), sliceColumns(from, to).get(0));
  }

  /** Appends the rows of others of the same client, without a bootstrap. */
  public EncryptedBits concat(EncryptedBits... others) {
    return new EncryptedBits(identity(), concatColumns(others).get(0));
  }
}
