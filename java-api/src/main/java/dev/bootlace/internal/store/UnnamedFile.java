package dev.bootlace.internal.store;

import dev.bootlace.BootlaceException;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSystem;
import java.io.Closeable;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that has no name until it is linked, so that a process that is killed leaves nothing. */
final class UnnamedFile implements Closeable {
  private static final int OWNER_ONLY = 0b110_000_000;
  private static final int EVERYONE = 0b110_110_110;

  private final int descriptor;
  private final Path path;

  private UnnamedFile(int descriptor) {
    this.descriptor = descriptor;
    path = Path.of("/proc/self/fd/" + descriptor);
  }

  /** Returns null where the platform or the file system has no such files. */
  static @Nullable UnnamedFile in(Path folder, PendingFile.Access access) {
    if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
      return null;
    }
    int descriptor;
    try {
      NativeLoader.load();
      descriptor =
          NativeSystem.openUnnamed(
              bytes(folder), access == PendingFile.Access.OWNER_ONLY ? OWNER_ONLY : EVERYONE);
    } catch (BootlaceException unavailable) {
      return null; // Circuits and parameters are written without the native core too.
    }
    if (descriptor < 0) {
      return null;
    }
    UnnamedFile file = new UnnamedFile(descriptor);
    if (Files.isWritable(file.path)) {
      return file;
    }
    file.close();
    return null;
  }

  /** Returns a path that leads to the file until it is closed. */
  Path path() {
    return path;
  }

  /** Tells whether the file now has this name. It never replaces another. */
  boolean linkAs(Path name) {
    try {
      return NativeSystem.link(descriptor, bytes(name));
    } catch (BootlaceException overTheMemoryLimit) {
      return false;
    }
  }

  /** To be called once. */
  @Override
  public void close() {
    NativeSystem.close(descriptor);
  }

  /** Encodes a path as the JDK does for the system. */
  private static byte[] bytes(Path path) {
    return path.toString()
        .getBytes(Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")));
  }
}
