package dev.bootlace.benchmarks;

import dev.bootlace.ServerKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Generating a key pair, and loading a server key from a cached file. Both use every processor. */
public class KeyBenchmark extends Timed {
  @Param({"gates", "lut4"})
  public String set = "gates";

  private Path stored;

  @Setup
  public void store() throws IOException {
    stored = Files.createTempFile("bootlace", ".key");
    try (Keys keys = new Keys(set)) {
      keys.server.writeTo(stored);
    }
  }

  @Benchmark
  public void generate() {
    new Keys(set).close();
  }

  @Benchmark
  public void load() throws IOException {
    ServerKey.readFrom(stored).close();
  }

  @TearDown
  public void delete() throws IOException {
    Files.delete(stored);
  }
}
