package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.Bootlace;
import dev.bootlace.BootlaceException;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.EncryptionKey;
import dev.bootlace.Evaluator;
import dev.bootlace.FormatException;
import dev.bootlace.Gate;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.cli.ValuesFileAccess;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.store.PendingFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Jazzer's entry point, for the parser that the property fuzz.target names. A reader may refuse its
 * input, in its documented way. What it accepts must survive being written and read again, and
 * where it is small, being used. Checksums are mended first, or no change would get past them.
 */
public final class FuzzTargets {
  private static final Path TEXT = Path.of("input.txt");
  private static final Map<String, ClientKey> CLIENTS = new HashMap<>();
  private static final Evaluator TOY =
      Evaluator.of(ClientKey.generate(Fixtures.sets().get("rgsw")).newServerKey());

  private FuzzTargets() {}

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    switch (System.getProperty("fuzz.target")) {
      case "stored" -> stored(input);
      case "program" -> program(input);
      case "bristol" -> bristol(input);
      case "parameters" -> parameters(input);
      case "values" -> values(input);
      default -> throw new IllegalArgumentException("fuzz.target names no parser");
    }
  }

  private static void stored(byte[] input) throws Exception {
    byte[] file = Container.mended(input);
    InputStream in = new ByteArrayInputStream(file);
    clients();
    long before = Bootlace.nativeBytes();
    try {
      switch (file.length > 10 ? file[10] : 0) {
        case 1 -> {
          try (ClientKey key = ClientKey.readFrom(in)) {
            assertThat(key.encryptBits(true).rows()).isOne();
          }
        }
        case 2 -> {
          try (ServerKey key = ServerKey.readFrom(in)) {
            use(key);
          }
        }
        case 4 -> assertThat(EncryptionKey.readFrom(in).encryptBits(true).rows()).isOne();
        default -> {
          ciphertext(file);
          return;
        }
      }
    } catch (FormatException | BootlaceException refused) {
      assertThat(refused).message().isNotBlank();
    }
    assertThat(Bootlace.nativeBytes()).isLessThanOrEqualTo(before);
  }

  private static void use(ServerKey key) throws IOException {
    ClientKey client = clients().get(key.keyId());
    if (client != null && client.parameters().equals(key.parameters())) {
      EncryptedBits and =
          Evaluator.of(key).gate(Gate.AND, client.encryptBits(true), client.encryptBits(true));
      assertThat(and.rows()).isOne();
    }
  }

  private static void ciphertext(byte[] file) throws Exception {
    Encrypted value;
    try {
      value = Encrypted.readFrom(new ByteArrayInputStream(file));
    } catch (FormatException refused) {
      assertThatThrownBy(() -> deserialize("SerializedCiphertext", file))
          .hasMessage(refused.getMessage());
      return;
    }
    assertThat(deserialize("SerializedCiphertext", file)).isEqualTo(value);
    assertThat(Encrypted.readFrom(written(value::writeTo)).rows()).isEqualTo(value.rows());
    ClientKey client = clients().get(value.keyId());
    if (client != null && client.parameters().equals(value.parameters()) && value.rows() < 1000) {
      try {
        Object clear =
            value instanceof EncryptedInts ints
                ? client.decryptBig(ints)
                : value instanceof EncryptedBits bits
                    ? client.decrypt(bits)
                    : client.decrypt((EncryptedDigits) value);
        assertThat(Array.getLength(clear)).isEqualTo(value.rows());
      } catch (BootlaceException unsound) {
        assertThat(unsound).message().isNotBlank();
      }
    }
  }

  private static void program(byte[] input) throws Exception {
    byte[] file = Container.mended(input);
    try {
      use(Circuit.readFrom(new ByteArrayInputStream(file)));
    } catch (FormatException refused) {
      assertThatThrownBy(() -> deserialize("SerializedCircuit", file))
          .hasMessage(refused.getMessage());
    }
  }

  private static void bristol(byte[] input) throws IOException {
    try {
      use(Circuit.readBristol(Files.write(TEXT, input)));
    } catch (FormatException refused) {
      assertThat(refused).hasMessageContaining(TEXT.toString());
    }
  }

  private static void use(Circuit circuit) {
    assertThatCode(
            () ->
                assertThat(Circuit.readFrom(written(circuit::writeTo)))
                    .hasToString(circuit.toString()))
        .doesNotThrowAnyException();
    if (CoreAccess.get().expressionOf(circuit).nodes().stream()
        .allMatch(node -> node.type().width() <= 40)) {
      assertThat(TOY.plan(circuit, 2).bootstraps()).isNotNegative();
    }
  }

  private static void parameters(byte[] input) throws IOException {
    Parameters set;
    try {
      set = Parameters.readJson(Files.write(TEXT, input));
    } catch (FormatException refused) {
      assertThat(refused).hasMessageContaining(TEXT.toString());
      return;
    }
    assertThat(Parameters.fromJson(set.toJson())).isEqualTo(set);
    assertThat(set.log2Failure()).isNotNaN();
    if (set.serverKeyMemory() < 2 << 20) {
      try (ClientKey client = ClientKey.generate(set.allowInsecure());
          ServerKey server = client.newServerKey()) {
        assertThat(written(server::writeTo).available()).isEqualTo(set.serverKeyBytes());
        if (set.log2Failure() < -40) {
          EncryptedBits and =
              Evaluator.of(server)
                  .gate(Gate.AND, client.encryptBits(true, false), client.encryptBits(true, true));
          assertThat(client.decrypt(and)).containsExactly(true, false);
        }
      }
    }
  }

  private static void values(byte[] input) throws IOException {
    IntType type = input.length % 2 == 0 ? IntType.signed(9) : IntType.unsigned(200);
    try {
      assertThat(ValuesFileAccess.read(Files.write(TEXT, input), type))
          .isNotEmpty()
          .allMatch(type::holds);
    } catch (FormatException refused) {
      assertThat(refused).hasMessageContaining(TEXT.toString());
    }
  }

  private static Map<String, ClientKey> clients() throws IOException {
    if (CLIENTS.isEmpty()) {
      for (Path folder : StoredFixturesTest.sets().toList()) {
        ClientKey client = ClientKey.readFrom(folder.resolve("client.key"));
        CLIENTS.put(client.keyId(), client);
      }
    }
    return CLIENTS;
  }

  private static Object deserialize(String standIn, byte[] file) throws Exception {
    return new ObjectInputStream(new ByteArrayInputStream(Container.serialized(standIn, file)))
        .readObject();
  }

  private static InputStream written(PendingFile.Content content) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    content.writeTo(out);
    return new ByteArrayInputStream(out.toByteArray());
  }
}
