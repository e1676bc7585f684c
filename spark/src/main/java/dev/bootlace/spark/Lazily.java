package dev.bootlace.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** Iterators that hold one step's results at a time, which a stream's flatMap does not promise. */
final class Lazily {
  private Lazily() {}

  static <A, B> Iterator<B> flatMap(Iterator<A> source, Function<A, Iterator<B>> step) {
    return steps(source::hasNext, () -> step.apply(source.next()));
  }

  /** Takes another step whenever the last one's results are used up and {@code more} holds. */
  static <T> Iterator<T> steps(BooleanSupplier more, Supplier<Iterator<T>> step) {
    return new Iterator<>() {
      private Iterator<T> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext()) {
          current = Collections.emptyIterator(); // Frees the last step before the next one.
          if (!more.getAsBoolean()) {
            return false;
          }
          current = step.get();
        }
        return true;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return current.next();
      }
    };
  }
}
