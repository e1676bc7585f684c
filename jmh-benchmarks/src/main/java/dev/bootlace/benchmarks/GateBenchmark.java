package dev.bootlace.benchmarks;

import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Gate;
import java.util.Arrays;
import java.util.SplittableRandom;

/** NAND. */
public class GateBenchmark extends Checked {
  private EncryptedBits left;
  private EncryptedBits right;
  private boolean[] expected;

  @Override
  void prepare() {
    SplittableRandom random = new SplittableRandom(1);
    boolean[] a = new boolean[rows];
    boolean[] b = new boolean[rows];
    expected = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      a[row] = random.nextBoolean();
      b[row] = random.nextBoolean();
      expected[row] = !(a[row] && b[row]);
    }
    left = keys.client.encryptBits(a);
    right = keys.client.encryptBits(b);
  }

  @Override
  Encrypted call() {
    return fhe.gate(Gate.NAND, left, right);
  }

  @Override
  boolean isRight(Encrypted output) {
    return Arrays.equals(keys.client.decrypt((EncryptedBits) output), expected);
  }
}
