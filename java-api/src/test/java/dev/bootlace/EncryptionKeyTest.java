package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncryptionKeyTest {
  static Stream<Parameters> sets() {
    return Stream.concat(
        Stream.of("gates", "lut4", "batch-lut9", "paper-lw23-gates").map(Parameters::named),
        Stream.of(
            ((RgswParameters) Parameters.named("gates"))
                .toBuilder().ringKey(KeyDistribution.BINARY).build()));
  }

  /** The key's own errors and weight move the variance by about 3%, and sampling by 1.6%. */
  @ParameterizedTest
  @MethodSource("sets")
  void noiseMatchesItsBoundFromBothSidesAndIsBelowABootstraps(Parameters set) {
    try (ClientKey client = ClientKey.generate(set.allowInsecure())) {
      EncryptedDigits zeros = client.newEncryptionKey().encryptDigits(new int[8192]);
      Column column = zeros.columns().get(0);
      int[][] samples =
          Arrays.stream(column.samples(0, 8192)).map(Sample::words).toArray(int[][]::new);
      int[] phases = client.handle().call(secret -> NativeEngine.phases(secret, samples));
      double variance =
          Arrays.stream(phases)
              .mapToDouble(phase -> Math.scalb((double) phase * phase, -64))
              .average()
              .orElseThrow();
      double bound = column.segments().get(0).variance();
      assertThat(variance / bound).isBetween(0.6, 1.25);
      assertThat(bound).isLessThan(set.profile().noise().bootstrapped());
      assertThat(Toy.bytes(zeros::writeTo)).hasSizeLessThan(8 * 8192);
    }
  }

  @Test
  void aStoredKeyEncryptsAfreshEachTimeUntilItIsClosed() throws IOException {
    byte[] stored = Toy.bytes(Toy.CLIENT.newEncryptionKey()::writeTo);
    EncryptionKey key = EncryptionKey.readFrom(new ByteArrayInputStream(stored));
    assertThat(key.keyId()).isEqualTo(Toy.CLIENT.keyId());
    assertThat(key.encryptBits(true)).isNotEqualTo(key.encryptBits(true));
    assertThat(
            Toy.CLIENT.decrypt(
                Evaluator.of(Toy.SERVER)
                    .gate(Gate.NAND, key.encryptBits(true, false), key.encryptBits(true))))
        .containsExactly(false, true);
    assertThatThrownBy(() -> key.encryptDigits(4)).hasMessageContaining("out of range");
    assertThatThrownBy(() -> ClientKey.readFrom(new ByteArrayInputStream(stored)))
        .hasMessage("this is an encryption key, but a client key is needed");
    key.close();
    assertThatThrownBy(() -> key.encryptBits(true)).hasMessageContaining("closed");
  }
}
