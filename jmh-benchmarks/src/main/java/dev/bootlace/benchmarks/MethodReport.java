package dev.bootlace.benchmarks;

import static dev.bootlace.ExternalProduct.gadget;

import dev.bootlace.Bootlace;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.ExternalProduct;
import dev.bootlace.Gate;
import dev.bootlace.NtruParameters;
import dev.bootlace.Parameters;
import dev.bootlace.RgswParameters;
import dev.bootlace.lowlevel.Ntt;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times NAND under methods that are to be compared, on one thread. They take turns gate by gate, so
 * that a drifting machine slows all alike. Takes any of {@code products}, {@code packed} and {@code
 * final}.
 */
public final class MethodReport {
  private static final int WARM_UP = 10;
  private static final int TURNS = 60;

  private MethodReport() {}

  public static void main(String[] args) {
    System.out.println("kernel " + Bootlace.kernel());
    for (String section : args) {
      switch (section) {
        case "products" -> products();
        case "packed" -> packed();
        case "final" -> ellipsoids();
        default -> throw new IllegalArgumentException("there is no section " + section);
      }
    }
  }

  /** Li et al., Tables 8 and 9, with the gadgets of Table 5. */
  private static void products() {
    for (String row : List.of("1024-36", "1024-27", "2048-50")) {
      for (String key : List.of("b", "t")) {
        RgswParameters set = (RgswParameters) Parameters.named("paper-lll24-" + key + "-" + row);
        ExternalProduct raised = set.externalProduct();
        int bits = Integer.parseInt(row.substring(row.length() - 2));
        long modulus = Ntt.primeBelow(1L << bits, set.ringDegree());
        Map<String, Parameters> sets = new LinkedHashMap<>();
        sets.put("gadget", Variants.with(set.name(), gadget(modulus, bits == 27 ? 7 : bits / 2)));
        sets.put(set.name(), set);
        if (raised.digits() == 1) {
          sets.put(
              "in RNS",
              Variants.with(
                  set.name(),
                  ExternalProduct.rnsModulusRaising(raised.modulus(), raised.raisingModulus())));
        }
        compare(sets, 1);
      }
    }
  }

  /** Li et al., Table 11: two values. */
  private static void packed() {
    compare(named("gadget", "paper-lll24-b-1024-27", "packed"), 2);
  }

  private static void ellipsoids() {
    Map<String, Parameters> sets =
        named(
            "paper-final-original", "paper-final-beta2", "paper-final-beta3", "paper-final-beta4");
    NtruParameters original = (NtruParameters) Parameters.named("paper-final-original");
    sets.put(
        "original, Q = 890881",
        original.toBuilder().externalProducts(gadget(890881, 3), 140, gadget(890881, 4)).build());
    compare(sets, 1);
  }

  private static Map<String, Parameters> named(String... names) {
    Map<String, Parameters> sets = new LinkedHashMap<>();
    Arrays.stream(names).forEach(name -> sets.put(name, Variants.named(name)));
    return sets;
  }

  /** Prints medians, and how many times as fast each is as the first. */
  private static void compare(Map<String, Parameters> sets, int rows) {
    List<Keys> keys = sets.values().stream().map(Keys::new).toList();
    double[][] times = new double[keys.size()][TURNS];
    for (int turn = -WARM_UP; turn < TURNS; turn++) {
      for (int i = 0; i < keys.size(); i++) {
        times[i][Math.max(turn, 0)] = milliseconds(keys.get(i), rows, turn);
      }
    }
    Arrays.stream(times).forEach(Arrays::sort);
    int index = 0;
    for (Map.Entry<String, Parameters> set : sets.entrySet()) {
      double median = times[index++][TURNS / 2];
      System.out.printf(
          Locale.ROOT,
          "%-24s %8.2f ms %5.2f times  stored key %7.1f MB  %3d bits  2^%.0f%n",
          set.getKey(),
          median,
          times[0][TURNS / 2] / median,
          set.getValue().serverKeyBytes() / 1e6,
          set.getValue().securityBits(),
          Math.ceil(set.getValue().log2Failure()));
    }
    System.out.println();
    keys.forEach(Keys::close);
  }

  private static double milliseconds(Keys keys, int rows, int turn) {
    boolean[] left = new boolean[rows];
    Arrays.fill(left, (turn & 1) != 0);
    boolean right = (turn & 2) != 0;
    EncryptedBits a = keys.client.encryptBits(left);
    EncryptedBits b = keys.client.encryptBits(right);
    Evaluator fhe = keys.evaluator(1);
    long start = System.nanoTime();
    EncryptedBits nand = fhe.gate(Gate.NAND, a, b);
    long end = System.nanoTime();
    if (keys.client.decrypt(nand)[rows - 1] == (left[0] && right)) {
      throw new IllegalStateException("a gate under " + keys.client.parameters() + " is wrong");
    }
    return (end - start) / 1e6;
  }
}
