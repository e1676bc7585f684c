package dev.bootlace.benchmarks;

import dev.bootlace.BfvParameters;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.Parameters;
import dev.bootlace.lowlevel.BfvCiphertext;
import dev.bootlace.lowlevel.BfvKey;
import dev.bootlace.lowlevel.SchemeSwitch;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A full batch of batch-lut9 into slots with five multiplications left, and back. On every
 * processor.
 */
public class SchemeSwitchBenchmark extends Timed {
  private SchemeSwitch bridge;
  private EncryptedDigits digits;
  private BfvCiphertext slots;

  @Setup
  public void encrypt() {
    BfvParameters set = (BfvParameters) Parameters.named("batch-lut9");
    int[] values = new SplittableRandom(1).ints(set.batchSize(), 0, 512).toArray();
    try (ClientKey client = ClientKey.generate(set);
        BfvKey key = BfvKey.generateForSwitching(set, 5)) {
      bridge = key.newSchemeSwitch(client);
      digits = client.encryptDigits(values);
      slots = bridge.toSlots(digits, x -> x);
      if (!Arrays.equals(client.decrypt(toDigits()), values)) {
        throw new IllegalStateException("the switches give a wrong result");
      }
    }
  }

  @Benchmark
  public void toSlots() {
    bridge.toSlots(digits, x -> x * x * x % 65537).close();
  }

  @Benchmark
  public EncryptedDigits toDigits() {
    return bridge.toDigits(slots, digits.rows());
  }

  @TearDown
  public void close() {
    slots.close();
    bridge.close();
  }
}
