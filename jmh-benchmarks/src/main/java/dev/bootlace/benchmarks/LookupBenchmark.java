package dev.bootlace.benchmarks;

import dev.bootlace.EncryptedDigits;
import dev.bootlace.Evaluator;
import dev.bootlace.LookupTable;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One call of a lookup in a random table, on fresh encryptions. */
public class LookupBenchmark extends Timed {
  @Param("lut4")
  public String set = "lut4";

  /** Or 0 for a full batch. */
  @Param("1")
  public int rows;

  @Param("1")
  public int threads;

  private Keys keys;
  private Evaluator fhe;
  private LookupTable table;
  private EncryptedDigits digits;

  @Setup
  public void encrypt() {
    keys = new Keys(set);
    fhe = keys.evaluator(threads);
    int bits = keys.client.parameters().tableBits();
    SplittableRandom random = new SplittableRandom(1);
    table = LookupTable.of(bits, x -> random.nextInt(1 << bits));
    int[] values = random.ints(keys.rows(rows), 0, 1 << bits).toArray();
    digits = keys.client.encryptDigits(values);
    if (!Arrays.equals(
        keys.client.decrypt(lookup()), Arrays.stream(values).map(table::apply).toArray())) {
      throw new IllegalStateException("the lookup gives a wrong result");
    }
  }

  @Benchmark
  public EncryptedDigits lookup() {
    return fhe.lookup(table, digits);
  }

  @TearDown
  public void close() {
    keys.close();
  }
}
