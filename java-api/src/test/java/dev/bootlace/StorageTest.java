package dev.bootlace;

import static dev.bootlace.Toy.CLIENT;
import static dev.bootlace.Toy.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StorageTest {
  @TempDir Path folder;

  static Stream<Encrypted> ciphertexts() {
    return Stream.of(
        CLIENT.encryptBits(),
        CLIENT.encryptBits(new boolean[5000]),
        CLIENT.encrypt(IntType.signed(70), -5, 7),
        Evaluator.of(SERVER)
            .lookup(LookupTable.of(2, x -> 3 - x), CLIENT.encryptDigits(new int[300])));
  }

  @ParameterizedTest
  @MethodSource("ciphertexts")
  void ciphertextsSurviveFilesAndSerialization(Encrypted ciphertext) throws Exception {
    ciphertext.writeTo(folder.resolve("x.ct"));
    assertThat(Encrypted.readFrom(folder.resolve("x.ct")))
        .isEqualTo(ciphertext)
        .hasSameHashCodeAs(ciphertext);
    assertThat(folder.toFile().list()).containsExactly("x.ct");

    byte[] serialized =
        Toy.bytes(out -> new ObjectOutputStream(out).writeObject(List.of(ciphertext, "after")));
    assertThat(new ObjectInputStream(new ByteArrayInputStream(serialized)).readObject())
        .isEqualTo(List.of(ciphertext, "after"));
  }

  @Test
  void keysAndCiphertextsShareAStreamAndStillWork() throws IOException {
    InputStream in =
        new ByteArrayInputStream(
            Toy.bytes(
                out -> {
                  CLIENT.writeTo(out);
                  SERVER.writeTo(out);
                  CLIENT.encryptDigits(1, 2).writeTo(out);
                }));
    try (ClientKey client = ClientKey.readFrom(in);
        ServerKey server = ServerKey.readFrom(in)) {
      EncryptedDigits result =
          Evaluator.of(server).lookup(LookupTable.of(2, x -> 3 - x), EncryptedDigits.readFrom(in));
      assertThat(client.decrypt(result)).containsExactly(2, 1);
      assertThat(in.read()).isEqualTo(-1);
      assertThat(Toy.bytes(server::writeTo))
          .isEqualTo(Toy.bytes(SERVER::writeTo))
          .hasSize((int) Toy.SET.serverKeyBytes());
      assertThatThrownBy(() -> ClientKey.generate(client.parameters()))
          .hasMessageContaining("insecure");
    }
  }

  @Test
  void aClientKeyIsPrivateEvenWhereItReplacesAPublicFile() throws IOException {
    Path file = Files.writeString(folder.resolve("client.key"), "old");
    CLIENT.writeTo(file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void everyAlteredByteAndEveryTruncationIsRefused() {
    byte[] stored = Toy.bytes(CLIENT.encrypt(IntType.unsigned(3), 5, 2)::writeTo);
    for (int at = 0; at < stored.length; at++) {
      byte[] altered = stored.clone();
      altered[at] ^= (byte) (1 << at % 8);
      assertThatThrownBy(() -> Encrypted.readFrom(new ByteArrayInputStream(altered)))
          .isInstanceOf(FormatException.class);
      InputStream cut = new ByteArrayInputStream(stored, 0, at);
      assertThatThrownBy(() -> Encrypted.readFrom(cut)).hasMessageContaining("truncated");
    }
  }

  @Property(tries = 40, seed = "3")
  void damageAnywhereInAServerKeyIsRefused(@ForAll long seed) {
    byte[] stored = Toy.bytes(SERVER::writeTo);
    int at = new Random(seed).nextInt(stored.length);
    assertThatThrownBy(() -> ServerKey.readFrom(new ByteArrayInputStream(stored, 0, at)))
        .hasMessageContaining("truncated");
    stored[at] ^= 1;
    assertThatThrownBy(() -> ServerKey.readFrom(new ByteArrayInputStream(stored)))
        .isInstanceOf(FormatException.class);
  }

  @Test
  void impossibleContentsAreRefusedBehindGoodChecksums() {
    byte[] stored = Toy.bytes(CLIENT.encryptBits(true, false)::writeTo);
    for (Consumer<ByteBuffer> edit :
        List.<Consumer<ByteBuffer>>of(
            bytes -> bytes.put(0, (byte) 9),
            bytes -> bytes.put(1, (byte) 0),
            bytes -> bytes.putShort(2, (short) 2),
            bytes -> bytes.putInt(4, Integer.MAX_VALUE),
            bytes -> bytes.putInt(4, -1),
            bytes -> bytes.putInt(4, 0),
            bytes -> bytes.put(8, (byte) 2),
            bytes -> bytes.put(9, (byte) 0),
            bytes -> bytes.putInt(4, Integer.MAX_VALUE).putInt(10, Integer.MAX_VALUE),
            bytes -> bytes.put(8, (byte) 6),
            bytes -> bytes.put(8, (byte) 4),
            bytes -> bytes.putInt(54, -1),
            bytes -> bytes.putInt(54, 4095),
            bytes -> bytes.putDouble(14, Double.NaN))) {
      assertThatThrownBy(() -> Encrypted.readFrom(Toy.withPayload(stored, edit)))
          .isInstanceOf(FormatException.class)
          .hasMessageContaining("damaged");
    }
    assertThatThrownBy(
            () ->
                ClientKey.readFrom(
                    Toy.withPayload(Toy.bytes(CLIENT::writeTo), bytes -> bytes.put(0, (byte) 2))))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("out of range");
  }

  @Test
  void aPhaseThatEncodesNothingIsNotDecrypted() throws IOException {
    byte[] stored = Toy.bytes(CLIENT.encryptBits(true)::writeTo);
    Encrypted moved =
        Encrypted.readFrom(
            Toy.withPayload(stored, bytes -> bytes.putInt(58, bytes.getInt(58) + (1 << 31))));
    assertThatThrownBy(() -> CLIENT.decrypt((EncryptedBits) moved))
        .hasMessageContaining("no valid value");
  }

  @Test
  void theWrongKindOfFileIsNamed() throws IOException {
    Path file = folder.resolve("file");
    SERVER.writeTo(file);
    assertThatThrownBy(() -> ClientKey.readFrom(file))
        .hasMessage(file + ": this is a server key, but a client key is needed");
    CLIENT.encryptDigits(1).writeTo(file);
    assertThatThrownBy(() -> EncryptedBits.readFrom(file))
        .hasMessageContaining("type digit, but type bit");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) + 1));
    assertThatThrownBy(() -> Encrypted.readFrom(file)).hasMessageContaining("damaged");
    Files.writeString(file, "1\n2\n");
    assertThatThrownBy(() -> ServerKey.readFrom(file)).hasMessageContaining("not a Bootlace key");
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndAnInterruptedOneItsContent() throws IOException {
    Path file = Files.writeString(folder.resolve("x.ct"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    EncryptedBits bits = CLIENT.encryptBits(true);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> bits.writeTo(file)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(file).hasContent("old");
    bits.writeTo(file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aFailedWriteKeepsTheOldFileAndLeavesNoOther() throws IOException {
    Path file = Files.writeString(folder.resolve("server.key"), "old");
    ServerKey closed = CLIENT.newServerKey();
    closed.close();
    assertThatThrownBy(() -> closed.writeTo(file)).hasMessageContaining("closed");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("server.key");
  }
}
