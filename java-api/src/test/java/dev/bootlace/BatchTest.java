package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The BFV engine behind the evaluator, with 128 slots and 32 rows to a mask. */
class BatchTest {
  private static final ClientKey CLIENT = ClientKey.generate(Toy.BATCH);
  private static final ServerKey SERVER = CLIENT.newServerKey();

  /** Three ANDs and an XOR in one level. */
  private static final String FOUR_GATES =
      "4 8\n2 2 2\n1 4\n2 1 0 2 4 AND\n2 1 1 3 5 XOR\n2 1 0 3 6 AND\n2 1 1 2 7 AND\n";

  private final Random random = new Random(31);
  private final Evaluator fhe = Evaluator.of(SERVER);

  private LookupTable randomTable() {
    return LookupTable.of(3, x -> random.nextInt(8));
  }

  private static Encrypted stored(Encrypted ciphertext) throws IOException {
    Encrypted read = Encrypted.readFrom(new ByteArrayInputStream(Toy.bytes(ciphertext::writeTo)));
    assertThat(read).isEqualTo(ciphertext).hasSameHashCodeAs(ciphertext);
    return read;
  }

  private static double bytesPerRow(Encrypted ciphertext) {
    return (double) Toy.bytes(ciphertext::writeTo).length / ciphertext.rows();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 31, 33, 127, 128, 129, 391, 4200})
  void randomTablesChainThroughStorageForAnyRowCount(int rows) throws IOException {
    int[] clear = random.ints(rows, 0, 8).toArray();
    EncryptedDigits digits = CLIENT.encryptDigits(clear);
    for (int round = 0; round < 3; round++) {
      LookupTable table = randomTable();
      digits = (EncryptedDigits) stored(fhe.lookup(table, digits));
      clear = Arrays.stream(clear).map(table::apply).toArray();
      assertThat(CLIENT.decrypt(digits)).isEqualTo(clear);
    }
    assertThat(fhe.bootstraps()).isEqualTo(3L * rows);
  }

  @Test
  void outputsFeedHundredsOfBootstraps() {
    EncryptedDigits digits = CLIENT.encryptDigits(0, 1, 2, 3, 4, 5, 6, 7);
    for (int round = 0; round < 403; round++) {
      digits = fhe.lookup(LookupTable.of(3, x -> (x + 1) % 8), digits);
    }
    assertThat(CLIENT.decrypt(digits)).containsExactly(3, 4, 5, 6, 7, 0, 1, 2);
  }

  @Test
  void severalTablesOnOneInputShareABatchOnEveryEngine() {
    for (ServerKey server : List.of(SERVER, Toy.SERVER)) {
      ClientKey client = server == SERVER ? CLIENT : Toy.CLIENT;
      int bits = client.parameters().tableBits();
      List<LookupTable> tables =
          List.of(
              LookupTable.of(bits, x -> x >> bits - 1),
              LookupTable.of(bits, x -> x == 1 ? 3 : 0),
              LookupTable.of(bits, x -> 2),
              LookupTable.of(bits, x -> random.nextInt(1 << bits)));
      int[] clear = random.ints(300, 0, 1 << bits).toArray();
      List<EncryptedDigits> results =
          Evaluator.of(server).lookup(tables, client.encryptDigits(clear));
      for (int i = 0; i < tables.size(); i++) {
        assertThat(client.decrypt(results.get(i)))
            .isEqualTo(Arrays.stream(clear).map(tables.get(i)::apply).toArray());
      }
    }
    List<Long> counts = new ArrayList<>();
    Evaluator.builder(SERVER)
        .progress((done, total) -> counts.add(done))
        .build()
        .lookup(
            List.of(randomTable(), randomTable(), randomTable()),
            CLIENT.encryptDigits(new int[129]));
    assertThat(counts).contains(384L, 387L).doesNotContain(128L, 256L);
  }

  @Test
  void theGatesOfALevelFillBatchesAcrossRows() throws IOException {
    Circuit circuit = Toy.circuit(FOUR_GATES);
    IntType type = IntType.unsigned(2);
    long[] a = random.longs(50, 0, 4).toArray();
    long[] b = random.longs(50, 0, 4).toArray();
    List<Long> counts = new ArrayList<>();
    Evaluator counted =
        Evaluator.builder(SERVER).progress((done, total) -> counts.add(done)).build();
    EncryptedInts out =
        counted
            .run(circuit, Map.of("in0", CLIENT.encrypt(type, a), "in1", CLIENT.encrypt(type, b)))
            .ints("out0");
    assertThat(counts).contains(128L, 200L).doesNotContain(50L, 100L, 150L);
    assertThat(CLIENT.decrypt((EncryptedInts) stored(out)))
        .isEqualTo(
            IntStream.range(0, 50)
                .mapToLong(
                    i ->
                        (a[i] & b[i] & 1)
                            | ((a[i] ^ b[i]) & 2)
                            | (a[i] & b[i] >> 1 & 1) << 2
                            | (a[i] >> 1 & b[i] & 1) << 3)
                .toArray());
    assertThat((long) Toy.bytes(out::writeTo).length)
        .isCloseTo(fhe.plan(circuit, 50).outputBytes(), within(4 * 110L));
  }

  @Test
  void everyGateIsRightAtQuartersAndAtThirds() {
    for (BfvParameters set : List.of(Toy.BATCH, Toy.THIRDS)) {
      try (ClientKey client = ClientKey.generate(set);
          ServerKey server = client.newServerKey()) {
        EncryptedBits[] in = {
          client.encryptBits(false, true, false, true, false, true, false, true),
          client.encryptBits(false, false, true, true, false, false, true, true),
          client.encryptBits(false, false, false, false, true, true, true, true)
        };
        // Bit i of each is the gate's value in row i, in the order of the enum.
        int[] truth = {0x88, 0xEE, 0x66, 0x77, 0x11, 0x99, 0x55, 0xD8, 0xE8, 0x96};
        for (Gate gate : Gate.values()) {
          Evaluator evaluator = Evaluator.of(server);
          boolean[] got = client.decrypt(evaluator.gate(gate, Arrays.copyOf(in, gate.arity())));
          assertThat(IntStream.range(0, 8).map(row -> got[row] ? 1 << row : 0).sum())
              .as("%s", gate)
              .isEqualTo(truth[gate.ordinal()]);
          if (gate.arity() == 2) {
            assertThat(evaluator.bootstraps()).isEqualTo(8);
          }
        }
      }
    }
  }

  @Test
  void noFormOfAColumnTakesEightBytesARow() throws IOException {
    boolean[] clear = new boolean[5120];
    EncryptedBits fresh = CLIENT.encryptBits(clear);
    EncryptedBits computed = fhe.gate(Gate.NAND, fresh, CLIENT.encryptBits(true));
    Circuit constantAndCopy = Toy.circuit("2 4\n2 1 1\n2 1 1\n1 1 1 2 EQ\n1 1 1 3 EQW\n");
    Results repeated =
        fhe.run(constantAndCopy, Map.of("in0", fresh, "in1", CLIENT.encryptBits(true)));
    for (EncryptedBits ones :
        List.of(
            computed, fhe.gate(Gate.NOT, fresh), repeated.bits("out0"), repeated.bits("out1"))) {
      EncryptedBits zeros =
          (EncryptedBits) stored(fhe.gate(Gate.NOT, (EncryptedBits) stored(ones)));
      assertThat(List.of(bytesPerRow(ones), bytesPerRow(zeros))).allMatch(bytes -> bytes < 8);
      assertThat(CLIENT.decrypt(zeros)).isEqualTo(clear);
      assertThat(CLIENT.decrypt(fhe.gate(Gate.OR, ones, fresh))).containsOnly(true);
    }
  }

  @Test
  void resultsDependOnNeitherThreadsNorAStoredKey() throws IOException {
    byte[] key = Toy.bytes(SERVER::writeTo);
    assertThat(key).hasSize((int) Toy.BATCH.serverKeyBytes());
    EncryptedDigits digits = CLIENT.encryptDigits(random.ints(300, 0, 8).toArray());
    LookupTable table = randomTable();
    try (ServerKey loaded = ServerKey.readFrom(new ByteArrayInputStream(key));
        ClientKey client =
            ClientKey.readFrom(new ByteArrayInputStream(Toy.bytes(CLIENT::writeTo)))) {
      EncryptedDigits result = Evaluator.builder(loaded).threads(3).build().lookup(table, digits);
      assertThat(result)
          .isEqualTo(Evaluator.builder(SERVER).threads(1).build().lookup(table, digits));
      assertThat(client.decrypt(result)).isEqualTo(CLIENT.decrypt(result));
    }
  }

  /** A third has bits below so short a modulus, where neither mask nor error would hide them. */
  @Test
  void noBitOfAMessageLiesBelowTheFreshModulus() {
    try (ClientKey client =
        ClientKey.generate(Toy.THIRDS.toBuilder().keySwitch(61441, 1).build().allowInsecure())) {
      for (EncryptedBits bits :
          List.of(
              client.encryptBits(true, false),
              client.newEncryptionKey().encryptBits(true, false))) {
        assertThat(bits.columns().get(0).samples(0, 2))
            .allMatch(sample -> Arrays.stream(sample.words()).allMatch(word -> word << 15 == 0));
        assertThat(client.decrypt(bits)).containsExactly(true, false);
      }
    }
  }

  @Test
  void copiesInRingFormAreRefreshed() throws IOException {
    BfvParameters tight = Toy.BATCH.toBuilder().tableBits(1).inputWeight(3).outputBits(10).build();
    try (ClientKey client = ClientKey.generate(tight.allowInsecure());
        ServerKey server = client.newServerKey()) {
      Evaluator setup = Evaluator.of(server);
      EncryptedBits x =
          setup.gate(Gate.AND, client.encryptBits(true, false, true), client.encryptBits(true));
      Evaluator counted = Evaluator.of(server);
      Results results =
          counted.run(Toy.circuit("1 3\n2 1 1\n1 1\n2 1 0 1 2 AND\n"), Map.of("in0", x, "in1", x));
      assertThat(client.decrypt(results.bits("out0"))).containsExactly(true, false, true);
      assertThat(counted.bootstraps()).isEqualTo(6);
    }
  }
}
