package dev.bootlace.spark;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.ServerKey;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/**
 * Where executors find a server key, and how they know it. Tasks carry this instead of the key.
 *
 * @param location a URI on any Hadoop file system, an absolute path on the default one, or the bare
 *     name of a file given to {@code --files}
 * @param keyId of the client key, as {@link ServerKey#keyId} gives it
 * @param sha256 of the stored key, in hexadecimal, as {@code sha256sum} prints it
 */
public record ServerKeyReference(String location, String keyId, String sha256)
    implements Serializable {
  /** Checks the form of each part. The key itself is checked by each executor that loads it. */
  public ServerKeyReference {
    Checks.require(!location.isBlank(), "the key's location", quote(location), "a URI or a name");
    keyId = hex("the key id", keyId, 2 * Header.KEY_ID_BYTES);
    sha256 = hex("the key's SHA-256", sha256, 64);
  }

  /** Refers to a key that you store at the location. */
  public static ServerKeyReference of(ServerKey key, String location) throws IOException {
    MessageDigest digest = newDigest();
    key.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return new ServerKeyReference(location, key.keyId(), finish(digest));
  }

  /**
   * The same, from a local copy of the stored key, which is checked but not loaded.
   *
   * @throws dev.bootlace.FormatException if the file is damaged or is not a server key
   */
  public static ServerKeyReference of(Path copy, String location) throws IOException {
    String keyId =
        StoredReader.read(
            copy,
            in -> {
              in.requireKind(Header.Kind.SERVER_KEY);
              in.skipRest();
              return in.header().keyId();
            });
    MessageDigest digest = newDigest();
    try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      Files.copy(copy, out);
    }
    return new ServerKeyReference(location, keyId, finish(digest));
  }

  static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String hex(String field, String text, int digits) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Checks.require(
        plain.matches("[0-9a-f]{" + digits + "}"), field, quote(text), digits + " hex digits");
    return plain;
  }
}
