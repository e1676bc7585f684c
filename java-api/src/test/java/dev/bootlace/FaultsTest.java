package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bootlace.lowlevel.BfvCiphertext;
import dev.bootlace.lowlevel.BfvEvaluator;
import dev.bootlace.lowlevel.BfvKey;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every engine under races, cancellation and a shortage of memory. */
class FaultsTest {
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  static Stream<Parameters> sets() {
    return Stream.of(Toy.SET, Toy.NTRU, Toy.BATCH, Toy.AMORTIZED, Toy.ADAPTIVE);
  }

  @AfterAll
  static void endThreads() {
    THREADS.shutdown();
  }

  private static void assertComputes(ClientKey client, ServerKey server, boolean bit) {
    EncryptedBits and =
        Evaluator.builder(server)
            .threads(2)
            .build()
            .gate(Gate.AND, client.encryptBits(bit, bit), client.encryptBits(true, false));
    assertThat(client.decrypt(and)).containsExactly(bit, false);
  }

  /** Keys that other tests dropped are freed whenever the collector finds them. */
  private static long settledBytes() throws InterruptedException {
    long bytes;
    do {
      bytes = Bootlace.nativeBytes();
      System.gc();
      Thread.sleep(50);
    } while (bytes != Bootlace.nativeBytes());
    return bytes;
  }

