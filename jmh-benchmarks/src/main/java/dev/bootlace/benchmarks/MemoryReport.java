package dev.bootlace.benchmarks;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.Plan;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Sets a plan's memory beside that of its run: the sum and the comparison of two columns. Takes a
 * set, a width and a row count, and prints MB of heap, used and planned, and then of native memory.
 * The heap must be touched and fixed in size, so that the rest of the resident memory is native:
 * -Xms1g -Xmx1g -XX:+AlwaysPreTouch.
 */
public final class MemoryReport {
  private static final long SAMPLE_NANOS = 100_000_000;

  private MemoryReport() {}

  public static void main(String[] args) throws IOException {
    IntType type = IntType.unsigned(Integer.parseInt(args[1]));
    long[] values =
        new SplittableRandom(1).longs(Integer.parseInt(args[2]), 0, 1L << type.width()).toArray();
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", type);
    IntWire y = c.input("y", type);
    Circuit circuit = c.output("sum", x.add(y)).output("greater", x.gt(y)).build();
    try (ClientKey client = ClientKey.generate(Parameters.named(args[0]))) {
      Map<String, Encrypted> inputs =
          Map.of("x", client.encrypt(type, values), "y", client.encrypt(type, values));
      warmUp(circuit, values);
      long heapBefore = liveHeap();
      long residentBefore = Resident.bytes();
      AtomicLong heap = new AtomicLong();
      AtomicLong last = new AtomicLong(System.nanoTime());
      try (ServerKey server = client.newServerKey()) {
        Evaluator fhe =
            Evaluator.builder(server)
                .progress(
                    (done, total) -> {
                      if (done == total || System.nanoTime() - last.get() > SAMPLE_NANOS) {
                        heap.accumulateAndGet(liveHeap(), Math::max);
                        last.set(System.nanoTime());
                      }
                    })
                .build();
        Plan plan = fhe.plan(circuit, values.length);
        fhe.run(circuit, inputs);
        System.out.printf(
            "%s %s %s %s%n",
            (heap.get() - heapBefore) / 1_000_000,
            plan.heapBytes() / 1_000_000,
            (Resident.peakBytes() - residentBefore) / 1_000_000,
            plan.nativeBytes() / 1_000_000);
      }
    }
  }

  /** The JVM's compiler and collector take native memory too, so they do that first. */
  private static void warmUp(Circuit circuit, long[] values) throws IOException {
    try (Keys toy = new Keys("toy-rgsw")) {
      Map<String, Encrypted> inputs = new HashMap<>();
      circuit
          .inputs()
          .forEach(
              (name, type) ->
                  inputs.put(name, toy.client.encrypt(type, Arrays.copyOf(values, 4000))));
      Evaluator.builder(toy.server)
          .progress((done, total) -> liveHeap())
          .build()
          .run(circuit, inputs);
    }
    Resident.resetPeak();
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
