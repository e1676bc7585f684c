package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.internal.column.Segment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdaptiveTest {
  @Test
  void eachWidthGoesToItsEngineAndEitherFeedsTheOther() throws IOException {
    try (ClientKey first = ClientKey.generate(Toy.ADAPTIVE);
        ClientKey client = ClientKey.readFrom(new ByteArrayInputStream(Toy.bytes(first::writeTo)));
        ServerKey server =
            ServerKey.readFrom(
                new ByteArrayInputStream(Toy.bytes(client.newServerKey()::writeTo)))) {
      Evaluator fhe = Evaluator.of(server);
      LookupTable next = LookupTable.of(2, x -> (x + 1) % 4);
      int[] clear = new Random(42).ints(512 + 39, 0, 4).toArray();
      EncryptedDigits once = fhe.lookup(next, first.encryptDigits(clear));
      assertThat(once.columns().get(0).segments())
          .map(Segment::getClass)
          .map(Class::getSimpleName)
          .containsExactly("Ring", "Ring", "Expanded");

      EncryptedDigits few = fhe.lookup(next, once.slice(0, 39));
      EncryptedDigits many = fhe.lookup(next, once.slice(511, 551));
      assertThat(few.columns().get(0).segments())
          .singleElement()
          .isInstanceOf(Segment.Expanded.class);
      assertThat(many.columns().get(0).segments()).singleElement().isInstanceOf(Segment.Ring.class);
      assertThat(first.decrypt(few.concat(many)))
          .isEqualTo(
              IntStream.concat(IntStream.range(0, 39), IntStream.range(511, 551))
                  .map(row -> (clear[row] + 2) % 4)
                  .toArray());
    }
  }

  @Test
  void theNamedSetJoinsGatesAndBatchGates() {
    RgswParameters gates = (RgswParameters) Parameters.named("gates");
    Parameters named = Parameters.named("adaptive");
    assertThat(AdaptiveParameters.of(gates, (BfvParameters) Parameters.named("batch-gates"), 1700))
        .isEqualTo(named)
        .isEqualTo(Parameters.fromJson(named.toJson()));
    assertThatThrownBy(
            () ->
                AdaptiveParameters.of(gates, (BfvParameters) Parameters.named("batch-lut9"), 1700))
        .hasMessageContaining("both engines share");
    assertThatThrownBy(() -> AdaptiveParameters.of(gates, Toy.BATCH, 9))
        .hasMessageContaining("lwe_dimension");
  }
}
