package dev.bootlace.benchmarks;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptionKey;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Encrypting a column of digits with either key, and decrypting one from the client key. */
public class EncryptionBenchmark extends Timed {
  @Param("gates")
  public String set = "gates";

  @Param({"1", "100", "32768"})
  public int rows;

  private ClientKey client;
  private EncryptionKey producer;
  private int[] values;
  private EncryptedDigits digits;

  @Setup
  public void open() {
    client = ClientKey.generate(Variants.named(set).allowInsecure());
    producer = client.newEncryptionKey();
    values = new SplittableRandom(1).ints(rows, 0, 1 << client.parameters().tableBits()).toArray();
    digits = clientKey();
    if (!Arrays.equals(decrypt(), values)
        || !Arrays.equals(client.decrypt(encryptionKey()), values)) {
      throw new IllegalStateException("a column under " + set + " decrypts wrongly");
    }
  }

  @Benchmark
  public EncryptedDigits clientKey() {
    return client.encryptDigits(values);
  }

  @Benchmark
  public EncryptedDigits encryptionKey() {
    return producer.encryptDigits(values);
  }

  @Benchmark
  public int[] decrypt() {
    return client.decrypt(digits);
  }

  @TearDown
  public void close() {
    producer.close();
    client.close();
  }
}
