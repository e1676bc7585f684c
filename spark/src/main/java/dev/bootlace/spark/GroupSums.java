package dev.bootlace.spark;

import dev.bootlace.EncryptedInts;
import dev.bootlace.IntType;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.circuit.CarrySave;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Segment;
import dev.bootlace.internal.params.EngineProfile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The unfinished sums of one group, and their form in a shuffle. */
final class GroupSums {
  /** A sum's type is 32 bits wider than its term's. */
  private static final long MAX_TERMS = (1L << 32) - 1;

  private final SplitCircuit split;
  private final TaskEvaluator task;
  private final List<CarrySave> sums;
  private final long[] terms;

  GroupSums(SplitCircuit split, TaskEvaluator task) {
    this.split = split;
    this.task = task;
    sums = Stream.generate(CarrySave::new).limit(split.sums()).toList();
    terms = new long[split.sums()];
  }

  List<CarrySave> sums() {
    return sums;
  }

  long terms(int sum) {
    return terms[sum];
  }

  /** Counts more terms, and makes room for them. Returns where their digits go. */
  CarrySave admit(int sum, long count) {
    terms[sum] += count;
    Checks.requireRange("the count of values in one total", terms[sum], 0, MAX_TERMS);
    sums.get(sum).growTo(task.profile().columnsOf(split.wordType(sum, terms[sum])));
    return sums.get(sum);
  }

  /** Returns one of the two digits that a finished pool can have, or a clear zero. */
  Column digit(int sum, int place, int word) {
    Column pool = place < sums.get(sum).places() ? sums.get(sum).pool(place) : Column.EMPTY;
    return word < pool.rows()
        ? pool.slice(word, word + 1).detached()
        : Column.clear(1, row -> 0, task.profile().dimension());
  }

  /** Returns a bound on the bytes of the digits in {@link #toBytes}. */
  long digitBytes() {
    return sums.stream()
        .flatMap(sum -> IntStream.range(0, sum.places()).mapToObj(sum::pool))
        .mapToLong(pool -> bytesOf(pool, task.profile()))
        .sum();
  }

  /**
   * Returns a bound on the bytes of a column, stored or on the heap, with a mask for each window.
   */
  static long bytesOf(Column digits, EngineProfile profile) {
    long masks =
        digits.segments().stream()
            .mapToLong(segment -> segment instanceof Segment.Expanded ? segment.rows() : 1)
            .sum();
    return masks * profile.sampleBytes() + (long) digits.rows() * Integer.BYTES;
  }

  byte[] toBytes() {
    IntType digit = IntType.unsigned(task.profile().radixBits());
    return Bytes.of(
        stream -> {
          DataOutputStream out = new DataOutputStream(stream);
          for (int sum = 0; sum < terms.length; sum++) {
            out.writeLong(terms[sum]);
            out.writeInt(sums.get(sum).places());
            for (int place = 0; place < sums.get(sum).places(); place++) {
              Column pool = sums.get(sum).pool(place).detached();
              CoreAccess.get().intsOf(task.key(), digit, List.of(pool)).writeTo(out);
            }
          }
        });
  }

  /** Adds what {@link #toBytes} gave in another task. */
  void addBytes(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      for (int sum = 0; sum < terms.length; sum++) {
        CarrySave pools = admit(sum, in.readLong());
        int places = in.readInt();
        for (int place = 0; place < places; place++) {
          pools.add(
              place, CoreAccess.get().columnsOf(task.key(), EncryptedInts.readFrom(in)).get(0));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("a partial sum was damaged in the shuffle", e);
    }
  }
}
