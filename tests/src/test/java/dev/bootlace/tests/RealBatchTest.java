package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.BfvParameters;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import dev.bootlace.lowlevel.Ntt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The BFV sets, under real keys. */
class RealBatchTest {
  private final Random random = new Random(36);

  @TempDir Path folder;

  private void chainRandomTables(ClientKey client, ServerKey server, int rows, int rounds)
      throws IOException {
    int bits = client.parameters().tableBits();
    int[] clear = random.ints(rows, 0, 1 << bits).toArray();
    EncryptedDigits digits = client.encryptDigits(clear);
    Path file = folder.resolve("x.ct");
    for (int round = 0; round < rounds; round++) {
      LookupTable table = LookupTable.of(bits, x -> bits == 1 ? 1 - x : random.nextInt(1 << bits));
      Evaluator.of(server).lookup(table, digits).writeTo(file);
      digits = EncryptedDigits.readFrom(file);
      clear = Arrays.stream(clear).map(table::apply).toArray();
      assertThat(client.decrypt(digits)).isEqualTo(clear);
      assertThat(Files.size(file))
          .isLessThanOrEqualTo(8L * Math.max(rows, server.parameters().batchSize()));
    }
  }

  @Test
  void aFullBatchIsRightAfterACancelledOne() throws IOException {
    try (ClientKey client = ClientKey.generate(Parameters.named("batch-lut9"));
        ServerKey server = client.newServerKey()) {
      Evaluator interrupting =
          Evaluator.builder(server)
              .progress((done, total) -> Thread.currentThread().interrupt())
              .build();
      assertThatThrownBy(
              () -> interrupting.lookup(LookupTable.of(9, x -> x), client.encryptDigits(1)))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      chainRandomTables(client, server, 32768, 1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "batch-gates",
        "batch-lut8",
        "batch-lut9",
        "batch-lut12",
        "paper-lw23-lut9",
        "paper-lw23-lut12"
      })
  @Tag("slow")
  void randomTablesAreRightInEverySlotUnderAStoredKey(String name) throws IOException {
    Parameters set = Parameters.named(name).allowInsecure();
    try (ClientKey client = ClientKey.generate(set);
        ServerKey server = throughAFile(client)) {
      chainRandomTables(client, server, set.batchSize(), 3);
    }
  }

  @Test
  @Tag("slow")
  void anyRowCountIsRight() throws IOException {
    try (ClientKey client = ClientKey.generate(Parameters.named("batch-lut9"));
        ServerKey server = client.newServerKey()) {
      for (int rows : List.of(1, 32767, 32769, 100_000)) {
        chainRandomTables(client, server, rows, 1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"batch-gates", "paper-lw23-gates"})
  @Tag("slow")
  void mixedGatesShareABatchAndFeedTheNext(String name) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("gates.txt"),
            "7 9\n1 2\n1 3\n1 1 0 2 INV\n2 1 0 1 3 AND\n2 1 0 1 4 XOR\n2 1 2 1 5 AND\n2 1 3 4 6 XOR\n2 1 4 5 7 AND\n2 1 3 5 8 XOR\n");
    long[] values = random.longs(10_922, 0, 4).toArray();
    try (ClientKey client = ClientKey.generate(Parameters.named(name).allowInsecure());
        ServerKey server = client.newServerKey()) {
      Results results =
          Evaluator.of(server)
              .run(
                  Circuit.readBristol(file),
                  Map.of("in0", client.encrypt(IntType.unsigned(2), values)));
      long[] truth = {0, 1, 7, 5};
      assertThat(client.decrypt(results.ints("out0")))
          .isEqualTo(Arrays.stream(values).map(x -> truth[(int) x]).toArray());
    }
  }

  /** A long LWE key and a long chain in narrow digits make it that large. */
  @Test
  @Tag("slow")
  void aKeyOfOverTwoGibibytesStreams() throws IOException {
    long[] primes =
        LongStream.iterate(1L << 43, prime -> Ntt.primeBelow(prime, 65536))
            .skip(1)
            .limit(64)
            .toArray();
    Parameters set =
        BfvParameters.builder()
            .tableBits(4)
            .ringDegree(65536)
            .plaintextModulus(786433)
            .polynomial(6, 7)
            .digitPrimes(1)
            .lweDimension(8192)
            .keySwitch(primes[0], 8)
            .primes(Arrays.copyOf(primes, 31), Arrays.copyOfRange(primes, 31, 64))
            .build();
    assertThat(set.serverKeyBytes()).isGreaterThan(1L << 31);
    try (ClientKey client = ClientKey.generate(set.allowInsecure());
        ServerKey server = throughAFile(client)) {
      server.writeTo(folder.resolve("again.key"));
      assertThat(Files.mismatch(folder.resolve("server.key"), folder.resolve("again.key")))
          .isEqualTo(-1);
    }
  }

  private ServerKey throughAFile(ClientKey client) throws IOException {
    Path file = folder.resolve("server.key");
    try (ServerKey server = client.newServerKey()) {
      server.writeTo(file);
    }
    assertThat(file).hasSize(client.parameters().serverKeyBytes());
    return ServerKey.readFrom(file);
  }
}
