package dev.bootlace.internal.jni;

import dev.bootlace.BootlaceException;
import dev.bootlace.internal.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Loads the native core from the jar. Every path to a first native call goes through {@link #load},
 * not through a static initializer, so that a failure is a plain exception each time.
 */
public final class NativeLoader {
  private static final String LIBRARY = "libbootlace.so";
  private static volatile boolean ready;
  private static boolean linked;

  private NativeLoader() {}

  public static void load() {
    if (!ready) {
      loadOnce();
    }
  }

  private static synchronized void loadOnce() {
    if (!linked) {
      extractAndLink();
      linked = true;
    }
    if (!NativeEngine.version().equals(Resources.VERSION)) {
      throw new BootlaceException(
          "the native core is version "
              + NativeEngine.version()
              + " but the Java classes are "
              + Resources.VERSION);
    }
    ready = true;
  }

  /** A new folder is private to this user and process. Linux keeps a mapped file after deletion. */
  private static void extractAndLink() {
    String platform = platform();
    try (InputStream in = NativeLoader.class.getResourceAsStream(platform + "/" + LIBRARY)) {
      if (in == null) {
        throw new BootlaceException(
            "this Bootlace jar has no native core for " + platform + "; build it on that platform");
      }
      Path folder = Files.createTempDirectory("bootlace");
      Path file = folder.resolve(LIBRARY).toAbsolutePath();
      try {
        Files.copy(in, file);
        System.load(file.toString());
      } finally {
        Files.deleteIfExists(file);
        Files.deleteIfExists(folder);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new BootlaceException(
          "cannot load the native core through "
              + System.getProperty("java.io.tmpdir")
              + " (java.io.tmpdir must be writable and not noexec): "
              + e,
          e);
    }
  }

  private static String platform() {
    String arch = System.getProperty("os.arch", "");
    return System.getProperty("os.name", "").toLowerCase(Locale.ROOT)
        + "-"
        + (arch.equals("amd64") ? "x86_64" : arch);
  }
}
