package dev.bootlace.lowlevel;

import static dev.bootlace.internal.jni.NativeEngine.UNTIL_INTERRUPTED;
import static dev.bootlace.internal.jni.NativeEngine.defaultThreads;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLeveled;
import dev.bootlace.internal.params.LeveledModel;
import dev.bootlace.internal.params.LeveledNoise;
import dev.bootlace.internal.params.PolynomialShape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Computes slot by slot, modulo t, without a secret. Safe to share between threads.
 *
 * <p>Operands may have different counts of multiplications left. An operation whose result might
 * decrypt wrongly throws a {@link dev.bootlace.BootlaceException} before it starts.
 */
public final class BfvEvaluator implements AutoCloseable {
  private static final long MAX_KEY_MEMORY = 8L << 30;

  private final BfvLevels levels;
  private final LeveledModel model;
  private final int columns;

  /** By the slot that each moves to index 0. Not changed after construction. */
  private final Map<Integer, NativeHandle> keys = new HashMap<>();

  BfvEvaluator(BfvLevels levels, int[] rotations, IntToLongFunction newKey) {
    this.levels = levels;
    model = levels.model;
    columns = levels.parameters.ringDegree() / 2;
    int[] slots =
        IntStream.concat(
                IntStream.of(NativeLeveled.SQUARE, columns),
                Arrays.stream(rotations).map(steps -> Math.floorMod(steps, columns)))
            .distinct()
            .toArray();
    long memory = slots.length * model.keyMemory(levels.keyShape());
    Checks.require(
        memory <= MAX_KEY_MEMORY,
        "the keys' memory",
        memory + " bytes",
        "at most 8 GiB; use fewer rotations");
    try {
      for (int slot : slots) {
        Checks.throwIfInterrupted(); // Each call may end before its first heartbeat.
        keys.put(slot, new NativeHandle(newKey.applyAsLong(slot), "BFV evaluator"));
      }
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  public BfvCiphertext add(BfvCiphertext left, BfvCiphertext right) {
    return addSigned(left, right, 1);
  }

  public BfvCiphertext subtract(BfvCiphertext left, BfvCiphertext right) {
    return addSigned(left, right, -1);
  }

  /** Adds up to N clear values from 0 to t - 1. */
  public BfvCiphertext add(BfvCiphertext left, int[] slots) {
    levels.requireOwns(left);
    int[] padded = levels.padded(slots);
    return derive(
        left,
        0,
        left.noise().plus(model.plaintext()),
        x -> NativeLeveled.addSlots(x, padded, defaultThreads(), UNTIL_INTERRUPTED));
  }

  /** Takes one multiplication. */
  public BfvCiphertext multiply(BfvCiphertext left, BfvCiphertext right) {
    return atOneLevel(
        left,
        right,
        (a, b) -> {
          levels.requireLevels(a.level(), 1);
          LeveledNoise noise = model.multiply(a.noise(), b.noise(), a.level(), levels.keyShape());
          return derive(
              a,
              1,
              noise,
              x ->
                  b.handle()
                      .call(
                          y ->
                              key(NativeLeveled.SQUARE)
                                  .call(
                                      key ->
                                          NativeLeveled.multiply(
                                              x, y, key, defaultThreads(), UNTIL_INTERRUPTED))));
        });
  }

  /** Multiplies by up to N clear values, and the other slots by zero. Takes one multiplication. */
  public BfvCiphertext multiply(BfvCiphertext left, int[] slots) {
    levels.requireOwns(left);
    levels.requireLevels(left.level(), 1);
    int[] padded = levels.padded(slots);
    long scale = levels.scale(left.level() - 1);
    return derive(
        left,
        1,
        model.multiplyByPlaintext(left.noise(), left.level()),
        x -> NativeLeveled.multiplySlots(x, padded, scale, defaultThreads(), UNTIL_INTERRUPTED));
  }

  /**
   * Rotates left. The slots are two rows of N/2, and each rotates on its own. The count must be one
   * that {@link BfvKey#newEvaluator} was given.
   */
  public BfvCiphertext rotate(BfvCiphertext ciphertext, int steps) {
    int slot = Math.floorMod(steps, columns);
    Checks.require(
        keys.containsKey(slot), "the rotation", steps, "one that newEvaluator was given");
    return move(ciphertext, slot);
  }

  public BfvCiphertext swapRows(BfvCiphertext ciphertext) {
    return move(ciphertext, columns);
  }

  /**
   * Evaluates a polynomial of degree d below t, constant coefficient first. It takes ceil(log2(d))
   * + 1 multiplications, and one more above degree 4096.
   */
  public BfvCiphertext evaluate(BfvCiphertext ciphertext, int... coefficients) {
    levels.requireOwns(ciphertext);
    Checks.requireRange(
        "the count of coefficients", coefficients.length, 1, levels.parameters.plaintextModulus());
    levels.requireResidues("coefficient", coefficients);
    PolynomialShape shape = PolynomialShape.covering(Math.max(1, coefficients.length - 1));
    levels.requireLevels(ciphertext.level(), shape.levels());
    int[] padded = Arrays.copyOf(coefficients, shape.degree() + 1);
    long scale = levels.scale(ciphertext.level() - shape.levels());
    LeveledNoise noise =
        model.evaluate(ciphertext.noise(), ciphertext.level(), shape, levels.keyShape());
    return derive(
        ciphertext,
        shape.levels(),
        noise,
        x ->
            key(NativeLeveled.SQUARE)
                .call(
                    key ->
                        NativeLeveled.evaluate(
                            x,
                            padded,
                            shape.babyBits(),
                            shape.giantBits(),
                            scale,
                            key,
                            defaultThreads(),
                            UNTIL_INTERRUPTED)));
  }

  @Override
  public void close() {
    keys.values().forEach(NativeHandle::close);
  }

  /** Returns a new ciphertext of the same values at a lower level. */
  static BfvCiphertext lower(BfvCiphertext ciphertext, int level) {
    BfvLevels levels = ciphertext.levels();
    return derive(
        ciphertext,
        ciphertext.level() - level,
        levels.model.lower(ciphertext.noise(), level + 1),
        x ->
            NativeLeveled.lower(
                x, level, levels.scale(level), defaultThreads(), UNTIL_INTERRUPTED));
  }

  private static BfvCiphertext derive(
      BfvCiphertext from, int dropped, LeveledNoise noise, LongUnaryOperator operation) {
    Checks.throwIfInterrupted();
    return new BfvCiphertext(
        from.levels(),
        from.level() - dropped,
        noise,
        () -> from.handle().call(operation::applyAsLong));
  }

  private BfvCiphertext addSigned(BfvCiphertext left, BfvCiphertext right, int sign) {
    return atOneLevel(
        left,
        right,
        (a, b) ->
            derive(
                a,
                0,
                a.noise().plus(b.noise()),
                x ->
                    b.handle()
                        .call(
                            y ->
                                NativeLeveled.add(
                                    x, y, sign, defaultThreads(), UNTIL_INTERRUPTED))));
  }

  private BfvCiphertext move(BfvCiphertext ciphertext, int slot) {
    levels.requireOwns(ciphertext);
    return derive(
        ciphertext,
        0,
        model.rotate(ciphertext.noise(), levels.keyShape()),
        x ->
            key(slot)
                .call(key -> NativeLeveled.rotate(x, key, defaultThreads(), UNTIL_INTERRUPTED)));
  }

  private BfvCiphertext atOneLevel(
      BfvCiphertext left,
      BfvCiphertext right,
      BiFunction<BfvCiphertext, BfvCiphertext, BfvCiphertext> operation) {
    levels.requireOwns(left);
    levels.requireOwns(right);
    if (left.level() == right.level()) {
      return operation.apply(left, right);
    }
    boolean leftIsHigher = left.level() > right.level();
    try (BfvCiphertext lowered =
        leftIsHigher ? lower(left, right.level()) : lower(right, left.level())) {
      return leftIsHigher ? operation.apply(lowered, right) : operation.apply(left, lowered);
    }
  }

  private NativeHandle key(int slot) {
    return Objects.requireNonNull(keys.get(slot));
  }
}
