package dev.bootlace.benchmarks;

import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.LookupTable;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A lookup in a random table, as wide as the set allows. */
public class LookupBenchmark extends Checked {
  private LookupTable table;
  private EncryptedDigits digits;
  private int[] expected;

  @Override
  void prepare() {
    int bits = keys.client.parameters().tableBits();
    SplittableRandom random = new SplittableRandom(1);
    table = LookupTable.of(bits, x -> random.nextInt(1 << bits));
    int[] values = random.ints(rows, 0, 1 << bits).toArray();
    digits = keys.client.encryptDigits(values);
    expected = Arrays.stream(values).map(table::apply).toArray();
  }

  @Override
  Encrypted call() {
    return fhe.lookup(table, digits);
  }

  @Override
  boolean isRight(Encrypted output) {
    return Arrays.equals(keys.client.decrypt((EncryptedDigits) output), expected);
  }
}
