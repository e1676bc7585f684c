package dev.bootlace.spark;

import dev.bootlace.internal.store.PendingFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Stored forms in memory. */
final class Bytes {
  private Bytes() {}

  static byte[] of(PendingFile.Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
