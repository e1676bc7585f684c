package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.NoiseBudget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One suite for every method of the RGSW and NTRU engines. */
class ConformanceTest {
  private static final ExternalProduct QUIET = ExternalProduct.approximate(101711873, 7, 3);

  /** Its dropped bits outweigh the key's errors. */
  private static final ExternalProduct LOSSY = ExternalProduct.approximate(101711873, 7, 2);

  private static final int SAMPLES = 1000;

  /**
   * Sampling gives a standard error of 2.2%, or 3.2% in a lane, and the norm of a short key up to
   * 6%. This is four of both together, and below the 29% and 41% of a factor of two in the
   * variance.
   */
  private static final double TOLERANCE = 0.26;

  static List<Parameters> smallSets() {
    return Methods.accepted(8, 2, QUIET);
  }

  static List<Parameters> noisySets() {
    return Methods.accepted(128, 1, LOSSY);
  }

  /** A stride of seven meets each rotation with each product, under keys that vary. */
  static Stream<Parameters> someNoisySets() {
    List<Parameters> all = noisySets();
    return IntStream.range(0, all.size()).filter(i -> i % 7 == 0).mapToObj(all::get);
  }

  static Stream<Methods.Rgsw> refused() {
    return Methods.rgsw(QUIET).stream().filter(method -> method.refusal() != null);
  }

  @ParameterizedTest
  @MethodSource("refused")
  void whatCannotWorkIsRefusedWithItsReason(Methods.Rgsw method) {
    assertThatThrownBy(() -> method.build(8, 2)).hasMessageContaining(method.refusal());
  }

  @ParameterizedTest
  @MethodSource("smallSets")
  void gatesTablesAndIntegersComeOutRightThroughStoredKeys(Parameters set) throws IOException {
    assertThat(Parameters.fromJson(set.toJson())).isEqualTo(set);
    try (ClientKey made = ClientKey.generate(set.allowInsecure());
        ServerKey first = made.newServerKey();
        ClientKey client = ClientKey.readFrom(new ByteArrayInputStream(Toy.bytes(made::writeTo)));
        ServerKey server =
            ServerKey.readFrom(new ByteArrayInputStream(Toy.bytes(first::writeTo)))) {
      assertThat((long) Toy.bytes(server::writeTo).length).isEqualTo(set.serverKeyBytes());
      Evaluator fhe = Evaluator.builder(server).threads(3).build();

      EncryptedBits a = client.encryptBits(false, false, true, true, false, false, true, true);
      EncryptedBits b = client.encryptBits(false, true, false, true, false, true, false, true);
      EncryptedBits c = client.encryptBits(false, false, false, false, true, true, true, true);
      assertThat(client.decrypt(fhe.gate(Gate.XOR, fhe.gate(Gate.NAND, a, b), c)))
          .as(set.toJson())
          .containsExactly(true, true, true, false, false, false, false, true);

      LookupTable table = LookupTable.of(2, x -> (x * x + 3) % 4);
      EncryptedDigits digits = client.newEncryptionKey().encryptDigits(0, 1, 2, 3, 2);
      EncryptedDigits mapped = fhe.lookup(table, digits);
      assertThat(client.decrypt(fhe.lookup(table, mapped))).containsExactly(0, 3, 0, 3, 0);
      assertThat(Evaluator.builder(first).threads(1).build().lookup(table, digits))
          .isEqualTo(mapped);

      IntType type = IntType.signed(4);
      EncryptedInts product =
          fhe.mul(client.encrypt(type, 3, -2, 7), client.encrypt(type, 2, 3, -1));
      assertThat(client.decrypt(fhe.sum(product))).containsExactly(-7);
    }
  }

  @ParameterizedTest
  @MethodSource("someNoisySets")
  void noiseMatchesTheModelFromBothSides(Parameters set) {
    NoiseBudget model = set.profile().noise();
    try (ClientKey client = ClientKey.generate(set.allowInsecure());
        ServerKey server = client.newServerKey()) {
      EncryptedDigits zeros =
          Evaluator.of(server)
              .lookup(LookupTable.of(1, x -> x), client.encryptDigits(new int[SAMPLES]));
      int[][] samples =
          Arrays.stream(zeros.columns().get(0).samples(0, SAMPLES))
              .map(Sample::words)
              .toArray(int[][]::new);
      int[] errors = client.handle().call(secret -> NativeEngine.phases(secret, samples));
      int[] decided =
          client
              .handle()
              .call(
                  secret ->
                      server
                          .handle()
                          .call(key -> NativeEngine.decisionPhases(secret, key, samples)));
      int lanes =
          set instanceof RgswParameters rgsw && rgsw.externalProduct().equals(Methods.PACKED)
              ? 2
              : 1;
      assertThat(noisiestLane(errors, lanes) / Math.sqrt(model.bootstrapped()))
          .as("outputs of %s", set.toJson())
          .isCloseTo(1, within(TOLERANCE));
      assertThat(noisiestLane(decided, lanes) / Math.sqrt(model.bootstrapped() + model.switching()))
          .as("decisions of %s", set.toJson())
          .isCloseTo(1, within(TOLERANCE));
    }
  }

  @ParameterizedTest
  @MethodSource("noisySets")
  @Tag("slow")
  void noiseMatchesTheModelInEveryCombination(Parameters set) {
    noiseMatchesTheModelFromBothSides(set);
  }

  private static double noisiestLane(int[] errors, int lanes) {
    double[] squares = new double[lanes];
    for (int i = 0; i < errors.length; i++) {
      squares[i % lanes] += Math.pow(Math.scalb((double) errors[i], -Integer.SIZE), 2);
    }
    return Math.sqrt(Arrays.stream(squares).max().orElseThrow() * lanes / errors.length);
  }
}
