package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.ColumnCipher;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.column.PublicCipher;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.store.StoredWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The secret key: it encrypts, decrypts and makes server keys. It lives in native memory, which is
 * wiped on {@link #close}. Safe to share between threads, and to close during a call.
 */
public final class ClientKey implements AutoCloseable {
  private final KeyIdentity identity;
  private final NativeHandle handle;

  private ClientKey(KeyIdentity identity, long address) {
    this.identity = identity;
    handle = new NativeHandle(address, "client key");
  }

  /**
   * Draws a new key from the operating system's entropy.
   *
   * @throws IllegalArgumentException if the set is insecure; see {@link Parameters#allowInsecure}
   */
  public static ClientKey generate(Parameters parameters) {
    parameters.requireUsable();
    NativeLoader.load();
    NativeSettings settings = parameters.profile().settings();
    return new ClientKey(
        KeyIdentity.generate(parameters),
        NativeEngine.generateSecret(parameters.engine(), settings.names(), settings.values()));
  }

  /**
   * Reads a stored key.
   *
   * @throws FormatException if the file is damaged or holds something else
   */
  public static ClientKey readFrom(Path path) throws IOException {
    return StoredReader.read(path, ClientKey::decode);
  }

  /** Reads exactly one key, and leaves the stream open. */
  public static ClientKey readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, ClientKey::decode);
  }

  public Parameters parameters() {
    return identity.parameters();
  }

  /** Returns the random id that this key shares with its server keys and ciphertexts. */
  public String keyId() {
    return identity.keyId();
  }

  /**
   * Makes a key that computes on this client's ciphertexts and cannot decrypt them.
   *
   * @throws BootlaceException if {@link Parameters#serverKeyMemory} is more than is free
   */
  public ServerKey newServerKey() {
    Checks.throwIfInterrupted();
    ServerKey.requireMemory(parameters(), /* toEvaluate= */ false);
    int threads = NativeEngine.defaultThreads();
    return new ServerKey(
        identity,
        handle.call(
            secret -> NativeEngine.newEngine(secret, threads, NativeEngine.UNTIL_INTERRUPTED)));
  }

  /** Makes a key that encrypts for this client and cannot decrypt. */
  public EncryptionKey newEncryptionKey() {
    return new EncryptionKey(
        identity, handle.call(secret -> PublicCipher.generate(secret, parameters().profile())));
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

  public boolean[] decrypt(EncryptedBits ciphertext) {
    int[] digits = decryptColumn(ciphertext, 0);
    boolean[] bits = new boolean[digits.length];
    for (int row = 0; row < bits.length; row++) {
      bits[row] = digits[row] == 1;
    }
    return bits;
  }

  public int[] decrypt(EncryptedDigits ciphertext) {
    return decryptColumn(ciphertext, 0);
  }

  /**
   * Decrypts integers.
   *
   * @throws ArithmeticException if one does not fit a long; {@link #decryptBig} takes any
   */
  public long[] decrypt(EncryptedInts ciphertext) {
    BigInteger[] values = decryptBig(ciphertext);
    long[] longs = new long[values.length];
    for (int row = 0; row < longs.length; row++) {
      if (values[row].bitLength() >= Long.SIZE) {
        throw new ArithmeticException("row " + row + " does not fit a long; use decryptBig");
      }
      longs[row] = values[row].longValue();
    }
    return longs;
  }

  public BigInteger[] decryptBig(EncryptedInts ciphertext) {
    IntType type = ciphertext.type();
    BigInteger[] values = new BigInteger[ciphertext.rows()];
    Arrays.fill(values, BigInteger.ZERO);
    for (int index = 0; index < ciphertext.columns().size(); index++) {
      int shift = index * ciphertext.layout().digitBits();
      int[] digits = decryptColumn(ciphertext, index);
      Arrays.setAll(
          values, row -> values[row].add(BigInteger.valueOf(digits[row]).shiftLeft(shift)));
    }
    if (type.isSigned()) {
      BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
      Arrays.setAll(
          values,
          row ->
              values[row].testBit(type.width() - 1) ? values[row].subtract(modulus) : values[row]);
    }
    return values;
  }

  /**
   * Writes the secret, unencrypted, to a file that only its owner can read, replacing any other.
   */
  public void writeTo(Path path) throws IOException {
    PendingFile.replace(path, PendingFile.Access.OWNER_ONLY, this::writeTo);
  }

  /** Writes the secret, unencrypted, and leaves the stream open. */
  public void writeTo(OutputStream stream) throws IOException {
    Header header =
        identity.header(Header.Kind.CLIENT_KEY, parameters().profile().clientKeyBytes());
    handle.run(
        secret ->
            StoredWriter.write(stream, header, out -> NativeEngine.writeSecret(secret, out::put)));
  }

  @Override
  public void close() {
    handle.close();
  }

  @Override
  public String toString() {
    return "ClientKey[" + identity + "]";
  }

  KeyIdentity identity() {
    return identity;
  }

  NativeHandle handle() {
    return handle;
  }

  private static ClientKey decode(StoredReader in) throws IOException {
    KeyIdentity identity = KeyIdentity.read(in, Header.Kind.CLIENT_KEY);
    Parameters parameters = identity.parameters();
    in.requirePayload(parameters.profile().clientKeyBytes());
    NativeLoader.load();
    NativeSettings settings = parameters.profile().settings();
    return new ClientKey(
        identity,
        NativeEngine.readSecret(parameters.engine(), settings.names(), settings.values(), in::get));
  }

  private Encryptor encryptor() {
    return new Encryptor(
        identity,
        (encoding, rows, digitOfRow) ->
            handle.call(
                secret ->
                    new ColumnCipher(secret, parameters().profile(), encoding)
                        .encrypt(rows, digitOfRow)));
  }

  private int[] decryptColumn(Encrypted ciphertext, int index) {
    identity.requireOwns("the ciphertext", ciphertext);
    EngineProfile profile = parameters().profile();
    Layout layout = ciphertext.layout();
    Encoding encoding =
        ciphertext instanceof EncryptedDigits || layout.digitBits() > 1
            ? profile.digits()
            : profile.bits();
    int bits = Math.min(layout.digitBits(), layout.width() - index * layout.digitBits());
    Column column = ciphertext.columns().get(index);
    return handle.call(secret -> new ColumnCipher(secret, profile, encoding).decrypt(column, bits));
  }
}
