package dev.bootlace.benchmarks;

import dev.bootlace.Encrypted;
import dev.bootlace.Evaluator;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One call of an evaluator on fresh encryptions. Its last result is decrypted and checked. */
public abstract class Checked extends Timed {
  @Param("gates")
  public String set = "gates";

  @Param("1")
  public int rows;

  @Param("1")
  public int threads;

  Keys keys;
  Evaluator fhe;
  private @Nullable Encrypted result;

  /** Encrypts the inputs, and works out what they should give. */
  abstract void prepare();

  abstract Encrypted call();

  abstract boolean isRight(Encrypted output);

  @Setup
  public void open() {
    keys = new Keys(set);
    fhe = keys.evaluator(threads);
    prepare();
  }

  @Benchmark
  public void run() {
    result = call();
  }

  @TearDown
  public void check() {
    boolean right = result != null && isRight(result);
    keys.close();
    if (!right) {
      throw new IllegalStateException("the result under " + set + " is wrong");
    }
  }
}