  @ParameterizedTest
  @MethodSource("sets")
  void closingDuringCallsGivesTheRightAnswerOrAClosedKey(Parameters set) throws Exception {
    long before = settledBytes();
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      ClientKey client = ClientKey.generate(set);
      ServerKey server = client.newServerKey();
      CountDownLatch started = new CountDownLatch(3);
      List<Future<Throwable>> ends = new ArrayList<>();
      for (Runnable work :
          List.<Runnable>of(
              () -> assertComputes(client, server, true),
              () -> Toy.bytes(server::writeTo),
              () -> client.newServerKey().close())) {
        ends.add(
            THREADS.submit(
                () ->
                    catchThrowable(
                        () -> {
                          for (started.countDown(); true; ) {
                            work.run();
                          }
                        })));
      }
      started.await();
      TimeUnit.MICROSECONDS.sleep(random.nextInt(20_000));
      THREADS.submit(server::close);
      server.close();
      client.close();
      for (Future<Throwable> end : ends) {
        assertThat(end.get())
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContaining("key is closed");
      }
    }
    assertThat(settledBytes()).isLessThanOrEqualTo(before);
  }

  @Test
  void twoClientsOfEverySetInterleaveOnManyThreads() throws Exception {
    List<ClientKey> clients =
        sets().flatMap(set -> Stream.of(set, set)).map(ClientKey::generate).toList();
    List<ServerKey> servers = clients.stream().map(ClientKey::newServerKey).toList();
    List<Callable<Object>> tasks = new ArrayList<>();
    for (int thread = 0; thread < 16; thread++) {
      Random random = new Random(thread);
      tasks.add(
          Executors.callable(
              () ->
                  random
                      .ints(12, 0, clients.size())
                      .forEach(
                          i -> {
                            assertComputes(clients.get(i), servers.get(i), random.nextBoolean());
                            EncryptedBits foreign = clients.get(i ^ 1).encryptBits(true);
                            assertThatThrownBy(
                                    () ->
                                        Evaluator.of(servers.get(i))
                                            .gate(Gate.AND, foreign, foreign))
                                .isInstanceOf(IllegalArgumentException.class);
                          })));
    }
    for (Future<Object> result : THREADS.invokeAll(tasks)) {
      result.get();
    }
    servers.forEach(ServerKey::close);
    clients.forEach(ClientKey::close);
  }

  /** Each operation repeats until the interrupt reaches it, at whatever point that is. */
  @ParameterizedTest
  @MethodSource("sets")
  void everyLongOperationCancelsAndTheKeysStillWork(Parameters set) throws Exception {
    try (ClientKey client = ClientKey.generate(set);
        ServerKey server = client.newServerKey();
        EncryptionKey encryption = client.newEncryptionKey()) {
      Evaluator fhe = Evaluator.of(server);
      byte[] key = Toy.bytes(server::writeTo);
      EncryptedInts ints = client.encrypt(IntType.unsigned(8), new long[300]);
      byte[] stored = Toy.bytes(ints::writeTo);
      Circuit.Builder c = Circuit.builder();
      IntWire wide = c.input("x", IntType.unsigned(64));
      Circuit square = c.output("y", wide.mul(wide)).build();
      Map<String, ThrowingCallable> operations = new LinkedHashMap<>();
      operations.put("generate", () -> client.newServerKey().close());
      operations.put("write a key", () -> server.writeTo(OutputStream.nullOutputStream()));
      operations.put("read a key", () -> ServerKey.readFrom(new ByteArrayInputStream(key)).close());
      operations.put("write a ciphertext", () -> ints.writeTo(OutputStream.nullOutputStream()));
      operations.put(
          "read a ciphertext", () -> Encrypted.readFrom(new ByteArrayInputStream(stored)));
      operations.put("encrypt", () -> client.encryptBits(new boolean[9000]));
      operations.put("encrypt publicly", () -> encryption.encryptBits(new boolean[9000]));
      operations.put("decrypt", () -> client.decrypt(ints));
      operations.put(
          "look up",
          () ->
              fhe.lookup(
                  LookupTable.of(set.tableBits(), x -> x / 2), client.encryptDigits(new int[300])));
      operations.put("multiply", () -> fhe.mul(ints, ints));
      operations.put("sum", () -> fhe.sum(ints));
      operations.put("plan", () -> fhe.plan(square, 10));
      operations.put("measure noise", () -> NoiseMeasurement.of(set, 5000));
      operations.put("search", () -> ParameterSearch.forEngine("rgsw").find());
      Thread caller = Thread.currentThread();
      for (Map.Entry<String, ThrowingCallable> operation : operations.entrySet()) {
        CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS).execute(caller::interrupt);
        Throwable end =
            catchThrowable(
                () -> {
                  while (!caller.isInterrupted()) {
                    operation.getValue().call();
                  }
                  operation.getValue().call();
                });
        assertThat(Thread.interrupted()).as(operation.getKey()).isTrue();
        assertThat(end).as(operation.getKey()).isInstanceOf(CancellationException.class);
        assertComputes(client, server, true);
      }
    }
  }

  @Test
  void makingAndLoadingALargeKeyStopPartWay() throws Exception {
    try (ClientKey client = ClientKey.generate(Parameters.named("batch-gates"))) {
      Thread caller = Thread.currentThread();
      long underWay = settledBytes() + client.parameters().serverKeyMemory() / 10;
      CompletableFuture<?> watcher =
          CompletableFuture.runAsync(
              () -> {
                while (Bootlace.nativeBytes() < underWay) {
                  Thread.yield();
                }
                caller.interrupt();
              });
      assertThatThrownBy(client::newServerKey).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      watcher.join();
    }
    try (ClientKey client = ClientKey.generate(Parameters.named("gates"));
        ServerKey server = client.newServerKey()) {
      ByteArrayInputStream in =
          new ByteArrayInputStream(Toy.bytes(server::writeTo)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              if (pos > count / 10) {
                Thread.currentThread().interrupt();
              }
              return super.read(into, offset, length);
            }
          };
      assertThatThrownBy(() -> ServerKey.readFrom(in)).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(in.available()).isGreaterThan((int) client.parameters().serverKeyBytes() / 2);
    }
  }

  @Test
  void leveledWorkCanBeCancelledOrRefusedAndKeepsNothing() throws Exception {
    try (BfvKey key = BfvKey.generate(Toy.BATCH, 2);
        BfvEvaluator leveled = key.newEvaluator();
        BfvCiphertext three = key.encrypt(3)) {
      int[] rotations = IntStream.range(1, 64).toArray();
      for (ThrowingCallable work :
          List.<ThrowingCallable>of(
              () -> key.newEvaluator(rotations), () -> leveled.multiply(three, three))) {
        Thread.currentThread().interrupt();
        Throwable end = catchThrowable(work);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(end).isInstanceOf(CancellationException.class);
      }
      Bootlace.setNativeByteLimit(settledBytes() + 300_000);
      try {
        assertThatThrownBy(() -> key.newEvaluator(rotations)).hasMessageContaining("limit");
        try (BfvEvaluator smaller = key.newEvaluator();
            BfvCiphertext nine = smaller.multiply(three, three)) {
          assertThat(key.decrypt(nine)[0]).isEqualTo(9);
        }
      } finally {
        Bootlace.setNativeByteLimit(Long.MAX_VALUE);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("sets")
  void underAnyLimitACallThrowsOrSucceedsAndGivesBackAllItsBytes(Parameters set) throws Exception {
    try (ClientKey client = ClientKey.generate(set)) {
      long idle = settledBytes();
      byte[] stored;
      try (ServerKey server = client.newServerKey()) {
        assertThat(Bootlace.nativeBytes() - idle).isGreaterThan(set.serverKeyMemory() / 3);
        stored = Toy.bytes(server::writeTo);
      }
      idle = Bootlace.nativeBytes(); // A client key's pool of limbs is warm now.
      int refusals = 0;
      for (long room = 0; true; room += room / 3 + 64, refusals++) {
        Bootlace.setNativeByteLimit(idle + room);
        try (ServerKey server = ServerKey.readFrom(new ByteArrayInputStream(stored))) {
          assertComputes(client, server, true);
          break;
        } catch (BootlaceException e) {
          assertThat(e).hasMessageContaining("limit of " + Bootlace.nativeByteLimit() + " bytes");
        } finally {
          Bootlace.setNativeByteLimit(Long.MAX_VALUE);
          assertThat(Bootlace.nativeBytes()).isEqualTo(idle);
        }
      }
      assertThat(refusals).isGreaterThan(10);
    }
    assertThatThrownBy(() -> Bootlace.setNativeByteLimit(-1))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aKeyThatIsNeverClosedIsFreedOnceItIsCollected() throws Exception {
    Toy.CLIENT.newServerKey().close();
    long before = settledBytes();
    ServerKey dropped = Toy.CLIENT.newServerKey();
    assertThat(Bootlace.nativeBytes()).isGreaterThan(before);
    assertThat(dropped.keyId()).isEqualTo(Toy.CLIENT.keyId());
    dropped = null;
    for (int tries = 0; tries < 100 && settledBytes() > before; tries++) {
      Thread.yield();
    }
    assertThat(Bootlace.nativeBytes()).isLessThanOrEqualTo(before);
  }
}
