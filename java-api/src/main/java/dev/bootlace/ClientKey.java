package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.ColumnCipher;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.store.StoredWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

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

  /** Makes a key that computes on this client's ciphertexts and cannot decrypt them. */
  public ServerKey newServerKey() {
    Checks.throwIfInterrupted();
    int threads = NativeEngine.defaultThreads();
    return new ServerKey(
        identity,
        handle.call(
            secret -> NativeEngine.newEngine(secret, threads, NativeEngine.UNTIL_INTERRUPTED)));
  }

  public EncryptedBits encryptBits(boolean... values) {
    return new EncryptedBits(
        identity,
        encryptColumn(parameters().profile().bits(), values.length, row -> values[row] ? 1 : 0));
  }

  /** Encrypts values below 2^k, where k is the set's {@link Parameters#tableBits}. */
  public EncryptedDigits encryptDigits(int... values) {
    int bits = parameters().tableBits();
    for (int row = 0; row < values.length; row++) {
      if (values[row] >>> bits != 0) {
        throw outOfRange(
            values[row], row, "a digit of " + parameters() + ", 0 to " + ((1 << bits) - 1));
      }
    }
    return new EncryptedDigits(
        identity,
        encryptColumn(parameters().profile().digits(), values.length, row -> values[row]));
  }

  /** Encrypts values in the type's range. A negative value never stands for an unsigned one. */
  public EncryptedInts encrypt(IntType type, long... values) {
    return encryptInts(type, values.length, row -> BigInteger.valueOf(values[row]));
  }

  public EncryptedInts encrypt(IntType type, BigInteger... values) {
    return encryptInts(type, values.length, row -> values[row]);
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
    for (int bit = 0; bit < type.width(); bit++) {
      boolean sign = type.isSigned() && bit == type.width() - 1;
      BigInteger weight = BigInteger.valueOf(sign ? -1 : 1).shiftLeft(bit);
      int[] digits = decryptColumn(ciphertext, bit);
      for (int row = 0; row < values.length; row++) {
        if (digits[row] == 1) {
          values[row] = values[row].add(weight);
        }
      }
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

  private EncryptedInts encryptInts(IntType type, int rows, IntFunction<BigInteger> valueOf) {
    for (int row = 0; row < rows; row++) {
      if (!type.holds(valueOf.apply(row))) {
        throw outOfRange(valueOf.apply(row), row, type.toString());
      }
    }
    List<Column> columns = new ArrayList<>();
    while (columns.size() < type.width()) {
      int bit = columns.size();
      columns.add(
          encryptColumn(
              parameters().profile().bits(), rows, row -> valueOf.apply(row).testBit(bit) ? 1 : 0));
    }
    return new EncryptedInts(identity, type, columns);
  }

  private Column encryptColumn(Encoding encoding, int rows, IntUnaryOperator digitOfRow) {
    return handle.call(
        secret ->
            new ColumnCipher(secret, parameters().profile(), encoding).encrypt(rows, digitOfRow));
  }

  private int[] decryptColumn(Encrypted ciphertext, int index) {
    identity.requireOwns("the ciphertext", ciphertext);
    EngineProfile profile = parameters().profile();
    Encoding encoding = ciphertext instanceof EncryptedDigits ? profile.digits() : profile.bits();
    Column column = ciphertext.columns().get(index);
    return handle.call(secret -> new ColumnCipher(secret, profile, encoding).decrypt(column));
  }

  private static IllegalArgumentException outOfRange(Object value, int row, String range) {
    return new IllegalArgumentException(
        "the value " + value + " in row " + row + " is out of range for " + range);
  }
}
