package dev.bootlace.examples;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.util.Arrays;

/** One gate on two encrypted rows. Prints [false, true]. */
public final class FirstGate {
  private FirstGate() {}

  public static void main(String[] args) {
    try (ClientKey client = ClientKey.generate(Parameters.named("gates"));
        ServerKey server = client.newServerKey()) {
      EncryptedBits a = client.encryptBits(true, false);
      EncryptedBits b = client.encryptBits(true, true);
      EncryptedBits nand = Evaluator.of(server).gate(Gate.NAND, a, b);
      System.out.println(Arrays.toString(client.decrypt(nand)));
    }
  }
}
