package dev.bootlace.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.FormatException;
import dev.bootlace.Parameters;
import dev.bootlace.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/**
 * Reads a header and then its payload. No byte is handed on before its chunk's checksum holds, and
 * nothing past the end is read, so one stream can hold several objects.
 */
@SuppressWarnings("ByteBufferBackingArray") // All buffers come from StoredWriter.buffer().
public final class StoredReader {
  /** Makes an object from a payload. */
  public interface Decoder<T> {
    T decode(StoredReader in) throws IOException;
  }

  private static final long UNKNOWN_SIZE = -1;

  /** Checking a set takes longer than reading a small ciphertext, and most readers see few sets. */
  private static final Map<String, Parameters> PARSED = new ConcurrentHashMap<>();

  private static final int MAX_PARSED = 32;

  private final InputStream in;
  private final CRC32C checksum = new CRC32C();
  private final Header header;
  private final ByteBuffer chunk;
  private long unfetched;

  private StoredReader(InputStream in, long fileBytes) throws IOException {
    this.in = in;
    ByteBuffer prefix = readPrefix(in);
    checksum.update(prefix.array());
    int kindCode = Short.toUnsignedInt(prefix.getShort());
    int parameterBytes = prefix.getInt();
    if (parameterBytes < 0 || parameterBytes > Header.MAX_PARAMETER_BYTES) {
      throw damaged("the header claims too long a parameter set");
    }
    ByteBuffer rest = StoredWriter.buffer(parameterBytes + Header.KEY_ID_BYTES + Long.BYTES);
    readChecked(rest);
    unfetched = rest.getLong(parameterBytes + Header.KEY_ID_BYTES);
    if (unfetched < 0 || unfetched > Header.MAX_PAYLOAD_BYTES) {
      throw damaged("the header claims too long a payload");
    }
    header =
        new Header(
            kind(kindCode),
            new String(rest.array(), 0, parameterBytes, UTF_8),
            HexFormat.of()
                .formatHex(rest.array(), parameterBytes, parameterBytes + Header.KEY_ID_BYTES),
            unfetched);
    long expected = Header.fileBytes(parameterBytes, unfetched);
    if (fileBytes != UNKNOWN_SIZE && fileBytes != expected) {
      throw new FormatException(
          (fileBytes < expected ? "truncated" : "damaged")
              + ": it has "
              + fileBytes
              + " bytes, but its header says "
              + expected);
    }
    chunk = StoredWriter.buffer((int) Math.min(Header.CHUNK_BYTES, unfetched)).limit(0);
  }

  public static <T> T read(InputStream in, Decoder<T> decoder) throws IOException {
    return new StoredReader(in, UNKNOWN_SIZE).decode(decoder);
  }

  /** Also checks the file's size at once, and names the file in any error. */
  public static <T> T read(Path path, Decoder<T> decoder) throws IOException {
    try (InputStream in = InputFiles.open(path)) {
      long size = Files.isRegularFile(path) ? Files.size(path) : UNKNOWN_SIZE;
      return new StoredReader(in, size).decode(decoder);
    } catch (FormatException e) {
      throw new FormatException(path + ": " + e.getMessage(), e);
    }
  }

  /** Tells whether a file starts as ours do, even if it is damaged or of a later version. */
  public static boolean looksStored(Path path) throws IOException {
    return kindCodeOf(path) >= 0;
  }

  /** The same, for any kind but a ciphertext. */
  public static boolean looksLikeKey(Path path) throws IOException {
    int code = kindCodeOf(path);
    return code >= 0 && code != Header.Kind.CIPHERTEXT.code;
  }

  public static boolean looksLike(Path path, Header.Kind kind) throws IOException {
    return kindCodeOf(path) == kind.code;
  }

  private static int kindCodeOf(Path path) throws IOException {
    try (InputStream in = InputFiles.open(path)) {
      byte[] start = in.readNBytes(Header.PREFIX_BYTES);
      boolean ours =
          start.length == Header.PREFIX_BYTES
              && new String(start, ISO_8859_1).startsWith(Header.MAGIC);
      return ours ? start[Header.MAGIC.length() + Short.BYTES] & 0xFF : -1;
    }
  }

  public static FormatException damaged(String problem) {
    return new FormatException("damaged: " + problem);
  }

  public Header header() {
    return header;
  }

