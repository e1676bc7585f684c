package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.lowlevel.EncryptedTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GswEngineTest {
  private static final ExternalProduct QUIET = ExternalProduct.approximate(101711873, 8, 3);

  /** At p = 769 the transform has three rows, as at 12289. */
  private static GswParameters.Builder small() {
    return Toy.AMORTIZED.toBuilder().circulantDegree(769).ringDegree(32).automorphismBaseBits(5);
  }

  static Stream<GswParameters> methods() {
    return Stream.of(
            small().inverseNtt(1, 2).primes(2),
            small().inverseNtt(2, 8),
            small().inverseNtt(2, 32),
            small().inverseNtt(2, 2).shrinking(false),
            small().inverseNtt(3, 4).primes(4),
            small().inverseNtt(3, 2).primes(4).shrinking(false),
            small().automorphismBaseBits(1),
            small().packing(128, ExternalProduct.approximate(281474976694273L, 16, 2), QUIET),
            small().ringDegree(21).primes(2).notAmortized(24, 4, 5))
        .map(builder -> builder.build().allowInsecure());
  }

  @ParameterizedTest
  @MethodSource("methods")
  void tablesChainOverAnyRowCountThroughStoredKeys(GswParameters set) throws IOException {
    assertThat(Parameters.fromJson(set.toJson())).isEqualTo(set).isEqualTo(set.toBuilder().build());
    assertThat(set.log2Failure()).isLessThan(-40);
    Random random = new Random(5);
    int[] entries = random.ints(8, 0, 8).toArray();
    LookupTable table = LookupTable.of(3, x -> entries[x]);
    int[] values = IntStream.range(0, 35).map(row -> row % 8).toArray();
    try (ClientKey made = ClientKey.generate(set);
        ServerKey first = made.newServerKey();
        ClientKey client = ClientKey.readFrom(new ByteArrayInputStream(Toy.bytes(made::writeTo)));
        ServerKey server =
            ServerKey.readFrom(new ByteArrayInputStream(Toy.bytes(first::writeTo)))) {
      assertThat((long) Toy.bytes(server::writeTo).length).isEqualTo(set.serverKeyBytes());
      Evaluator fhe = Evaluator.builder(server).threads(3).build();
      EncryptedDigits once = fhe.lookup(table, client.newEncryptionKey().encryptDigits(values));
      assertThat(client.decrypt(once))
          .as(set.toJson())
          .isEqualTo(Arrays.stream(values).map(table::apply).toArray());

      EncryptedDigits few = once.slice(0, 3);
      List<EncryptedDigits> twice = fhe.lookup(List.of(table, LookupTable.of(3, x -> 7 - x)), few);
      assertThat(client.decrypt(twice.get(0)))
          .containsExactly(entries[entries[0]], entries[entries[1]], entries[entries[2]]);
      assertThat(client.decrypt(twice.get(1)))
          .containsExactly(7 - entries[0], 7 - entries[1], 7 - entries[2]);
      assertThat(Evaluator.builder(first).threads(1).build().lookup(table, few))
          .isEqualTo(twice.get(0));
      assertThat(fhe.lookup(table, client.encryptDigits()).rows()).isZero();
    }
  }

  /**
   * Beside encrypted rows, a server's own have masks of zero, and alone would have only zero
   * scalars.
   */
  @Test
  void gatesAndIntegersTakeClearRowsToo() {
    try (ClientKey client = ClientKey.generate(Toy.AMORTIZED);
        ServerKey server = client.newServerKey()) {
      Evaluator fhe = Evaluator.of(server);
      boolean[] clear = new boolean[16];
      clear[3] = true;
      EncryptedBits mixed = fhe.clearBits(clear).concat(client.encryptBits(true));
      boolean[] result = client.decrypt(fhe.gate(Gate.AND, mixed, fhe.clearBits(true)));
      assertThat(IntStream.range(0, 17).filter(row -> result[row])).containsExactly(3, 16);

      IntType type = IntType.signed(4);
      EncryptedInts product =
          fhe.mul(client.encrypt(type, 3, -2, 7), client.encrypt(type, 2, 3, -1));
      assertThat(client.decrypt(fhe.sum(product))).containsExactly(-7);
    }
  }

  /**
   * In turn, the rounding to p, the packing, the ring switch, the entry switch and the last one
   * dominate.
   */
  static Stream<GswParameters> noisySets() {
    Supplier<GswParameters.Builder> base =
        () -> small().ringDegree(64).lweDimension(64).inverseNtt(2, 8).tableBits(1).inputWeight(4);
    return Stream.of(
            base.get(),
            base.get().packing(ExternalProduct.gadget(1038337, 6)),
            base.get().packing(256, QUIET, ExternalProduct.gadget(1038337, 9)),
            base.get().primes(2).notAmortized(16, 5, 3),
            base.get().keySwitch(20, 6, 3))
        .map(builder -> builder.build().allowInsecure());
  }

  @ParameterizedTest
  @MethodSource("noisySets")
  void decisionNoiseMatchesTheModelFromBothSides(GswParameters set) {
    NoiseMeasurement noise = NoiseMeasurement.of(set, 512);
    // Sampling and the few errors of such small keys give a standard error of about 4%.
    assertThat(noise.measuredStddev() / noise.predictedStddev())
        .as(set.toJson())
        .isCloseTo(1, within(0.2));
  }

  /**
   * Three layers on four primes leave the inverse NTT's own noise above the key switch's. The model
   * also counts each chain's first product, which is of a constant, and every key switch that a
   * step could take. Without those, two chains of 8 keep (7/8)^2 of its variance and the deepest,
   * of 2, about half: 0.62 of its deviation.
   */
  @Test
  void theInverseNttsNoiseMatchesTheModelFromBothSides() {
    GswParameters set =
        small()
            .circulantDegree(769)
            .ringDegree(128)
            .inverseNtt(3, 8)
            .primes(4)
            .keySwitch(32, 2, 16)
            .build()
            .allowInsecure();
    NoiseBudget model = set.profile().noise();
    assertThat(model.bootstrapped())
        .isGreaterThan(10 * set.toBuilder().primes(5).build().profile().noise().bootstrapped());
    try (ClientKey client = ClientKey.generate(set);
        ServerKey server = client.newServerKey()) {
      LookupTable table = LookupTable.of(3, x -> x * 5 % 8);
      EncryptedDigits zeros =
          Evaluator.of(server).lookup(table, client.encryptDigits(new int[256]));
      assertThat(Math.sqrt(variance(client, zeros) / model.bootstrapped()))
          .isCloseTo(0.62, within(0.25));
    }
  }

  @Test
  void anEncryptedTablesNoiseMatchesTheModelFromBothSides() {
    GswParameters set =
        Toy.AMORTIZED.toBuilder().primes(4).keySwitch(32, 2, 16).build().allowInsecure();
    try (ClientKey client = ClientKey.generate(set);
        ServerKey server = client.newServerKey();
        EncryptedTable table = EncryptedTable.of(client, LookupTable.of(3, x -> x * 5 % 8))) {
      EncryptedDigits zeros = table.lookup(server, client.encryptDigits(new int[256]));
      double model = CoreAccess.get().modelOf(set).hiddenLookupVariance();
      assertThat(model).isGreaterThan(1.4 * set.profile().noise().bootstrapped());
      assertThat(Math.sqrt(variance(client, zeros) / model)).isBetween(0.55, 1.3);
    }
  }

  private static double variance(ClientKey client, EncryptedDigits zeros) {
    int[][] samples =
        Arrays.stream(zeros.columns().get(0).samples(0, zeros.rows()))
            .map(Sample::words)
            .toArray(int[][]::new);
    int[] errors = client.handle().call(secret -> NativeEngine.phases(secret, samples));
    return Arrays.stream(errors)
        .mapToDouble(error -> Math.pow(Math.scalb((double) error, -32), 2))
        .average()
        .orElseThrow();
  }

  @Test
  void aListenerCancelsABatchAndTheKeyStillWorks() {
    try (ClientKey client =
            ClientKey.generate(small().ringDegree(128).inverseNtt(1, 2).build().allowInsecure());
        ServerKey server = client.newServerKey()) {
      LookupTable next = LookupTable.of(3, x -> (x + 1) % 8);
      Evaluator stopping =
          Evaluator.builder(server)
              .progress(
                  (done, total) -> {
                    throw new CancellationException(done + " of " + total);
                  })
              .build();
      assertThatThrownBy(() -> stopping.lookup(next, client.encryptDigits(new int[128])))
          .hasMessageEndingWith(" of 128");
      assertThat(stopping.bootstraps()).isZero();
      assertThat(client.decrypt(Evaluator.of(server).lookup(next, client.encryptDigits(7))))
          .containsExactly(0);
    }
  }

  @Test
  void badSetsNameTheirCause() {
    Map<GswParameters.Builder, String> cases =
        Map.of(
            small().circulantDegree(771), "circulant_degree is 771",
            small().ringDegree(256), "ring_degree is 256",
            small().inverseNtt(4, 4), "depth is 4",
            small().inverseNtt(0, 4), "depth is 0",
            small().inverseNtt(3, 4), "primes is 3",
            small().tableBits(8), "table_bits is 8",
            small().packing(32, QUIET, QUIET), "packing.degree is 32",
            small().packing(ExternalProduct.hybrid(40961, 12289, 8)), "gadget or approximate",
            small().circulantDegree(65537).ringDegree(4096).primes(8), "at most 64 GiB",
            GswParameters.builder(), "packing is not set");
    cases.forEach(
        (builder, reason) -> assertThatThrownBy(builder::build).hasMessageContaining(reason));
  }
}
