package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.BlindRotation;
import dev.bootlace.BootlaceException;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptionKey;
import dev.bootlace.FormatException;
import dev.bootlace.Parameters;
import dev.bootlace.RgswParameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.store.PendingFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that need a process of their own: a kill, a full disk, a small heap, no memory. */
class ProcessFaultsIT {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  /** Writes a megabyte to each of two files, says so, and waits for its end. */
  static final class SlowWriter {
    public static void main(String[] args) throws IOException {
      for (String name : args) {
        new PendingFile(Path.of(name), PendingFile.Access.DEFAULT)
            .write(out -> out.write(new byte[1 << 20]));
      }
      System.out.println("written");
      System.in.read();
    }
  }

  @Test
  void aKillLeavesTheOldFileAndNoOther() throws Exception {
    Path old = Files.writeString(folder.resolve("old.ct"), "old");
    Process writer =
        new ProcessBuilder(
                Outcome.JAVA, "-cp", CLASS_PATH, SlowWriter.class.getName(), "old.ct", "new.ct")
            .directory(folder.toFile())
            .start();
    assertThat(writer.inputReader().readLine()).isEqualTo("written");
    writer.toHandle().destroyForcibly();
    assertThat(writer.waitFor()).isEqualTo(137);
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("old.ct");
  }

  @Test
  void aFullDiskLeavesTheOldFileAndNoOther() throws Exception {
    Outcome outcome =
        Outcome.inMount(
            folder,
            "size=1m",
            """
            "$0" -jar "$1" keygen --params toy-rgsw --allow-insecure --out .; seq 20000 > values; echo old > x.ct
            "$0" -jar "$1" encrypt --key client.key --type u32 --in values --out x.ct
            "$0" -jar "$1" keygen --params gates --out big; cat x.ct; find . -type f | sort""");
    assertThat(outcome.err().lines().filter(line -> line.contains("No space left"))).hasSize(2);
    assertThat(outcome.out().lines())
        .endsWith("old", "./client.key", "./encryption.key", "./server.key", "./values", "./x.ct");
  }

  /** Reads each file by its path, as a stream and through Java serialization. */
  static final class Claims {
    public static void main(String[] args) throws Exception {
      List<byte[]> files = new ArrayList<>();
      byte[] widest = HexFormat.of().parseHex("03010010ffffff7f" + "0220000100000000000000000000");
      for (String name : List.of("gates", "ntru-gates", "batch-lut12", "amortized-lut7")) {
        Parameters set = Parameters.named(name);
        long key = CoreAccess.get().profileOf(set).serverKeyBytes();
        for (int kind = 1; kind <= 5; kind++) {
          for (long bytes : new long[] {widest.length, key, 200L << 20, 1L << 40, Long.MAX_VALUE}) {
            files.add(Container.claiming(kind, set.toJson(), bytes, widest));
          }
        }
      }
      files.add(Container.claiming(5, "{}", 8, HexFormat.of().parseHex("0000000000008000")));
      long slowest = 0;
      for (byte[] file : files) {
        long start = System.nanoTime();
        refuse(file);
        slowest = Math.max(slowest, System.nanoTime() - start);
      }
      for (String text :
          List.of(
              "2147483647 2147483647\n1 1\n1 1\n",
              "4000000 4194304\n1 1\n1 1\n",
              "1 3\n2000000000 1\n1 1\n")) {
        long start = System.nanoTime();
        assertThatThrownBy(() -> Circuit.readBristol(Files.writeString(Path.of("file"), text)))
            .isInstanceOf(FormatException.class);
        slowest = Math.max(slowest, System.nanoTime() - start);
      }
      System.out.printf("refused all, the slowest in %d ms%n", slowest / 1_000_000);
    }

    private static void refuse(byte[] file) throws Exception {
      Class<?> type =
          List.of(
                  ClientKey.class,
                  ServerKey.class,
                  Encrypted.class,
                  EncryptionKey.class,
                  Circuit.class)
              .get(file[10] - 1);
      Map<Class<?>, Object> sources =
          Map.of(
              Path.class,
              Files.write(Path.of("file"), file),
              InputStream.class,
              new ByteArrayInputStream(file));
      sources.forEach(
          (kind, source) ->
              assertThatThrownBy(() -> type.getMethod("readFrom", kind).invoke(null, source))
                  .cause()
                  .isInstanceOfAny(FormatException.class, BootlaceException.class));
      byte[] serialized =
          Container.serialized(
              type == Circuit.class ? "SerializedCircuit" : "SerializedCiphertext", file);
      assertThatThrownBy(
              () -> new ObjectInputStream(new ByteArrayInputStream(serialized)).readObject())
          .isInstanceOf(FormatException.class);
    }
  }

  @Test
  void hugeClaimsAreRefusedUnderASmallHeap() throws Exception {
    String report =
        Outcome.ofJava(
                folder,
                Map.of(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                CLASS_PATH,
                Claims.class.getName())
            .succeeded();
    System.out.print(report);
    assertThat(report).startsWith("refused all");
  }

  @Test
  void anAllocationThatTheSystemRefusesIsOneClearLine() throws Exception {
    String script =
        "ulimit -d 400000; exec \"$0\" -Xmx48m -XX:+UseSerialGC -Xint -jar \"$1\" keygen --params found.json --allow-insecure --out keys";
    ((RgswParameters) Parameters.named("gates"))
        .toBuilder()
            .blindRotation(BlindRotation.ap(5, 2))
            .build()
            .writeJson(folder.resolve("found.json"));
    Outcome outcome =
        Outcome.of(folder, Map.of(), List.of("sh", "-c", script, Outcome.JAVA, Outcome.CLI));
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).endsWith("bootlace: the system has no more native memory to give\n");
    assertThat(folder.toFile().list()).containsExactly("found.json");
  }
}
