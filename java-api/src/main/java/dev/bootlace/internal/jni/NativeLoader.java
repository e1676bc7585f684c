package dev.bootlace.internal.jni;

import dev.bootlace.BootlaceException;
import dev.bootlace.internal.Resources;
import dev.bootlace.internal.store.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads the native core. Every path to a first native call goes through {@link #load}, not through
 * a static initializer, so that a failure is a plain exception each time.
 */
public final class NativeLoader {
  private static final String FOLDER_PROPERTY = "bootlace.native.dir";
  private static final String PATH_PROPERTY = "bootlace.native.path";
  private static final String LIMIT_PROPERTY = "bootlace.native.limit";
  private static final String LIBRARY = "libbootlace.so";
  private static final Pattern SIZE = Pattern.compile("([0-9]{1,18})(?:([kmgt])b?)?");

  private static volatile boolean ready;
  private static boolean linked;

  private NativeLoader() {}

  public static void load() {
    if (!ready) {
      loadOnce();
    }
  }

  private static synchronized void loadOnce() {
    if (ready) {
      return;
    }
    long limit = limit();
    if (!linked) {
      String path = property(PATH_PROPERTY);
      if (path.isEmpty()) {
        linkBundled();
      } else {
        linkGiven(Path.of(path).toAbsolutePath());
      }
      linked = true;
    }
    if (!version().equals(Resources.VERSION)) {
      throw new BootlaceException(
          "the native core is version %s but the Java classes are %s; check %s"
              .formatted(version(), Resources.VERSION, PATH_PROPERTY));
    }
    List.of(
            NativeEngine.class,
            NativeGsw.class,
            NativeLeveled.class,
            NativeNgs.class,
            NativeRing.class,
            NativeSystem.class)
        .forEach(NativeLoader::bindAll);
    NativeSystem.limitBytes(limit);
    ready = true;
  }

  private static void linkBundled() {
    String arch = System.getProperty("os.arch", "");
    String platform =
        System.getProperty("os.name", "").toLowerCase(Locale.ROOT)
            + "-"
            + (arch.equals("amd64") ? "x86_64" : arch);
    try (InputStream in = NativeLoader.class.getResourceAsStream(platform + "/" + LIBRARY)) {
      if (in == null) {
        throw new BootlaceException(
            "this Bootlace jar has no native core for %s; the release jar has linux-x86_64 and linux-aarch64, and -D%s=FILE names one of your own"
                .formatted(platform, PATH_PROPERTY));
      }
      linkCopy(in);
    } catch (IOException e) {
      throw new BootlaceException("cannot read the native core from its jar: " + e, e);
    }
  }

  private static void linkGiven(Path library) {
    try (InputStream in = InputFiles.open(library)) {
      try {
        System.load(library.toString());
      } catch (UnsatisfiedLinkError e) {
        // The JVM gives each file to one class loader only, so any other takes a copy.
        if (!String.valueOf(e.getMessage()).contains("another classloader")) {
          throw e;
        }
        linkCopy(in);
      }
      version(); // Any other library loads too, and fails only here.
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new BootlaceException(
          "cannot load %s, which %s names: %s".formatted(library, PATH_PROPERTY, e), e);
    }
  }

  /** A new folder is private to this user and process. Linux keeps a mapped file after deletion. */
  private static void linkCopy(InputStream library) {
    String chosen = property(FOLDER_PROPERTY);
    Path parent =
        Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir", "") : chosen)
            .toAbsolutePath();
    try {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Path folder = Files.createTempDirectory(parent, "bootlace");
      Path file = folder.resolve(LIBRARY);
      try {
        Files.copy(library, file);
        System.load(file.toString());
      } finally {
        discard(file);
        discard(folder);
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      String remedy =
          String.valueOf(e.getMessage())
                  .matches("(?s).*(GLIBC_|ld-linux|libc\\.so|Error relocating).*")
              ? "it needs glibc, and in the release jar 2.28 or later; or name a core built for this system with -D%s=FILE"
                  .formatted(PATH_PROPERTY)
              : "the folder must be writable and not noexec; choose another with -D%s=FOLDER, or name an installed core with -D%s=FILE"
                  .formatted(FOLDER_PROPERTY, PATH_PROPERTY);
      throw new BootlaceException(
          "cannot load the native core through %s (%s): %s".formatted(parent, e, remedy), e);
    }
  }

  /** NFS keeps a mapped file under a new name, and so its folder. That must not undo a load. */
  private static void discard(Path path) {
    if (!path.toFile().delete()) {
      path.toFile().deleteOnExit();
    }
  }

  /** The JVM itself looks for entries by the classes' full names, which shading changes. */
  private static void bindAll(Class<?> owner) {
    for (Method method : owner.getDeclaredMethods()) {
      if (Modifier.isNative(method.getModifiers())) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        bind(
            owner,
            method.getName(),
            type.toMethodDescriptorString(),
            owner.getSimpleName() + "_" + method.getName());
      }
    }
  }

  private static long limit() {
    String text = property(LIMIT_PROPERTY);
    if (text.isEmpty()) {
      return Long.MAX_VALUE;
    }
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new BootlaceException(
          "%s is %s but must be a size such as 512m or 4g".formatted(LIMIT_PROPERTY, text));
    }
    long count = Long.parseLong(size.group(1));
    int shift = size.group(2) == null ? 0 : 10 * ("kmgt".indexOf(size.group(2)) + 1);
    return count > Long.MAX_VALUE >> shift ? Long.MAX_VALUE : count << shift;
  }

  private static String property(String name) {
    return System.getProperty(name, "").strip();
  }

  private static native String version();

  private static native void bind(Class<?> owner, String name, String descriptor, String entry);
}
