package dev.bootlace.internal.store;

import dev.bootlace.internal.Checks;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. It is written without a name, or where the file system
 * cannot do that under a temporary one. A device, pipe or open descriptor cannot be replaced, so it
 * is appended to.
 */
public final class PendingFile implements Closeable {
  /** Writes a file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Who may read the file. */
  public enum Access {
    DEFAULT,
    OWNER_ONLY
  }

  private final Path target;
  private final Path staging;
  private final Access access;
  private @Nullable UnnamedFile unnamed;

  /** Creates the temporary file, so that a target that cannot be written fails before any work. */
  public PendingFile(Path path, Access access) throws IOException {
    this.access = access;
    if (Files.isDirectory(path)) {
      throw new FileSystemException(path.toString(), null, "is a directory");
    }
    if (Files.exists(path) && (!Files.isRegularFile(path) || isDescriptor(path))) {
      target = path;
      staging = path;
      return;
    }
    Path folder = path.toAbsolutePath().resolveSibling(".");
    if (!Files.isDirectory(folder)) {
      throw new FileSystemException(path.toString(), null, "its folder does not exist");
    }
    target =
        Files.exists(path) ? path.toRealPath() : folder.toRealPath().resolve(path.getFileName());
    staging = target.resolveSibling(".bootlace-" + UUID.randomUUID() + ".tmp");
    unnamed = UnnamedFile.in(target.resolveSibling("."), access);
    if (unnamed == null) {
      createStaging(path);
    }
  }

  private void createStaging(Path path) throws IOException {
    try {
      if (access == Access.OWNER_ONLY && isPosix()) {
        Files.createFile(
            staging,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(staging);
      }
    } catch (FileSystemException e) {
      String reason = e instanceof AccessDeniedException ? "permission denied" : e.getReason();
      IOException named =
          new FileSystemException(
              path.toString(), null, "cannot be written" + (reason == null ? "" : ": " + reason));
      named.initCause(e);
      throw named;
    }
  }

  public static void replace(Path path, Access access, Content content) throws IOException {
    try (PendingFile file = new PendingFile(path, access)) {
      file.write(content);
      file.commit();
    }
  }

  public void write(Content content) throws IOException {
    try (FileChannel channel = open()) {
      content.writeTo(Channels.newOutputStream(channel));
      if (isStaged()) {
        channel.force(true);
      }
    } catch (IOException e) {
      Checks.throwIfInterrupted(); // An interrupt closes the channel.
      throw new IOException(target + ": " + e.getMessage(), e);
    }
  }

  /** A file that is replaced keeps its permissions, unless the new one is for its owner only. */
  public synchronized void commit() throws IOException {
    if (!isStaged() || linkedAs(target)) {
      return;
    }
    nameStaging();
    if (access == Access.DEFAULT && isPosix() && Files.exists(target)) {
      Files.setPosixFilePermissions(staging, Files.getPosixFilePermissions(target));
    }
    Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Commits only if nothing is at the target. A link cannot replace, where a rename would. */
  public synchronized void commitNew() throws IOException {
    if (linkedAs(target)) {
      return;
    }
    nameStaging();
    try {
      Files.createLink(target, staging);
    } catch (FileSystemException | UnsupportedOperationException e) {
      Files.move(staging, target); // For file systems without links; it too refuses to replace.
    }
  }

  /**
   * Removes the temporary file, if it is still there. A shutdown hook may call this at any time.
   */
  @Override
  public synchronized void close() throws IOException {
    if (unnamed != null) {
      unnamed.close();
      unnamed = null;
    }
    if (isStaged()) {
      Files.deleteIfExists(staging);
    }
  }

  /** Returns where the file goes, with links resolved. */
  public Path target() {
    return target;
  }

  /** Tells a file from a device or pipe. */
  public boolean isStaged() {
    return !staging.equals(target);
  }

  private synchronized FileChannel open() throws IOException {
    return FileChannel.open(unnamed == null ? staging : unnamed.path(), StandardOpenOption.APPEND);
  }

  private boolean linkedAs(Path name) {
    return unnamed != null && unnamed.linkAs(name);
  }

  /** Only a file with a name can replace another. Where links are forbidden, it is copied. */
  private void nameStaging() throws IOException {
    if (unnamed != null && !unnamed.linkAs(staging)) {
      Files.copy(unnamed.path(), staging);
      try (FileChannel copy = FileChannel.open(staging, StandardOpenOption.WRITE)) {
        copy.force(true);
      }
    }
  }

  private boolean isPosix() {
    return target.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Such a path leads to whatever file the shell has opened, which may hold a log. */
  private static boolean isDescriptor(Path path) {
    return path.toAbsolutePath()
        .normalize()
        .toString()
        .matches("/dev/std(out|err)|/(dev|proc/.+)/fd/[0-9]+");
  }
}
