package dev.bootlace.benchmarks;

import dev.bootlace.Bootlace;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import dev.bootlace.ServerKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * Loads a server key, evaluates and closes it, 1,000 times. Takes a set, and prints MB of resident
 * memory after 100, 500 and 1,000 rounds, and the native bytes left over. It needs a fixed heap, as
 * {@link MemoryReport} does.
 */
public final class LeakReport {
  private LeakReport() {}

  public static void main(String[] args) throws IOException {
    try (Keys keys = new Keys(args[0])) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      keys.server.writeTo(out);
      byte[] stored = out.toByteArray();
      EncryptedBits left = keys.client.encryptBits(true, true);
      EncryptedBits right = keys.client.encryptBits(true, false);
      long before = Bootlace.nativeBytes();
      for (int round = 1; round <= 1000; round++) {
        try (ServerKey server = ServerKey.readFrom(new ByteArrayInputStream(stored))) {
          EncryptedBits nand = Evaluator.of(server).gate(Gate.NAND, left, right);
          if (!Arrays.equals(keys.client.decrypt(nand), new boolean[] {false, true})) {
            throw new IllegalStateException("round " + round + " gives a wrong result");
          }
        }
        if (round == 100 || round % 500 == 0) {
          System.out.print(Resident.bytes() / 1_000_000 + " ");
        }
      }
      System.out.println(Bootlace.nativeBytes() - before);
    }
  }
}
