package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.ClientKey;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.text.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A decryptor written from docs/format.md alone, on the JDK's own ChaCha20 and CRC-32C. */
class FormatDocumentTest {
  @TempDir Path folder;

  private record Stored(int degree, ByteBuffer payload) {}

  /** Values, and the root mean square of the errors under them, in units of 2^-32. */
  private record Decrypted(long[] values, double noise) {}

  private static Stored open(Path path, int kind) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(new String(file.array(), 0, 8, UTF_8)).isEqualTo("BOOTLACE");
    assertThat(file.getShort(8)).isEqualTo((short) 1);
    assertThat(file.getShort(10)).isEqualTo((short) kind);
    int length = file.getInt(12);
    int degree =
        JsonObject.parse(new String(file.array(), 16, length, UTF_8)).takeInt("ring_degree");
    ByteBuffer payload =
        ByteBuffer.allocate((int) file.getLong(32 + length)).order(ByteOrder.LITTLE_ENDIAN);
    CRC32C checksum = new CRC32C();
    for (int size = 40 + length; size > 0; size = Math.min(65536, payload.remaining())) {
      if (file.position() > 0) {
        payload.put(file.array(), file.position(), size);
      }
      checksum.update(file.array(), file.position(), size);
      assertThat(file.position(file.position() + size).getInt())
          .isEqualTo((int) checksum.getValue());
    }
    assertThat(file.hasRemaining()).isFalse();
    return new Stored(degree, payload.flip());
  }

  private static ByteBuffer keyStream(byte[] seed, long number, int bytes) throws Exception {
    byte[] nonce =
        ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).putLong(4, number).array();
    Cipher cipher = Cipher.getInstance("ChaCha20");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(seed, "ChaCha20"),
        new ChaCha20ParameterSpec(nonce, 0));
    return ByteBuffer.wrap(cipher.doFinal(new byte[bytes])).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Decrypted decrypt(Path keyFile, Path ciphertextFile) throws Exception {
    Stored key = open(keyFile, 1);
    ByteBuffer in = open(ciphertextFile, 3).payload();
    int type = in.get();
    int digitBits = in.get();
    int width = in.getShort();
    long[] values = new long[in.getInt()];
    double squares = 0;
    for (int column = 0; column < width / digitBits; column++) {
      for (int row = 0; row < values.length; ) {
        boolean seeded = in.get() == 1;
        int kept = -1 << 32 - in.get();
        int rows = in.getInt();
        in.getDouble();
        byte[] seed = new byte[seeded ? 32 : 0];
        in.get(seed);
        for (int i = 0; i < rows; i++, row++) {
          ByteBuffer mask = seeded ? keyStream(seed, i, 4 * key.degree()) : in;
          int phase = 0;
          for (int j = 0; j < key.degree(); j++) {
            phase -= (mask.getInt() & kept) * key.payload().get(j);
          }
          phase += in.getInt();
          int digit = phase + (1 << 30 - digitBits) >>> 31 - digitBits;
          squares += Math.pow(phase - (digit << 31 - digitBits), 2);
          values[row] += (long) digit << column * digitBits;
        }
      }
    }
    if (type == 4) {
      Arrays.setAll(values, row -> values[row] << 64 - width >> 64 - width);
    }
    return new Decrypted(values, Math.sqrt(squares / values.length / (width / digitBits)));
  }

  @ParameterizedTest
  @CsvSource({"gates, 26", "lut4, 32"})
  void freshAndComputedColumnsDecryptWithTheStatedNoise(String name, int modulusBits)
      throws Exception {
    Parameters set = Parameters.named(name);
    Path key = folder.resolve("client.key");
    Path file = folder.resolve("x.ct");
    try (ClientKey client = ClientKey.generate(set);
        ServerKey server = client.newServerKey()) {
      client.writeTo(key);
      long[] values = new Random(6).longs(4200, -8, 8).toArray();
      client.encrypt(IntType.signed(4), values).writeTo(file);
      Decrypted fresh = decrypt(key, file);
      assertThat(fresh.values()).isEqualTo(values);
      assertThat(fresh.noise() / Math.scalb(3.19, 32 - modulusBits))
          .isCloseTo(1, within(6 / Math.sqrt(2.0 * 4 * 4200)));

      int top = (1 << set.tableBits()) - 1;
      int[] digits = IntStream.range(0, 20).map(row -> row & top).toArray();
      Evaluator.of(server)
          .lookup(LookupTable.of(set.tableBits(), x -> top - x), client.encryptDigits(digits))
          .writeTo(file);
      assertThat(decrypt(key, file).values())
          .isEqualTo(Arrays.stream(digits).mapToLong(x -> top - x).toArray());
    }
  }
}
