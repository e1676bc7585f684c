package dev.bootlace.benchmarks;

import dev.bootlace.EncryptedDigits;
import dev.bootlace.GswParameters;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Times a random 7-bit table on the GSW engine, on one thread: one value at a time, a full batch,
 * and a full batch without shrinking. Every result is checked. It needs 8 GiB of memory.
 */
public final class AmortizedReport {
  private static final int SINGLE_ROWS = 32;

  private AmortizedReport() {}

  public static void main(String[] args) throws IOException {
    GswParameters set = (GswParameters) Parameters.named("amortized-lut7");
    time("one at a time", Parameters.named("paper-gpl23-single"), SINGLE_ROWS);
    time("amortized", set, set.batchSize());
    Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .forEach(line -> System.out.println("peak resident memory so far, " + line));
    time("without shrinking", set.toBuilder().shrinking(false).build(), set.batchSize());
  }

  private static void time(String label, Parameters set, int rows) {
    SplittableRandom random = new SplittableRandom(1);
    int[] entries = random.ints(1 << set.tableBits(), 0, 1 << set.tableBits()).toArray();
    int[] values = random.ints(rows, 0, entries.length).toArray();
    long start = System.nanoTime();
    try (Keys keys = new Keys(set)) {
      double generating = (System.nanoTime() - start) / 1e9;
      EncryptedDigits input = keys.client.encryptDigits(values);
      start = System.nanoTime();
      EncryptedDigits output =
          keys.evaluator(1).lookup(LookupTable.of(set.tableBits(), x -> entries[x]), input);
      double seconds = (System.nanoTime() - start) / 1e9;
      if (!Arrays.equals(
          keys.client.decrypt(output), Arrays.stream(values).map(x -> entries[x]).toArray())) {
        throw new IllegalStateException("a lookup is wrong");
      }
      System.out.printf(
          Locale.ROOT,
          "%-18s %4d values in %6.1f s, %6.1f ms each; keys made in %.1f s%n",
          label,
          rows,
          seconds,
          1e3 * seconds / rows,
          generating);
    }
  }
}
