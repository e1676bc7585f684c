package dev.bootlace.internal.circuit;

import dev.bootlace.ProgressListener;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.ColumnCipher;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.Batching;
import dev.bootlace.internal.params.EngineProfile;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Builds the noisiest inputs that a set allows, and reads their error where a bootstrap decides.
 */
public final class NoiseProbe {
  private final ColumnCipher cipher;
  private final int[] factors;
  private final SplittableRandom random = new SplittableRandom();

  public NoiseProbe(ColumnCipher cipher) {
    this.cipher = cipher;
    factors = rootsOfSquares(cipher.profile().noise().inputWeight());
  }

  /** Returns the root mean square error, as a fraction of the modulus. No two share a bootstrap. */
  public double measure(long engine, int samples, ProgressListener listener) {
    EngineProfile profile = cipher.profile();
    Bootstrapper bootstrapper =
        new Bootstrapper(
            engine,
            profile,
            NativeEngine.defaultThreads(),
            listener,
            (long) samples * factors.length);
    // Of an adaptive set's two engines, the one for few values is the noisier.
    Batching batching = profile.batching();
    int most =
        batching.crossover() > 1
            ? batching.crossover() - 1
            : batching.batchSize(NativeEngine.defaultThreads());
    int step = Math.max(1, most / factors.length);
    double squares = 0;
    for (int first = 0; first < samples; first += step) {
      int[][] errors = errors(bootstrapper, Math.min(samples - first, step));
      for (int phase : NativeEngine.decisionPhases(cipher.secret(), engine, errors)) {
        squares += (double) phase * phase;
      }
    }
    return Math.scalb(Math.sqrt(squares / samples), -Integer.SIZE);
  }

  /** Returns sums of bootstrapped random digits, less those digits, so each phase is pure error. */
  private int[][] errors(Bootstrapper bootstrapper, int count) {
    Encoding encoding = cipher.encoding();
    Table identity = Table.identity(encoding);
    int[] digits = random.ints((long) count * factors.length, 0, 1 << encoding.bits()).toArray();
    Column fresh = cipher.encrypt(digits.length, row -> digits[row]);
    Column bootstrapped =
        bootstrapper
            .run(
                List.of(
                    new Bootstrapper.Job(
                        List.of(fresh), new int[] {1}, 0, List.of(identity), identity)),
                digits.length)
            .get(0);
    int[][] errors = new int[count][];
    for (int i = 0; i < count; i++) {
      int first = i * factors.length;
      int message = 0;
      for (int term = 0; term < factors.length; term++) {
        message += factors[term] * encoding.encode(digits[first + term]);
      }
      Sample[] terms = bootstrapped.samples(first, factors.length);
      errors[i] = Sample.combine(terms, factors, -message, cipher.profile().dimension());
    }
    return errors;
  }

  /** Returns a few factors whose squares add up to the weight: 1, 1, 1 for 3, and 5 for 25. */
  private static int[] rootsOfSquares(int weight) {
    IntStream.Builder roots = IntStream.builder();
    for (int left = weight; left > 0; ) {
      int root = (int) Math.sqrt(left);
      roots.add(root);
      left -= root * root;
    }
    return roots.build().toArray();
  }
}