  public Parameters parameters() throws FormatException {
    try {
      if (PARSED.size() >= MAX_PARSED) {
        PARSED.clear();
      }
      return PARSED.computeIfAbsent(header.parameters(), Parameters::fromJson);
    } catch (IllegalArgumentException e) {
      throw new FormatException("its parameters are not valid: " + e.getMessage(), e);
    }
  }

  public void requireKind(Header.Kind wanted) throws FormatException {
    if (header.kind() != wanted) {
      throw new FormatException(
          "this is " + header.kind().indefinite() + ", but " + wanted.indefinite() + " is needed");
    }
  }

  /** Checks the payload's size before anything is allocated for it. */
  public void requirePayload(long bytes) throws FormatException {
    if (header.payloadBytes() != bytes) {
      throw damaged("its parameters need " + bytes + " bytes, not " + header.payloadBytes());
    }
  }

  public long remaining() {
    return unfetched + chunk.remaining();
  }

  /** Fills a buffer from the payload. */
  public void get(ByteBuffer bytes) throws IOException {
    if (bytes.remaining() > remaining()) {
      throw damaged("the payload ends early");
    }
    while (bytes.hasRemaining()) {
      if (!chunk.hasRemaining()) {
        fetch();
      }
      int count = Math.min(bytes.remaining(), chunk.remaining());
      bytes.put(chunk.slice(chunk.position(), count));
      chunk.position(chunk.position() + count);
    }
  }

  public ByteBuffer get(int count) throws IOException {
    ByteBuffer bytes = StoredWriter.buffer(count);
    get(bytes);
    return bytes.flip();
  }

  public int[] getInts(int count) throws IOException {
    int[] words = new int[count];
    get(count * Integer.BYTES).asIntBuffer().get(words);
    return words;
  }

  /** Verifies the rest of the payload without keeping it. */
  public void skipRest() throws IOException {
    while (unfetched > 0) {
      fetch();
    }
    chunk.limit(0);
  }

  private <T> T decode(Decoder<T> decoder) throws IOException {
    try {
      T result = decoder.decode(this);
      if (remaining() != 0) {
        throw damaged("the payload has " + remaining() + " bytes left over");
      }
      return result;
    } finally {
      Arrays.fill(chunk.array(), (byte) 0); // It may have held a client key.
    }
  }

  private void fetch() throws IOException {
    Checks.throwIfInterrupted();
    chunk.clear().limit((int) Math.min(chunk.capacity(), unfetched));
    readChecked(chunk);
    unfetched -= chunk.limit();
  }

  private void readChecked(ByteBuffer bytes) throws IOException {
    ByteBuffer stored = StoredWriter.buffer(Integer.BYTES);
    if (in.readNBytes(bytes.array(), 0, bytes.limit()) < bytes.limit()
        || in.readNBytes(stored.array(), 0, Integer.BYTES) < Integer.BYTES) {
      throw new FormatException("truncated: it ends early");
    }
    checksum.update(bytes.array(), 0, bytes.limit());
    if (stored.getInt() != (int) checksum.getValue()) {
      throw damaged("a checksum does not match");
    }
  }

  /** Returns the prefix, positioned after its magic and version. */
  private static ByteBuffer readPrefix(InputStream in) throws IOException {
    ByteBuffer prefix = StoredWriter.buffer(Header.PREFIX_BYTES);
    int count = in.readNBytes(prefix.array(), 0, Header.PREFIX_BYTES);
    String start =
        new String(prefix.array(), 0, Math.min(count, Header.MAGIC.length()), ISO_8859_1);
    if (!Header.MAGIC.startsWith(start)) {
      throw new FormatException("not a Bootlace key or ciphertext");
    }
    if (count < Header.PREFIX_BYTES) {
      throw new FormatException(count == 0 ? "truncated: it is empty" : "truncated: it ends early");
    }
    int version = Short.toUnsignedInt(prefix.position(Header.MAGIC.length()).getShort());
    if (version != Header.VERSION) {
      throw new FormatException(
          "format version "
              + version
              + " is not the "
              + Header.VERSION
              + " that this release reads: it is damaged, or needs a later Bootlace");
    }
    return prefix;
  }

  private static Header.Kind kind(int code) throws FormatException {
    for (Header.Kind kind : Header.Kind.values()) {
      if (kind.code == code) {
        return kind;
      }
    }
    throw new FormatException("kind " + code + " is unknown: it needs a later Bootlace");
  }
}
