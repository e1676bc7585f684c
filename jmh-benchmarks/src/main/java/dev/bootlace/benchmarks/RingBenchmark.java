package dev.bootlace.benchmarks;

import dev.bootlace.lowlevel.Ntt;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A product of two polynomials modulo a prime: three NTTs, and the copies through JNI. */
public class RingBenchmark extends Timed {
  @Param("4096")
  public int degree;

  @Param({"27", "48", "60"})
  public int bits;

  private Ntt ring;
  private long[] left;
  private long[] right;

  @Setup
  public void open() {
    ring = Ntt.of(degree, Ntt.primeBelow(1L << bits, degree));
    SplittableRandom random = new SplittableRandom(1);
    left = random.longs(degree, 0, ring.modulus()).toArray();
    right = random.longs(degree, 0, ring.modulus()).toArray();
  }

  @Benchmark
  public long[] multiply() {
    return ring.multiply(left, right);
  }

  @TearDown
  public void close() {
    ring.close();
  }
}
