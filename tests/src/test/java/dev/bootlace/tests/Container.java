package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectStreamConstants;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The container and key streams of docs/format.md, on the JDK's own CRC-32C and ChaCha20. */
record Container(String parameters, ByteBuffer payload) {
  private static final int CHUNK = 65536;

  static Container open(byte[] bytes, int kind) {
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(new String(bytes, 0, 8, UTF_8)).isEqualTo("BOOTLACE");
    assertThat(file.getShort(8)).isEqualTo((short) 1);
    assertThat(file.getShort(10)).isEqualTo((short) kind);
    assertThat(mended(bytes)).as("the checksums").isEqualTo(bytes);
    int length = file.getInt(12);
    ByteBuffer payload =
        ByteBuffer.allocate((int) file.getLong(32 + length)).order(ByteOrder.LITTLE_ENDIAN);
    int at = 44 + length;
    while (payload.hasRemaining()) {
      int size = Math.min(CHUNK, payload.remaining());
      payload.put(bytes, at, size);
      at += size + 4;
    }
    assertThat(at).isEqualTo(bytes.length);
    return new Container(new String(bytes, 16, length, UTF_8), payload.flip());
  }

  /** Returns a copy with every checksum right that it has room for, whatever else is wrong. */
  static byte[] mended(byte[] bytes) {
    ByteBuffer file = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
    long header = bytes.length < 16 ? bytes.length : 40 + Integer.toUnsignedLong(file.getInt(12));
    CRC32C checksum = new CRC32C();
    for (long size = header;
        size > 0 && size + 4 <= file.remaining();
        size = Math.min(CHUNK, file.remaining() - 4)) {
      checksum.update(bytes, file.position(), (int) size);
      file.position(file.position() + (int) size).putInt((int) checksum.getValue());
    }
    return file.array();
  }

  /** Returns a file with a sound header, which claims so long a payload and has only the start. */
  static byte[] claiming(int kind, String parameters, long payloadBytes, byte[] start) {
    byte[] json = parameters.getBytes(UTF_8);
    ByteBuffer file =
        ByteBuffer.allocate(48 + json.length + start.length).order(ByteOrder.LITTLE_ENDIAN);
    file.put("BOOTLACE".getBytes(UTF_8))
        .putShort((short) 1)
        .putShort((short) kind)
        .putInt(json.length)
        .put(json);
    return mended(file.put(new byte[16]).putLong(payloadBytes).putInt(0).put(start).array());
  }

  /** Returns what Java serialization makes of a ciphertext or circuit that is stored as this. */
  static byte[] serialized(String standIn, byte[] stored) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(
        HexFormat.of().parseHex("aced00057372")); // The stream's header, an object and its class.
    out.writeUTF("dev.bootlace." + standIn);
    out.writeLong(1);
    out.write(
        HexFormat.of().parseHex("03000078707a")); // Custom data, no fields, no superclass, a block.
    out.writeInt(stored.length);
    out.write(stored);
    out.write(ObjectStreamConstants.TC_ENDBLOCKDATA);
    return bytes.toByteArray();
  }

  static ByteBuffer keyStream(byte[] seed, long number, int bytes) {
    byte[] nonce =
        ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).putLong(4, number).array();
    try {
      Cipher cipher = Cipher.getInstance("ChaCha20");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(seed, "ChaCha20"),
          new ChaCha20ParameterSpec(nonce, 0));
      return ByteBuffer.wrap(cipher.doFinal(new byte[bytes])).order(ByteOrder.LITTLE_ENDIAN);
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
