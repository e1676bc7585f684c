package dev.bootlace.benchmarks;

import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One operation on two columns of unsigned integers, through the evaluator's one-line methods. */
public class IntegerBenchmark extends Timed {
  @Param("gates")
  public String set = "gates";

  @Param({"add", "gt", "mul"})
  public String operation = "add";

  @Param("32")
  public int width;

  @Param("1")
  public int rows;

  private Keys keys;
  private Evaluator fhe;
  private EncryptedInts left;
  private EncryptedInts right;

  @Setup
  public void encrypt() {
    keys = new Keys(set);
    fhe = keys.evaluator(1);
    SplittableRandom random = new SplittableRandom(1);
    long[] a = random.longs(rows, 0, 1L << width).toArray();
    long[] b = random.longs(rows, 0, 1L << width).toArray();
    left = keys.client.encrypt(IntType.unsigned(width), a);
    right = keys.client.encrypt(IntType.unsigned(width), b);
    Encrypted result = compute();
    boolean[] bits =
        result instanceof EncryptedBits column ? keys.client.decrypt(column) : new boolean[rows];
    long[] ints =
        result instanceof EncryptedInts column ? keys.client.decrypt(column) : new long[rows];
    for (int row = 0; row < rows; row++) {
      long wrapped =
          (operation.equals("add") ? a[row] + b[row] : a[row] * b[row]) & ((1L << width) - 1);
      if (operation.equals("gt") ? bits[row] != (a[row] > b[row]) : ints[row] != wrapped) {
        throw new IllegalStateException("the operation gives a wrong result");
      }
    }
  }

  @Benchmark
  public Encrypted compute() {
    return switch (operation) {
      case "add" -> fhe.add(left, right);
      case "gt" -> fhe.gt(left, right);
      case "mul" -> fhe.mul(left, right);
      default -> throw new IllegalArgumentException("the operation must be add, gt or mul");
    };
  }

  @TearDown
  public void close() {
    keys.close();
  }
}
