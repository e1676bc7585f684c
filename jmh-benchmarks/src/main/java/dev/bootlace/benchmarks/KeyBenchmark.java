package dev.bootlace.benchmarks;

import dev.bootlace.ServerKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Generating a key pair, and loading a stored server key from memory. Both use every processor. */
public class KeyBenchmark extends Timed {
  @Param({"gates", "lut4"})
  public String set = "gates";

  private byte[] stored;

  @Setup
  public void store() throws IOException {
    try (Keys keys = new Keys(set)) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      keys.server.writeTo(out);
      stored = out.toByteArray();
    }
  }

  @Benchmark
  public void generate() {
    new Keys(set).close();
  }

  @Benchmark
  public void load() throws IOException {
    ServerKey.readFrom(new ByteArrayInputStream(stored)).close();
  }
}
