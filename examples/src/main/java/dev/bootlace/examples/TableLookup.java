package dev.bootlace.examples;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.Evaluator;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.util.Arrays;

/** Counts the set bits of encrypted 4-bit values. Prints [0, 2, 3, 4]. */
public final class TableLookup {
  private TableLookup() {}

  public static void main(String[] args) {
    try (ClientKey client = ClientKey.generate(Parameters.named("lut4"));
        ServerKey server = client.newServerKey()) {
      EncryptedDigits digits = client.encryptDigits(0, 5, 11, 15);
      LookupTable bitCount = LookupTable.of(4, Integer::bitCount);
      EncryptedDigits counts = Evaluator.of(server).lookup(bitCount, digits);
      System.out.println(Arrays.toString(client.decrypt(counts)));
    }
  }
}
