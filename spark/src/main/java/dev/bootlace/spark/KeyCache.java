package dev.bootlace.spark;

import dev.bootlace.ServerKey;
import dev.bootlace.internal.Checks;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The server keys of one JVM. Each is loaded once and shared. To make room for another, idle keys
 * are closed, the least recently used first. A key in use stays, even above the limit.
 */
final class KeyCache {
  static final KeyCache SHARED = new KeyCache();

  private static final long WAIT_MILLISECONDS = 50;

  /** Reads a key, and tells how much memory it will take before taking it. */
  interface Loader {
    ServerKey load(LongConsumer reserve) throws IOException;
  }

  /** A key that stays open until this is closed, once. */
  record Lease(ServerKey key, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  private static final class Entry {
    private @Nullable ServerKey key; // Null while its first user loads it.
    private long bytes;
    private int users = 1;
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * Returns the key of this name, loading it unless another thread has or is about to.
   *
   * @param whileWaiting runs every 50 ms while another thread loads, and may throw
   */
  Lease acquire(String name, long limitBytes, Loader loader, Runnable whileWaiting)
      throws IOException {
    Entry own = new Entry();
    synchronized (this) {
      for (Entry found; (found = entries.putIfAbsent(name, own)) != null; ) {
        if (found.key != null) {
          found.users++;
          return lease(found, found.key, limitBytes);
        }
        whileWaiting.run();
        awaitChange();
      }
    }
    ServerKey key = null;
    try {
      key = loader.load(bytes -> reserve(own, bytes, limitBytes));
      return lease(own, key, limitBytes);
    } finally {
      publish(name, own, key);
    }
  }

  private Lease lease(Entry entry, ServerKey key, long limitBytes) {
    return new Lease(key, () -> release(entry, limitBytes));
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private synchronized void awaitChange() {
    try {
      wait(WAIT_MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Checks.throwIfInterrupted();
    }
  }

  /** After a failure, a waiting thread tries its own location. */
  private synchronized void publish(String name, Entry entry, @Nullable ServerKey key) {
    entry.key = key;
    if (key == null) {
      entries.remove(name);
    }
    notifyAll();
  }

  private synchronized void reserve(Entry entry, long bytes, long limitBytes) {
    entry.bytes = bytes;
    evict(entry, limitBytes);
  }

  private synchronized void release(Entry entry, long limitBytes) {
    entry.users--;
    evict(entry, limitBytes);
  }

  /** The key last used stays, or one above the limit would be loaded for every task. */
  private void evict(Entry kept, long limitBytes) {
    long held = entries.values().stream().mapToLong(entry -> entry.bytes).sum();
    for (Iterator<Entry> oldest = entries.values().iterator();
        held > limitBytes && oldest.hasNext(); ) {
      Entry entry = oldest.next();
      if (entry != kept && entry.users == 0 && entry.key != null) {
        entry.key.close();
        held -= entry.bytes;
        oldest.remove();
      }
    }
  }
}
