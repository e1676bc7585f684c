package dev.bootlace.internal.jni;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Owns a native object. Closing never waits: calls in flight finish, and the last one frees it. */
public final class NativeHandle implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Work on the address, which is valid only until it returns. */
  public interface Call<T, E extends Exception> {
    T apply(long address) throws E;
  }

  /** The same without a result. */
  public interface Action<E extends Exception> {
    void accept(long address) throws E;
  }

  private final String description;
  private final Users users;
  private final Cleaner.Cleanable ownership;
  private volatile boolean closed;

  public NativeHandle(long address, String description) {
    this.description = description;
    users = new Users(address);
    ownership = CLEANER.register(this, users::leave);
  }

  public <T, E extends Exception> T call(Call<T, E> body) throws E {
    if (closed || !users.enter()) {
      throw closedError();
    }
    try {
      return body.apply(users.address);
    } finally {
      users.leave();
      Reference.reachabilityFence(this);
    }
  }

  /** As {@link #call}, with the addresses of many at once. */
  public static <T> T callAll(List<NativeHandle> handles, Function<long[], T> body) {
    List<NativeHandle> entered = new ArrayList<>();
    try {
      for (NativeHandle handle : handles) {
        if (handle.closed || !handle.users.enter()) {
          throw handle.closedError();
        }
        entered.add(handle);
      }
      return body.apply(entered.stream().mapToLong(handle -> handle.users.address).toArray());
    } finally {
      entered.forEach(handle -> handle.users.leave());
    }
  }

  public <E extends Exception> void run(Action<E> body) throws E {
    Boolean unused =
        call(
            address -> {
              body.accept(address);
              return true;
            });
  }

  @Override
  public void close() {
    closed = true;
    ownership.clean();
  }

  private IllegalStateException closedError() {
    return new IllegalStateException("the " + description + " is closed");
  }

  /**
   * Counts the owner and each call. It must not refer to the handle, or that would never be freed.
   */
  private static final class Users {
    private final long address;
    private final AtomicInteger count = new AtomicInteger(1);

    Users(long address) {
      this.address = address;
    }

    boolean enter() {
      return count.getAndUpdate(n -> n == 0 ? 0 : n + 1) > 0;
    }

    void leave() {
      if (count.decrementAndGet() == 0) {
        NativeEngine.free(address);
      }
    }
  }
}
