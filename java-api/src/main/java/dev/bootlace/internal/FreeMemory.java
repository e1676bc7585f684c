package dev.bootlace.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bootlace.BootlaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Checks a key's size against the memory that Linux can still give. Without that, a large key gets
 * its addresses, and the process is killed while it fills them.
 */
public final class FreeMemory {
  /** Smaller keys are not worth reading several files for. */
  private static final long LEAST_CHECKED = 256L << 20;

  private FreeMemory() {}

  public static void require(String what, long bytes) {
    if (bytes >= LEAST_CHECKED) {
      require(what, bytes, Path.of("/"));
    }
  }

  /** Takes the root of a tree like this machine's, with its proc and sys folders. */
  public static void require(String what, long bytes, Path root) {
    long free = Long.MAX_VALUE;
    Path system = root.resolve("proc/meminfo");
    OptionalLong kibibytes = number(system, "MemAvailable:");
    if (kibibytes.isPresent()) {
      free = (kibibytes.getAsLong() + number(system, "SwapFree:").orElse(0)) << 10;
    }
    // A limit may be on the process's own control group or on any above it, in version 2 or 1.
    for (Path group : groups(root, "", "sys/fs/cgroup")) {
      free =
          Math.min(
              free, room(group, "memory.max", "memory.current", "inactive_file ", "active_file "));
    }
    for (Path group : groups(root, "memory", "sys/fs/cgroup/memory")) {
      free =
          Math.min(
              free,
              room(
                  group,
                  "memory.limit_in_bytes",
                  "memory.usage_in_bytes",
                  "total_inactive_file ",
                  "total_active_file "));
    }
    if (bytes > free) {
      throw new BootlaceException(
          "%s needs %s MiB of memory outside the Java heap, but only %s MiB are free"
              .formatted(what, bytes >> 20, Math.max(free, 0) >> 20));
    }
  }

  private static List<Path> groups(Path root, String controller, String mount) {
    List<Path> groups = new ArrayList<>(List.of(root.resolve(mount)));
    for (String line : lines(root.resolve("proc/self/cgroup"))) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && fields[1].equals(controller)) {
        for (Path name : Path.of(fields[2])) {
          groups.add(groups.get(groups.size() - 1).resolve(name));
        }
      }
    }
    return groups;
  }

  /** Cached files count as used, but give way. */
  private static long room(Path group, String limit, String used, String... caches) {
    OptionalLong most = number(group.resolve(limit), "");
    if (most.isEmpty()) {
      return Long.MAX_VALUE;
    }
    long cached =
        Arrays.stream(caches)
            .mapToLong(key -> number(group.resolve("memory.stat"), key).orElse(0))
            .sum();
    return most.getAsLong() - Math.max(0, number(group.resolve(used), "").orElse(0) - cached);
  }

  /** Returns the number after a label at the start of a line, if the file has one. */
  private static OptionalLong number(Path file, String label) {
    return lines(file).stream()
        .filter(line -> line.startsWith(label))
        .map(line -> line.substring(label.length()).replace("kB", "").strip())
        .filter(text -> text.matches("[0-9]{1,18}"))
        .mapToLong(Long::parseLong)
        .findFirst();
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file, US_ASCII);
    } catch (IOException absent) {
      return List.of();
    }
  }
}
