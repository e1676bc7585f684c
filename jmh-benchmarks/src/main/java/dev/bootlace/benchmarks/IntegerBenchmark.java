package dev.bootlace.benchmarks;

import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.IntType;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;

/** One operation on two columns of unsigned integers, through the evaluator's one-line methods. */
public class IntegerBenchmark extends Checked {
  @Param({"add", "gt", "mul"})
  public String operation = "add";

  /** At most 32. */
  @Param("32")
  public int width;

  private long[] a;
  private long[] b;
  private EncryptedInts left;
  private EncryptedInts right;

  @Override
  void prepare() {
    SplittableRandom random = new SplittableRandom(1);
    a = random.longs(rows, 0, 1L << width).toArray();
    b = random.longs(rows, 0, 1L << width).toArray();
    left = keys.client.encrypt(IntType.unsigned(width), a);
    right = keys.client.encrypt(IntType.unsigned(width), b);
  }

  @Override
  Encrypted call() {
    return switch (operation) {
      case "add" -> fhe.add(left, right);
      case "gt" -> fhe.gt(left, right);
      case "mul" -> fhe.mul(left, right);
      default -> throw new IllegalArgumentException("the operation must be add, gt or mul");
    };
  }

  @Override
  boolean isRight(Encrypted output) {
    if (output instanceof EncryptedBits column) {
      boolean[] bits = keys.client.decrypt(column);
      return IntStream.range(0, rows).allMatch(row -> bits[row] == (a[row] > b[row]));
    }
    long[] ints = keys.client.decrypt((EncryptedInts) output);
    return IntStream.range(0, rows).allMatch(row -> ints[row] == wrapped(a[row], b[row]));
  }

  private long wrapped(long x, long y) {
    return (operation.equals("add") ? x + y : x * y) & ((1L << width) - 1);
  }
}
