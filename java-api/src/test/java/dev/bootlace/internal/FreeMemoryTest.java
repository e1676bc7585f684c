package dev.bootlace.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.BootlaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreeMemoryTest {
  private static final long GIB = 1L << 30;

  @TempDir private Path root;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  private void assertFree(long gibibytes) {
    FreeMemory.require("a key", gibibytes * GIB, root);
    assertThatThrownBy(() -> FreeMemory.require("a key", (gibibytes + 1) * GIB, root))
        .isInstanceOf(BootlaceException.class)
        .hasMessage(
            "a key needs %s MiB of memory outside the Java heap, but only %s MiB are free",
            (gibibytes + 1) * 1024, gibibytes * 1024);
  }

  @Test
  void theTightestOfTheMachineAndItsContainerCounts() throws IOException {
    FreeMemory.require("a key", 1000 * GIB, root);
    write("proc/meminfo", "MemFree:  1 kB\nMemAvailable:    8388608 kB\nSwapFree: 1048576 kB\n");
    write("sys/fs/cgroup/memory.max", "max\n");
    assertFree(9);
    write("sys/fs/cgroup/memory.max", 6 * GIB + "\n");
    write("sys/fs/cgroup/memory.current", 3 * GIB + "\n");
    write(
        "sys/fs/cgroup/memory.stat",
        "anon 5\ninactive_file " + GIB + "\nactive_file " + GIB + "\n");
    assertFree(5);
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", 2 * GIB + "\n");
    assertFree(2);
    write("proc/self/cgroup", "0::/jobs/one\n");
    write("sys/fs/cgroup/jobs/memory.max", GIB + "\n");
    assertFree(1);
  }
}
