package dev.bootlace.internal.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens files for reading. */
public final class InputFiles {
  private InputFiles() {}

  /** Refuses a directory here, since a failed read would not name it. */
  public static InputStream open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new FileSystemException(path.toString(), null, "is a directory");
    }
    return Files.newInputStream(path);
  }
}
