package dev.bootlace.cli;

import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The files that one command writes. They are claimed before the work starts, and none appears
 * until all are written. A key is never replaced, nor an input that holds clear text.
 */
final class OutputFiles implements Closeable {
  private final List<Path> clearInputs;
  private final Set<Path> claimed = new HashSet<>();
  private final List<PendingFile> files = new ArrayList<>();
  private final Thread onSignal = new Thread(this::discard);

  OutputFiles(Path... clearInputs) {
    this.clearInputs = List.of(clearInputs);
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  PendingFile claim(Path path) throws IOException {
    return claim(path, PendingFile.Access.DEFAULT);
  }

  synchronized PendingFile claim(Path path, PendingFile.Access access) throws IOException {
    if (Files.isRegularFile(path)) {
      if (StoredReader.looksLikeKey(path)) {
        throw new IllegalArgumentException(
            path + " holds a key or circuit, which is never overwritten");
      }
      for (Path input : clearInputs) {
        if (Files.isSameFile(path, input)) {
          throw new IllegalArgumentException(path + " is an input, and would be overwritten");
        }
      }
    }
    PendingFile file = new PendingFile(path, access);
    files.add(file);
    if (file.isStaged() && !claimed.add(file.target())) {
      throw new IllegalArgumentException(path + " is named as an output twice");
    }
    return file;
  }

  synchronized void commit() throws IOException {
    for (PendingFile file : files) {
      file.commit();
    }
  }

  /** Commits all files, or none if any of them exists. */
  synchronized void commitNew() throws IOException {
    for (int i = 0; i < files.size(); i++) {
      try {
        files.get(i).commitNew();
      } catch (IOException e) {
        for (PendingFile committed : files.subList(0, i)) {
          Files.deleteIfExists(committed.target());
        }
        throw e;
      }
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException shuttingDown) {
      // The hook has nothing left to do.
    }
  }

  private synchronized void discard() {
    for (PendingFile file : files) {
      try {
        file.close();
      } catch (IOException e) {
        System.err.println("bootlace: cannot remove the temporary file " + e.getMessage());
      }
    }
  }
}
