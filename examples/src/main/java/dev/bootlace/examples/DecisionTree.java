package dev.bootlace.examples;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import java.util.Arrays;
import java.util.Map;

/**
 * Classifies encrypted measurements by table lookup: one table bins each, and a third is the whole
 * tree over the two bins. Prints [0, 1, 2, 2].
 */
public final class DecisionTree {
  private static final IntType LEVEL = IntType.unsigned(4);
  private static final IntType BIN = IntType.unsigned(2);

  private DecisionTree() {}

  public static void main(String[] args) {
    LookupTable heatBin = LookupTable.of(LEVEL, BIN, heat -> heat < 6 ? 0 : heat < 12 ? 1 : 2);
    LookupTable shakeBin = LookupTable.of(LEVEL, BIN, shake -> shake < 4 ? 0 : shake < 9 ? 1 : 2);
    LookupTable tree = LookupTable.of(LEVEL, BIN, bins -> alarm(bins / 4, bins % 4));

    Circuit.Builder c = Circuit.builder();
    IntWire heat = c.input("heat", LEVEL).lookup(heatBin).cast(LEVEL);
    IntWire shake = c.input("shake", LEVEL).lookup(shakeBin);
    Circuit model = c.output("alarm", heat.shiftLeft(2).add(shake).lookup(tree)).build();

    try (ClientKey client = ClientKey.generate(Parameters.named("lut4"));
        ServerKey server = client.newServerKey()) {
      Results results =
          Evaluator.of(server)
              .run(
                  model,
                  Map.of(
                      "heat",
                      client.encrypt(LEVEL, 2, 7, 13, 8),
                      "shake",
                      client.encrypt(LEVEL, 5, 4, 0, 15)));
      System.out.println(Arrays.toString(client.decrypt(results.ints("alarm"))));
    }
  }

  /** 0 for a sound machine, 1 for one to inspect, and 2 for one to stop. */
  private static long alarm(long heat, long shake) {
    if (heat >= 2) {
      return 2;
    }
    if (heat == 1) {
      return Math.min(shake, 2);
    }
    return shake >= 2 ? 1 : 0;
  }
}
