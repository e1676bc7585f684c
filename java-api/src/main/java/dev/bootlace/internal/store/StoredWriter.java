package dev.bootlace.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.internal.Checks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/** Writes a header and then its payload in checksummed chunks. */
@SuppressWarnings("ByteBufferBackingArray") // All buffers come from buffer().
public final class StoredWriter {
  /** Writes exactly the payload that the header announces. */
  public interface Payload {
    void writeTo(StoredWriter out) throws IOException;
  }

  private final OutputStream out;
  private final CRC32C checksum = new CRC32C();
  private final ByteBuffer chunk;
  private long written;

  private StoredWriter(OutputStream out, long payloadBytes) {
    this.out = out;
    chunk = buffer((int) Math.min(Header.CHUNK_BYTES, payloadBytes));
  }

  /** Flushes the stream and leaves it open. */
  public static void write(OutputStream out, Header header, Payload payload) throws IOException {
    StoredWriter writer = new StoredWriter(out, header.payloadBytes());
    try {
      byte[] parameters = header.parameters().getBytes(UTF_8);
      writer.emit(
          buffer(Header.PREFIX_BYTES + parameters.length + Header.KEY_ID_BYTES + Long.BYTES)
              .put(Header.MAGIC.getBytes(UTF_8))
              .putShort((short) Header.VERSION)
              .putShort((short) header.kind().code)
              .putInt(parameters.length)
              .put(parameters)
              .put(HexFormat.of().parseHex(header.keyId()))
              .putLong(header.payloadBytes()));
      payload.writeTo(writer);
      if (writer.written != header.payloadBytes()) {
        throw new IllegalStateException(
            "wrote " + writer.written + " bytes of payload, not " + header.payloadBytes());
      }
      if (writer.chunk.position() > 0) {
        writer.emit(writer.chunk);
      }
      out.flush();
    } finally {
      Arrays.fill(writer.chunk.array(), (byte) 0); // It may have held a client key.
    }
  }

  /** Returns a buffer in the format's byte order. */
  public static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Drains a buffer into the payload. */
  public void put(ByteBuffer bytes) throws IOException {
    written += bytes.remaining();
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), chunk.remaining());
      chunk.put(bytes.slice(bytes.position(), count));
      bytes.position(bytes.position() + count);
      if (!chunk.hasRemaining()) {
        emit(chunk);
      }
    }
  }

  public void putInts(int[] words) throws IOException {
    ByteBuffer bytes = buffer(words.length * Integer.BYTES);
    bytes.asIntBuffer().put(words);
    put(bytes);
  }

  /** Each checksum covers all before it, so chunks cannot be moved, or taken from another file. */
  private void emit(ByteBuffer filled) throws IOException {
    Checks.throwIfInterrupted();
    checksum.update(filled.array(), 0, filled.position());
    out.write(filled.array(), 0, filled.position());
    out.write(buffer(Integer.BYTES).putInt((int) checksum.getValue()).array());
    filled.clear();
  }
}
