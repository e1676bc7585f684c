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

/** One call of a table lookup under lut4, on fresh encryptions. */
public class LookupBenchmark extends Timed {
  private static final LookupTable TABLE = LookupTable.of(4, x -> (x * x * x + x / 3) % 16);

  @Param("1")
  public int rows;

  @Param("1")
  public int threads;

  private Keys keys;
  private Evaluator fhe;
  private EncryptedDigits digits;

  @Setup
  public void encrypt() {
    keys = new Keys("lut4");
    fhe = keys.evaluator(threads);
    int[] values = new SplittableRandom(1).ints(rows, 0, 16).toArray();
    digits = keys.client.encryptDigits(values);
    if (!Arrays.equals(
        keys.client.decrypt(lookup()), Arrays.stream(values).map(TABLE::apply).toArray())) {
      throw new IllegalStateException("the lookup gives a wrong result");
    }
  }

  @Benchmark
  public EncryptedDigits lookup() {
    return fhe.lookup(TABLE, digits);
  }

  @TearDown
  public void close() {
    keys.close();
  }
}
