package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.Circuit;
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
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A decryptor written from docs/format.md alone, on the JDK's own ChaCha20 and CRC-32C. */
class FormatDocumentTest {
  @TempDir Path folder;

  private record Stored(boolean batched, int tableBits, int dimension, ByteBuffer payload) {}

  /** Values, and the root mean square of the errors under them, in units of 2^-32. */
  private record Decrypted(long[] values, double noise) {}

  private static Stored open(Path path, int kind) throws IOException {
    Container file = Container.open(Files.readAllBytes(path), kind);
    JsonObject set = JsonObject.parse(file.parameters());
    boolean batched = set.takeString("engine").equals("bfv");
    int dimension = set.takeInt(batched ? "lwe_dimension" : "ring_degree");
    return new Stored(batched, set.takeInt("table_bits"), dimension, file.payload());
  }

  private static int[] words(ByteBuffer in, int count, int bytes) {
    int[] words = new int[count];
    for (int i = 0; i < count; i++) {
      words[i] =
          ByteBuffer.wrap(take(in, bytes, 4 - bytes)).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }
    return words;
  }

  private static byte[] take(ByteBuffer in, int count, int zerosBefore) {
    byte[] bytes = new byte[zerosBefore + count];
    in.get(bytes, zerosBefore, count);
    return bytes;
  }

  /** Reads a segment, and returns the phase of each row. */
  private static int[] phases(ByteBuffer in, Stored key) throws Exception {
    int n = key.dimension();
    int form = in.get();
    int bits = in.get();
    int[] phases = new int[in.getInt()];
    in.getDouble();
    boolean seeded = form == 1 || form == 3;
    byte[] seed = take(in, seeded ? 32 : 0, 0);
    int first = seeded ? in.getInt() : 0;
    int[] shared = words(in, form == 4 || form == 5 ? n : 0, bits / 8);
    int repeatedBody = form == 5 ? in.getInt() : 0;
    for (int i = 0; i < phases.length; i++) {
      int[] mask =
          seeded
              ? words(Container.keyStream(seed, first + i, 4 * n), n, 4)
              : form == 2 ? words(in, n, 4) : shared;
      int turn = form == 4 ? i : 0;
      for (int j = 0; j < mask.length; j++) {
        int word = (j >= turn ? mask[j - turn] : -mask[n + j - turn]) & -1 << 32 - bits;
        phases[i] -= (form == 3 ? -word : word) * key.payload().get(j);
      }
      phases[i] +=
          form == 5 ? repeatedBody : words(in, 1, form == 4 || form == 6 ? bits / 8 : 4)[0];
    }
    return phases;
  }

  private static Decrypted decrypt(Path keyFile, Path ciphertextFile) throws Exception {
    Stored key = open(keyFile, 1);
    ByteBuffer in = open(ciphertextFile, 3).payload();
    int type = in.get();
    int digitBits = in.get();
    int width = in.getShort();
    long[] values = new long[in.getInt()];
    int slotBits = key.tableBits() + (key.batched() ? 0 : 1);
    int shift = 32 - (type == 2 || digitBits > 1 ? slotBits : 2);
    int columns = (width + digitBits - 1) / digitBits;
    double squares = 0;
    for (int column = 0; column < columns; column++) {
      for (int row = 0; row < values.length; ) {
        for (int phase : phases(in, key)) {
          int digit = phase + (1 << shift - 1) >>> shift;
          squares += Math.pow(phase - (digit << shift), 2);
          values[row++] += (long) digit << column * digitBits;
        }
      }
    }
    if (type == 4) {
      Arrays.setAll(values, row -> values[row] << 64 - width >> 64 - width);
    }
    return new Decrypted(values, Math.sqrt(squares / values.length / columns));
  }

  @ParameterizedTest
  @CsvSource({"gates, 26", "lut4, 32", "toy-batch, 25"})
  void freshAndComputedColumnsDecryptWithTheStatedNoise(String name, int modulusBits)
      throws Exception {
    Parameters set = Parameters.named(name).allowInsecure();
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
          .isCloseTo(1, within(6 / Math.sqrt(2.0 * 2 * 4200)));

      int top = (1 << set.tableBits()) - 1;
      int[] digits = IntStream.range(0, 40).map(row -> row & top).toArray();
      Evaluator.of(server)
          .lookup(LookupTable.of(set.tableBits(), x -> top - x), client.encryptDigits(digits))
          .writeTo(file);
      assertThat(decrypt(key, file).values())
          .isEqualTo(Arrays.stream(digits).mapToLong(x -> top - x).toArray());

      client
          .newEncryptionKey()
          .encrypt(IntType.signed(5), -9, 4)
          .concat(Evaluator.of(server).clearInts(IntType.signed(5), -3))
          .writeTo(file);
      assertThat(decrypt(key, file).values()).containsExactly(-9, 4, -3);

      // A negated fresh column, and a repeated row.
      Circuit inverses =
          Circuit.readBristol(
              Files.writeString(
                  folder.resolve("not.txt"), "2 4\n2 1 1\n1 2\n1 1 0 2 INV\n1 1 1 3 INV\n"));
      Evaluator.of(server)
          .run(
              inverses,
              Map.of("in0", client.encryptBits(true, false), "in1", client.encryptBits(false)))
          .ints("out0")
          .writeTo(file);
      assertThat(decrypt(key, file).values()).containsExactly(2, 3);
    }
  }
}
