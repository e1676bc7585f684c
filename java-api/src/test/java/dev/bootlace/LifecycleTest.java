package dev.bootlace;

import static dev.bootlace.Toy.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static final LookupTable FLIP = LookupTable.of(2, x -> 3 - x);

  @Test
  void closedKeysRefuseEverything() {
    ClientKey client = ClientKey.generate(Toy.SET);
    ServerKey server = client.newServerKey();
    EncryptedBits bits = client.encryptBits(true);
    Evaluator fhe = Evaluator.of(server);
    for (int twice = 0; twice < 2; twice++) {
      client.close();
      server.close();
    }
    for (Runnable use :
        List.<Runnable>of(
            () -> client.encryptBits(true),
            () -> client.decrypt(bits),
            client::newServerKey,
            () -> Toy.bytes(client::writeTo),
            () -> Toy.bytes(server::writeTo),
            () -> fhe.gate(Gate.NOT, bits))) {
      assertThatThrownBy(use::run)
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("key is closed");
    }
  }

  @Test
  void aCallInFlightOutlivesClose() {
    ServerKey server = CLIENT.newServerKey();
    Evaluator fhe =
        Evaluator.builder(server).threads(2).progress((done, total) -> server.close()).build();
    assertThat(CLIENT.decrypt(fhe.lookup(FLIP, CLIENT.encryptDigits(new int[1000]))))
        .containsOnly(3);
    assertThatThrownBy(() -> fhe.lookup(FLIP, CLIENT.encryptDigits(1)))
        .hasMessageContaining("closed");
  }

  @Test
  void threadsShareKeysAndAnEvaluator() {
    Evaluator fhe = Evaluator.of(Toy.SERVER);
    List<CompletableFuture<int[]>> results = new ArrayList<>();
    for (int task = 0; task < 40; task++) {
      int digit = task % 4;
      results.add(
          CompletableFuture.supplyAsync(
              () -> CLIENT.decrypt(fhe.lookup(FLIP, CLIENT.encryptDigits(digit, digit))),
              work -> new Thread(work).start()));
    }
    for (int task = 0; task < 40; task++) {
      assertThat(results.get(task).join()).containsOnly(3 - task % 4);
    }
    assertThat(fhe.bootstraps()).isEqualTo(80);
  }

  @Test
  void anInterruptCancelsInsideANativeBatchAndTheKeyStillWorks() {
    try (ClientKey client = ClientKey.generate(Parameters.named("lut4"));
        ServerKey server = client.newServerKey()) {
      LookupTable table = LookupTable.of(4, x -> 15 - x);
      EncryptedDigits digits = client.encryptDigits(new int[256]);
      Evaluator interrupting =
          Evaluator.builder(server)
              .threads(2)
              .progress((done, total) -> Thread.currentThread().interrupt())
              .build();
      assertThatThrownBy(() -> interrupting.lookup(table, digits))
          .isInstanceOf(CancellationException.class);
      assertThatThrownBy(client::newServerKey).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(interrupting.bootstraps()).isZero();

      RuntimeException stop = new RuntimeException("stop");
      ProgressListener throwing =
          (done, total) -> {
            throw stop;
          };
      assertThatThrownBy(
              () -> Evaluator.builder(server).progress(throwing).build().lookup(table, digits))
          .isSameAs(stop);
      assertThat(client.decrypt(Evaluator.of(server).lookup(table, client.encryptDigits(4))))
          .containsExactly(11);
    }
  }

  @Test
  void aClientKeyShowsNoSecret() {
    assertThat(CLIENT)
        .isNotInstanceOf(Serializable.class)
        .hasToString("ClientKey[toy-rgsw, key " + CLIENT.keyId() + "]");
  }
}
