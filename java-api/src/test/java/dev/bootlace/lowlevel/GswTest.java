package dev.bootlace.lowlevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.Evaluator;
import dev.bootlace.GswParameters;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GswTest {
  private static final GswParameters TOY =
      (GswParameters) Parameters.named("toy-amortized").allowInsecure();
  private static final int P = TOY.circulantDegree();

  /** A quarter times 1 - X. */
  private static CirculantCiphertext marker(CirculantKey key) {
    int[] message = new int[P];
    message[0] = 1 << 30;
    message[1] = -message[0];
    return key.encrypt(message);
  }

  private static int positionOf(CirculantKey key, CirculantCiphertext sample, double value) {
    double[] phase = key.phase(sample);
    assertThat(Arrays.stream(phase).filter(x -> Math.abs(x) > 1e-3)).hasSize(2);
    return IntStream.range(0, P)
        .filter(i -> Math.abs(phase[i] - value) < 1e-3)
        .findAny()
        .orElseThrow();
  }

  private static int exponentOf(CirculantKey key, GswCiphertext power) {
    CirculantCiphertext sample = marker(key);
    while (sample.primes() > power.primes()) {
      sample = sample.dropPrime();
    }
    return positionOf(key, power.multiply(sample), 0.25);
  }

  @Test
  void everyOperationFollowsItsExponents() {
    try (CirculantKey key = CirculantKey.generate(TOY);
        CirculantKey other = CirculantKey.generate(TOY);
        GswEvaluator evaluator = key.newEvaluator();
        GswSwitchKey move = key.newSwitchKey(other);
        GswCiphertext seven = key.encryptPower(7);
        GswCiphertext minusNine = key.encryptPower(-9)) {
      assertThat(exponentOf(key, seven.multiply(minusNine).shrink())).isEqualTo(P - 2);
      assertThat(exponentOf(key, evaluator.automorphism(seven, 30))).isEqualTo(210);
      assertThat(positionOf(key, evaluator.automorphism(marker(key), -3), -0.25)).isEqualTo(P - 3);
      assertThat(
              exponentOf(key, evaluator.scalarProduct(List.of(seven, minusNine, seven), 5, -2, 0)))
          .isEqualTo(53);
      assertThat(exponentOf(key, evaluator.scalarProduct(List.of()))).isZero();
      assertThat(positionOf(other, move.apply(marker(key)), -0.25)).isEqualTo(1);
      assertThat(exponentOf(other, move.applyInLayers(seven))).isEqualTo(7);
      assertThat(exponentOf(other, move.applyInParallel(seven))).isEqualTo(7);
    }
  }

  @Test
  void badArgumentsAreRefused() {
    try (CirculantKey key = CirculantKey.generate(TOY);
        CirculantKey other = CirculantKey.generate(TOY);
        GswEvaluator evaluator = key.newEvaluator()) {
      int[] lone = new int[P];
      lone[0] = 1;
      assertThatThrownBy(() -> key.encrypt(lone)).hasMessageContaining("add up to zero");
      assertThatThrownBy(() -> key.encrypt(new int[3]))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> key.phase(marker(other)))
          .hasMessageContaining("another circulant key");
      assertThatThrownBy(() -> evaluator.automorphism(marker(key), P))
          .hasMessageContaining("from 1 to p - 1");
      GswCiphertext small = key.encryptPower(1).shrink().shrink();
      assertThatThrownBy(small::shrink).hasMessageContaining("last prime");
      assertThatThrownBy(() -> small.multiply(marker(key))).hasMessageContaining("fewer primes");
      small.close();
      assertThatThrownBy(() -> evaluator.scalarProduct(List.of(key.encryptPower(1), small), 1, 1))
          .hasMessageContaining("closed");
    }
  }

  @Test
  void anEncryptedTableIsLookedUpThroughGswOutputs() {
    int[] entries = {7, 7, 0, 3, 6, 1, 7, 4};
    LookupTable table = LookupTable.of(3, x -> entries[x]);
    int[] values = IntStream.range(0, 19).map(row -> row % 8).toArray();
    try (ClientKey client = ClientKey.generate(TOY.toBuilder().primes(4).build().allowInsecure());
        ServerKey server = client.newServerKey();
        EncryptedTable hidden = EncryptedTable.of(client, table);
        ClientKey tight = ClientKey.generate(TOY)) {
      EncryptedDigits twice =
          hidden.lookup(server, hidden.lookup(server, client.encryptDigits(values)));
      assertThat(client.decrypt(Evaluator.of(server).lookup(LookupTable.of(3, x -> 7 - x), twice)))
          .isEqualTo(Arrays.stream(values).map(x -> 7 - entries[entries[x]]).toArray());
      assertThatThrownBy(() -> EncryptedTable.of(tight, table))
          .hasMessageContaining("primes is 3 but must be more");
      assertThatThrownBy(() -> hidden.lookup(tight.newServerKey(), twice))
          .hasMessageContaining("the table's client");
    }
  }
}
