package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Samples that share noise, or claim too much, are refreshed or refused. */
class NoiseTrackingTest {
  private static final ClientKey CLIENT = ClientKey.generate(Toy.TIGHT);
  private static final ServerKey SERVER = CLIENT.newServerKey();
  private static final String AND_OF_ANDS =
      "3 7\n4 1 1 1 1\n1 1\n2 1 0 2 4 AND\n2 1 1 3 5 AND\n2 1 4 5 6 AND\n";

  private final Evaluator setup = Evaluator.of(SERVER);
  private final Evaluator fhe = Evaluator.of(SERVER);

  private EncryptedBits bootstrapped(boolean... values) {
    return setup.gate(Gate.AND, CLIENT.encryptBits(values), CLIENT.encryptBits(true));
  }

  /** The same samples in a ciphertext that is not equal: its noise bound is a little lower. */
  private static EncryptedBits copy(EncryptedBits bits) throws IOException {
    return EncryptedBits.readFrom(
        Toy.withPayload(
            Toy.bytes(bits::writeTo),
            bytes -> bytes.putDouble(14, Math.nextDown(bytes.getDouble(14)))));
  }

  @Test
  void equalCiphertextsAreOneInput() {
    EncryptedBits x = bootstrapped(true, false);
    assertThat(CLIENT.decrypt(fhe.gate(Gate.NAND, x, x))).containsExactly(false, true);
    assertThat(fhe.bootstraps()).isZero();
  }

  @Test
  void independentInputsNeedNoRefresh() {
    fhe.gate(Gate.MAJORITY, bootstrapped(true), bootstrapped(false), bootstrapped(true));
    assertThat(fhe.bootstraps()).isEqualTo(1);
  }

  @Test
  void aCopyIsRecognisedByItsMask() throws IOException {
    EncryptedBits x = bootstrapped(true, false);
    EncryptedBits result = fhe.gate(Gate.MAJORITY, x, copy(x), bootstrapped(false, true));
    assertThat(CLIENT.decrypt(result)).containsExactly(true, false);
    assertThat(fhe.bootstraps()).isEqualTo(4);
  }

  @Test
  void threeCopiesPartAfterThreeRefreshes() throws IOException {
    EncryptedBits x = bootstrapped(true);
    assertThat(CLIENT.decrypt(fhe.gate(Gate.MAJORITY, x, copy(x), copy(copy(x)))))
        .containsExactly(true);
    assertThat(fhe.bootstraps()).isEqualTo(4);
  }

  @Test
  void aNegationThatTheGateUndoesIsRecognised() throws IOException {
    EncryptedBits x = bootstrapped(true, false);
    Circuit andNot = Toy.circuit("2 4\n2 1 1\n1 1\n1 1 1 2 INV\n2 1 0 2 3 AND\n");
    Results results = fhe.run(andNot, Map.of("in0", x, "in1", setup.gate(Gate.NOT, x)));
    assertThat(CLIENT.decrypt(results.bits("out0"))).containsExactly(true, false);
    assertThat(fhe.bootstraps()).isEqualTo(4);
  }

  @Test
  void equalGatesOnEqualInputsAreRecognisedInsideACircuit() throws IOException {
    EncryptedBits x = CLIENT.encryptBits(true);
    EncryptedBits y = CLIENT.encryptBits(true);
    Results results =
        fhe.run(Toy.circuit(AND_OF_ANDS), Map.of("in0", x, "in1", x, "in2", y, "in3", y));
    assertThat(CLIENT.decrypt(results.bits("out0"))).containsExactly(true);
    assertThat(fhe.bootstraps()).isEqualTo(4);
  }

  @Test
  void freshCopiesAreQuietEnoughAsTheyAre() throws IOException {
    EncryptedBits x = CLIENT.encryptBits(true);
    fhe.gate(Gate.MAJORITY, x, copy(x), bootstrapped(true));
    assertThat(fhe.bootstraps()).isEqualTo(1);
  }

  @Test
  void storedNoiseIsBelieved() throws IOException {
    byte[] stored = Toy.bytes(bootstrapped(true)::writeTo);
    EncryptedBits noisy =
        EncryptedBits.readFrom(
            Toy.withPayload(stored, bytes -> bytes.putDouble(14, 2.5 * bytes.getDouble(14))));
    assertThat(CLIENT.decrypt(fhe.gate(Gate.AND, noisy, bootstrapped(true)))).containsExactly(true);
    assertThat(fhe.bootstraps()).isEqualTo(2);

    EncryptedBits lost =
        EncryptedBits.readFrom(Toy.withPayload(stored, bytes -> bytes.putDouble(14, 0.01)));
    assertThatThrownBy(() -> fhe.gate(Gate.AND, lost, noisy)).hasMessageContaining("too noisy");
    assertThatThrownBy(() -> CLIENT.decrypt(lost)).hasMessageContaining("too noisy");
  }
}
