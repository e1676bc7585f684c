package dev.bootlace;

import dev.bootlace.internal.column.PublicCipher;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.store.StoredWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * A public key of a few kilobytes, for data producers. It encrypts as its {@link ClientKey} does,
 * and cannot decrypt. Safe to share between threads.
 */
public final class EncryptionKey implements AutoCloseable {
  private final KeyIdentity identity;
  private final PublicCipher cipher;
  private volatile boolean closed;

  EncryptionKey(KeyIdentity identity, PublicCipher cipher) {
    this.identity = identity;
    this.cipher = cipher;
  }

  /**
   * Reads a stored key.
   *
   * @throws FormatException if the file is damaged or holds something else
   */
  public static EncryptionKey readFrom(Path path) throws IOException {
    return StoredReader.read(path, EncryptionKey::decode);
  }

  /** Reads exactly one key, and leaves the stream open. */
  public static EncryptionKey readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, EncryptionKey::decode);
  }

  public Parameters parameters() {
    return identity.parameters();
  }

  /** Returns the id of the client key that made this one. */
  public String keyId() {
    return identity.keyId();
  }

  public EncryptedBits encryptBits(boolean... values) {
    return encryptor().bits(values);
  }

  /** Encrypts values below 2^k, where k is the set's {@link Parameters#tableBits}. */
  public EncryptedDigits encryptDigits(int... values) {
    return encryptor().digits(values);
  }

  /** Encrypts values in the type's range. A negative value never stands for an unsigned one. */
  public EncryptedInts encrypt(IntType type, long... values) {
    return encryptor().ints(type, values);
  }

  public EncryptedInts encrypt(IntType type, BigInteger... values) {
    return encryptor().ints(type, values);
  }

  /** Writes the file whole or not at all, replacing any that is there. */
  public void writeTo(Path path) throws IOException {
    PendingFile.replace(path, PendingFile.Access.DEFAULT, this::writeTo);
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public void writeTo(OutputStream stream) throws IOException {
    requireOpen();
    StoredWriter.write(
        stream,
        identity.header(Header.Kind.ENCRYPTION_KEY, payloadBytes(parameters())),
        out -> {
          out.put(ByteBuffer.wrap(cipher.seed()));
          out.putInts(cipher.body());
        });
  }

  /** It holds no native memory, and can be closed only to be like the other keys. */
  @Override
  public void close() {
    closed = true;
  }

  @Override
  public String toString() {
    return "EncryptionKey[" + identity + "]";
  }

  private Encryptor encryptor() {
    requireOpen();
    return new Encryptor(identity, cipher::encrypt);
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the encryption key is closed");
    }
  }

  private static long payloadBytes(Parameters parameters) {
    return PublicCipher.SEED_BYTES + (long) parameters.profile().dimension() * Integer.BYTES;
  }

  private static EncryptionKey decode(StoredReader in) throws IOException {
    KeyIdentity identity = KeyIdentity.read(in, Header.Kind.ENCRYPTION_KEY);
    Parameters parameters = identity.parameters();
    in.requirePayload(payloadBytes(parameters));
    byte[] seed = new byte[PublicCipher.SEED_BYTES];
    in.get(ByteBuffer.wrap(seed));
    return new EncryptionKey(
        identity,
        new PublicCipher(seed, in.getInts(parameters.profile().dimension()), parameters.profile()));
  }
}
