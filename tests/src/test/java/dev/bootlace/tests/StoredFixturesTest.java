package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.EncryptionKey;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.store.Header;
import java.io.File;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release stored must open in every later one. A failure here needs a migration. */
class StoredFixturesTest {
  private static Stream<Path> folders(Path parent) {
    return Arrays.stream(parent.toFile().listFiles(File::isDirectory)).map(File::toPath).sorted();
  }

  static Stream<Path> versions() {
    return folders(Fixtures.FOLDER);
  }

  static Stream<Path> sets() {
    return versions().flatMap(StoredFixturesTest::folders);
  }

  private static Object deserialize(Path file) throws Exception {
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
      return in.readObject();
    }
  }

  @Test
  void everyEngineHasFilesInTheCurrentFormat() {
    assertThat(
            folders(Fixtures.FOLDER.resolve("v" + Header.VERSION))
                .map(folder -> folder.getFileName().toString()))
        .containsAll(Fixtures.sets().keySet())
        .containsAll(
            Parameters.names().stream().map(name -> Parameters.named(name).engine()).toList());
  }

  @ParameterizedTest
  @MethodSource("sets")
  void storedKeysAndCiphertextsDecryptAndCompute(Path folder) throws Exception {
    try (ClientKey client = ClientKey.readFrom(folder.resolve("client.key"));
        ServerKey server = ServerKey.readFrom(folder.resolve("server.key"));
        EncryptionKey encryption = EncryptionKey.readFrom(folder.resolve("encryption.key"))) {
      assertThat(Parameters.readJson(folder.resolve("parameters.json")))
          .isEqualTo(server.parameters());
      Evaluator fhe = Evaluator.of(server);
      EncryptedBits bits = EncryptedBits.readFrom(folder.resolve("bits.ct"));
      boolean[] expected = {true, false, false, true, false, true, true, true, true, false};
      assertThat(client.decrypt(bits)).isEqualTo(expected);
      assertThat(client.decrypt(fhe.gate(Gate.AND, bits, encryption.encryptBits(true))))
          .isEqualTo(expected);
      EncryptedDigits digits = EncryptedDigits.readFrom(folder.resolve("digits.ct"));
      assertThat(client.decrypt(fhe.lookup(Fixtures.FLIP, digits))).containsExactly(0, 1, 2, 3);
      EncryptedInts signed = EncryptedInts.readFrom(folder.resolve("signed.ct"));
      EncryptedInts unsigned = EncryptedInts.readFrom(folder.resolve("unsigned.ct"));
      assertThat(client.decrypt(fhe.sub(signed, unsigned))).containsExactly(9, 13);
      assertThat(client.decrypt((EncryptedInts) deserialize(folder.resolve("signed.ser"))))
          .containsExactly(-3);
      try (ServerKey another = client.newServerKey()) {
        assertThat(client.decrypt(Evaluator.of(another).lookup(Fixtures.FLIP, digits)))
            .containsExactly(0, 1, 2, 3);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void storedCircuitsKeepTheirMeaning(Path version) throws Exception {
    try (ClientKey client = ClientKey.generate(Fixtures.sets().get("rgsw"));
        ServerKey server = client.newServerKey()) {
      var inputs =
          Map.of(
              "x",
              client.encrypt(Fixtures.TYPE, 7, -2),
              "größe",
              client.encrypt(Fixtures.TYPE, 2, 6));
      for (Circuit circuit :
          List.of(
              Circuit.readFrom(version.resolve("circuit.bin")),
              (Circuit) deserialize(version.resolve("circuit.ser")))) {
        Results results = Evaluator.of(server).run(circuit, inputs);
        assertThat(
                results.names().stream()
                    .map(name -> name + Arrays.toString(client.decrypt(results.ints(name)))))
            .containsExactly(
                "sum[13]",
                "mixed[5, 0]",
                "equal[0, 0]",
                "quotient[4, -5]",
                "table[-3, -2]",
                "shifted[14, -4]");
      }
    }
  }
}
