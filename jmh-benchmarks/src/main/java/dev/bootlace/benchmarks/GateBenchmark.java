package dev.bootlace.benchmarks;

import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One call of NAND, on fresh encryptions. */
public class GateBenchmark extends Timed {
  @Param("gates")
  public String set = "gates";

  /** Or 0 for a full batch. */
  @Param("1")
  public int rows;

  @Param("1")
  public int threads;

  private Keys keys;
  private Evaluator fhe;
  private EncryptedBits left;
  private EncryptedBits right;

  @Setup
  public void encrypt() {
    keys = new Keys(set);
    rows = keys.rows(rows);
    fhe = keys.evaluator(threads);
    SplittableRandom random = new SplittableRandom(1);
    boolean[] a = new boolean[rows];
    boolean[] b = new boolean[rows];
    boolean[] expected = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      a[row] = random.nextBoolean();
      b[row] = random.nextBoolean();
      expected[row] = !(a[row] && b[row]);
    }
    left = keys.client.encryptBits(a);
    right = keys.client.encryptBits(b);
    if (!Arrays.equals(keys.client.decrypt(nand()), expected)) {
      throw new IllegalStateException("the gate gives a wrong result");
    }
  }

  @Benchmark
  public EncryptedBits nand() {
    return fhe.gate(Gate.NAND, left, right);
  }

  @TearDown
  public void close() {
    keys.close();
  }
}
