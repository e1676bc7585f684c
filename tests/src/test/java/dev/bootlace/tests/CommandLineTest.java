package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootlace.Circuit;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.text.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir static Path folder;

  /** Words that start with @ are files in the folder. */
  private static Outcome run(String command) {
    return Outcome.ofCommand(
        Arrays.stream(command.split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
            .toArray(String[]::new));
  }

  private static void encrypt(String keys, String type, String values, String name)
      throws IOException {
    Files.writeString(folder.resolve(name + ".txt"), values);
    run("encrypt --key @%s/client.key --type %s --in @%s.txt --out @%s.ct"
            .formatted(keys, type, name, name))
        .succeeded();
  }

  @BeforeAll
  static void prepare() throws IOException {
    run("keygen --params toy-rgsw --allow-insecure --out @k").succeeded();
    run("keygen --params toy-rgsw --allow-insecure --out @other").succeeded();
    run("keygen --params gates --out @real").succeeded();
    encrypt("k", "u8", "52\n23\n40\n", "a");
    encrypt("k", "u8", "40", "one");
    encrypt("k", "u8", "1\n2", "two");
    encrypt("k", "digit", "0\n1\n2\n3\n", "d");
    encrypt("other", "u8", "1", "foreign");
    encrypt("real", "u8", "1", "real");
    Files.copy(Outcome.ROOT.resolve("examples/circuits/greater8.txt"), folder.resolve("gt"));
    Files.writeString(folder.resolve("table"), "3\r\n0x2\r\n\r\n 0 \r\n0\r\n");
    Files.writeString(folder.resolve("short-table"), "1\n0\n");
    Files.writeString(folder.resolve("words"), "1\n\n1,5\n");
    Files.writeString(folder.resolve("joined"), "\uFEFF1\uFEFF2");
    Files.writeString(folder.resolve("empty"), "\n");
    Files.writeString(folder.resolve("broken"), "1 3\n2 1 1\n1 1\n2 1 0 1 2 OOPS\n");
    byte[] key = Files.readAllBytes(folder.resolve("k/server.key"));
    Files.write(folder.resolve("cut.key"), Arrays.copyOf(key, key.length - 1));
    key[key.length / 2] ^= 1;
    Files.write(folder.resolve("altered.key"), key);
  }

  @Test
  void keygenAcceptsWhatSearchWrites() throws IOException {
    String search = "search --engine ntru --log2-failure -80";
    run(search + " --out @found.json").succeeded();
    assertThat(folder.resolve("found.json")).hasContent(run(search).succeeded());
    assertThat(Parameters.readJson(folder.resolve("found.json")).log2Failure())
        .isBetween(-90.0, -80.0);
    run("keygen --params @found.json --out @found").succeeded();
    assertThat(ServerKey.readFrom(folder.resolve("found/server.key")).parameters())
        .isEqualTo(Parameters.readJson(folder.resolve("found.json")));

    Outcome impossible = run("search --table-bits 13 --out @none.json");
    assertThat(impossible.status()).isEqualTo(1);
    assertThat(impossible.err()).contains("no rgsw set");
    assertThat(folder.resolve("none.json")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bit | 1;0 | 1;0",
        "i8 | \uFEFF-128;; +0x7F ;-0x1;007 | -128;127;-1;7",
        "u128 | 0xFFffFFffFFffFFffFFffFFffFFffFFff | 340282366920938463463374607431768211455"
      })
  void valuesComeBackInDecimal(String type, String values, String expected) throws IOException {
    encrypt("k", type, values.replace(";", "\r\n"), "v");
    assertThat(run("decrypt --key @k/client.key --in @v.ct").succeeded().lines())
        .containsExactly(expected.split(";"));
  }

  @Test
  void lookupWritesItsResultAndStatistics() throws IOException {
    run("lookup --key @k/server.key --table @table --in @d.ct --out @y.ct --threads 3 --stats @stats")
        .succeeded();
    assertThat(run("decrypt --key @k/client.key --in @y.ct").succeeded()).isEqualTo("3\n2\n0\n0\n");
    JsonObject stats = JsonObject.parse(Files.readString(folder.resolve("stats")));
    assertThat(stats.takeLong("bootstraps")).isEqualTo(4);
    assertThat(stats.takeDouble("seconds")).isPositive();
    assertThat(stats.takeString("kernel"))
        .isEqualTo(JsonObject.parse(run("info --json").succeeded()).takeString("kernel"));
    stats.finish();
  }

  @Test
  void circuitBroadcastsAndInspectDescribesItsResult() {
    run("circuit --key @k/server.key --circuit @gt --in @a.ct --in @one.ct --out @r.ct")
        .succeeded();
    assertThat(run("decrypt --key @k/client.key --in @r.ct").succeeded()).isEqualTo("1\n0\n0\n");
    String id =
        JsonObject.parse(run("inspect @k/client.key --json").succeeded()).takeString("key_id");
    assertThat(run("inspect @r.ct").succeeded())
        .contains(
            "kind: ciphertext", "version: 1", "parameters: toy-rgsw", id, "type: u1", "rows: 3");
  }

  @Test
  void aProducerEncryptsAndAStoredCircuitRunsOnABatchedSet() throws IOException {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("change", IntType.signed(8));
    c.output("size", x.abs()).output("total", x.sum()).build().writeTo(folder.resolve("program"));
    assertThat(run("inspect @program").succeeded())
        .contains("kind: circuit", "change: i8", "total: i40");

    Files.writeString(folder.resolve("changes"), "-100\n7\n-99\n");
    run("keygen --params toy-batch --allow-insecure --out @batch").succeeded();
    run("encrypt --key @batch/encryption.key --type i8 --in @changes --out @c.ct").succeeded();
    run("circuit --key @batch/server.key --circuit @program --in @c.ct --out @s.ct --out @t.ct")
        .succeeded();
    assertThat(run("decrypt --key @batch/client.key --in @s.ct").succeeded())
        .isEqualTo("100\n7\n99\n");
    assertThat(run("decrypt --key @batch/client.key --in @t.ct").succeeded()).isEqualTo("-192\n");
    assertThat(run("decrypt --key @batch/encryption.key --in @t.ct").err())
        .contains("this is an encryption key, but a client key is needed");
  }

  @Test
  void paramsDescribesSetsInAFormThatKeygenTakes() throws IOException {
    assertThat(run("params").succeeded()).contains("gates", "lut4", "(insecure)");
    assertThat(JsonObject.parse("{\"sets\":" + run("params --json").succeeded() + "}").has("sets"))
        .isTrue();
    String json = run("params gates --json").succeeded();
    assertThat(JsonObject.parse(json).takeInt("security_bits")).isEqualTo(128);
    Files.writeString(folder.resolve("set.json"), json);
    run("keygen --params @set.json --out @deep/er").succeeded();
    assertThat(folder.resolve("deep/er").toFile().list())
        .containsExactlyInAnyOrder("client.key", "server.key", "encryption.key");
    assertThat(Files.size(folder.resolve("deep/er/server.key"))).isLessThanOrEqualTo(25_000_000);
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(folder.resolve("deep/er/client.key"))))
        .isEqualTo("rw-------");
  }

  @Test
  void noisePrintsModelAndMeasurement() {
    JsonObject noise =
        JsonObject.parse(
            run("noise --params toy-rgsw --samples 4000 --allow-insecure --json").succeeded());
    assertThat(noise.takeDouble("measured_stddev") / noise.takeDouble("predicted_stddev"))
        .isBetween(0.8, 1.2);
    assertThat(noise.takeDouble("margin")).isEqualTo(1.0 / 16);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keygen --params toy-rgsw --out @new                                   | insecure
          keygen --params nonesuch --out @new                                   | unknown parameter set
          keygen --params @words --out @new                                     | JSON
          keygen --params gates --out @k                                        | client.key already exists
          keygen --params gates --out @gt                                       | not a folder
          noise --params toy-rgsw --samples 9                                   | insecure
          encrypt --key @k/client.key --type u5 --in @a.txt --out @new          | line 1: "52" is out of range for u5, 0 to 31
          encrypt --key @k/client.key --type digit --in @a.txt --out @new       | 0 to 3
          encrypt --key @k/client.key --type u8 --in @words --out @new          | line 3: "1,5" is not one integer
          encrypt --key @k/client.key --type u8 --in @empty --out @new          | empty
          encrypt --key @k/client.key --type u8 --in @a.ct --out @new           | not text
          encrypt --key @k/client.key --type u8 --in @none --out @new           | no such file
          encrypt --key @k/client.key --type u8 --in @k --out @new              | is a directory
          encrypt --key @k/server.key --type u8 --in @a.txt --out @new          | a client key is needed
          encrypt --key @k/client.key --type u8 --in @a.txt --out @k/client.key | never overwritten
          encrypt --key @k/client.key --type u8 --in @a.txt --out @a.txt        | is an input
          decrypt --key @k/client.key --in @foreign.ct                          | another client's key
          decrypt --key @k/client.key --in @real.ct                             | other parameters
          decrypt --key @k/client.key --in @k/server.key                        | a ciphertext is needed
          inspect @altered.key                                                  | checksum
          inspect @gt                                                           | not a Bootlace
          lookup --key @cut.key --table @table --in @d.ct --out @new            | truncated
          lookup --key @altered.key --table @table --in @d.ct --out @new        | checksum
          lookup --key @k/client.key --table @table --in @d.ct --out @new       | a server key is needed
          lookup --key @k/server.key --table @short-table --in @d.ct --out @new | 2 entries
          lookup --key @k/server.key --table @table --in @a.ct --out @new       | type u8
          lookup --key @k/server.key --table @table --in @d.ct --out @new --stats @no/s | folder does not exist
          lookup --key @k/server.key --table @table --in @d.ct --out @new --stats @./new | twice
          circuit --key @k/server.key --circuit @broken --in @a.ct --out @new              | line 4
          circuit --key @k/server.key --circuit @gt --in @a.ct --out @new                  | has 2 inputs
          circuit --key @k/server.key --circuit @gt --in @a.ct --in @two.ct --out @new     | row counts differ
          circuit --key @k/server.key --circuit @gt --in @a.ct --in @d.ct --out @new       | must be u8
          circuit --key @k/server.key --circuit @gt --in @a.ct --in @foreign.ct --out @new | foreign.ct was encrypted under another
          lookup --key @k/server.key --table @table --in @d.ct --out @new --stats @d.ct    | never overwrite
          encrypt --key @k/client.key --type u8 --in @joined --out @new                    | not one integer
          """)
  void badInputGivesOneLineAndChangesNoFile(String command, String cause) throws IOException {
    Map<Path, String> before = snapshot();
    Outcome outcome = run(command);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(cause).hasLineCount(1).doesNotContain("Exception");
    assertThat(snapshot()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "frobnicate",
        "decrypt --key k",
        "encrypt --key k --type u4097 --in a --out b",
        "lookup --key k --table t --in a --out b --threads 0"
      })
  void badUsageExitsWithTwo(String command) {
    Outcome outcome = command.isEmpty() ? Outcome.ofCommand() : run(command);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
  }

  private static Map<Path, String> snapshot() throws IOException {
    Map<Path, String> files = new HashMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.toList()) {
        files.put(
            path,
            Files.isDirectory(path)
                ? ""
                : Files.size(path) + " " + Files.getLastModifiedTime(path));
      }
    }
    return files;
  }
}
