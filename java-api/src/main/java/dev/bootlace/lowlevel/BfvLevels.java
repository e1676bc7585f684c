package dev.bootlace.lowlevel;

import dev.bootlace.BfvParameters;
import dev.bootlace.BootlaceException;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.params.BfvChain;
import dev.bootlace.internal.params.BfvModel;
import dev.bootlace.internal.params.BfvRules;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.ChainPlanner;
import dev.bootlace.internal.params.LeveledModel;
import dev.bootlace.internal.params.LeveledNoise;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.params.Security;
import dev.bootlace.internal.params.SwitchShape;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One leveled key's chain of primes. It stands for that key, by object identity. */
final class BfvLevels {
  /** Each estimate holds except with this probability, which leaves room under 2^-64. */
  private static final double LOG2_FAILURE = -65;

  private static final int MAX_MULTIPLICATIONS = 32;
  private static final int MAX_RAISING_PRIMES = 4;

  final BfvParameters parameters;
  final LeveledModel model;

  /** The bootstrap around these levels, if the key is for scheme switching. */
  final @Nullable BfvChain switching;

  /** The level at which no multiplication is left. */
  final int bottom;

  final int top;
  private final int raising;

  /** All ciphertexts of a level have one scale, so that any two can be added. */
  private final long[] scales;

  private BfvLevels(
      BfvParameters parameters,
      List<Long> primes,
      @Nullable BfvChain switching,
      int multiplications) {
    this.parameters = parameters;
    this.switching = switching;
    model = new LeveledModel(CoreAccess.get().shapeOf(parameters), primes, LOG2_FAILURE);
    bottom = switching == null ? 1 : switching.decodingLevel();
    top = bottom + multiplications;
    raising = Math.min(MAX_RAISING_PRIMES, primes.size() - top);
    scales = new long[top + 1];
    scales[top] = 1;
    BigInteger plain = BigInteger.valueOf(parameters.plaintextModulus());
    for (int level = top; level > bottom; level--) {
      long inverse = BigInteger.valueOf(primes.get(level - 1)).modInverse(plain).longValue();
      scales[level - 1] = scales[level] * scales[level] * inverse % plain.longValue();
    }
  }

  static BfvLevels leveled(BfvParameters parameters, int multiplications) {
    BfvShape shape = CoreAccess.get().shapeOf(parameters);
    return fastestSecure(
        parameters,
        multiplications,
        special ->
            new BfvLevels(
                parameters,
                ChainPlanner.leveled(shape, multiplications, special, LOG2_FAILURE),
                null,
                multiplications));
  }

  static BfvLevels forSwitching(BfvParameters parameters, int multiplications) {
    BfvShape shape = CoreAccess.get().shapeOf(parameters);
    double allowance = allowedOutputVariance(parameters) - outputVariance(parameters);
    Checks.require(
        (parameters.plaintextModulus() - 1) % (1 << parameters.tableBits()) == 0,
        "2^table_bits",
        1 << parameters.tableBits(),
        "a divisor of plaintext_modulus - 1");
    Checks.require(
        allowance > 0,
        "the input_weight of " + parameters,
        shape.inputWeight(),
        "larger, to leave room for switched digits");
    return fastestSecure(
        parameters,
        multiplications,
        digitPrimes -> {
          BfvChain chain =
              ChainPlanner.withSpareLevels(
                  shape, 1, digitPrimes, LOG2_FAILURE, multiplications, allowance);
          BfvRules.checkMemory(new BfvModel(shape, chain).profile());
          return new BfvLevels(parameters, chain.primes(), chain, multiplications);
        });
  }

  /** Of digits that come out of slots, without the leveled noise. */
  static double outputVariance(BfvParameters parameters) {
    // A digit m gets the phase m(t - 1) / (t * 2^k), which is short by up to 1/t.
    double shortfall = 1.0 / parameters.plaintextModulus();
    return BfvModel.extractionVariance(CoreAccess.get().shapeOf(parameters))
        + shortfall * shortfall / 3;
  }

  /** The most with which a digit is still a valid input to a lookup. */
  static double allowedOutputVariance(BfvParameters parameters) {
    NoiseBudget noise = CoreAccess.get().profileOf(parameters).noise();
    return noise.allowedVariance(Math.scalb(0.5, -parameters.tableBits()));
  }

  /** Wider digits are faster, but need more special primes, which cost security. */
  private static BfvLevels fastestSecure(
      BfvParameters parameters, int multiplications, IntFunction<BfvLevels> ofWidth) {
    CoreAccess.get().requireUsable(parameters);
    Checks.requireRange("the count of multiplications", multiplications, 0, MAX_MULTIPLICATIONS);
    int bits = 0;
    for (int width = MAX_RAISING_PRIMES - 1; width >= 1; width--) {
      BfvLevels levels = ofWidth.apply(width);
      bits = levels.model.securityBits();
      if (bits >= Security.REQUIRED_BITS || !parameters.isSecure()) {
        return levels;
      }
    }
    throw new IllegalArgumentException(
        "%s multiplications would leave a key of %s about %s bits of security, below 128; ask for fewer"
            .formatted(multiplications, parameters, bits));
  }

  /** The primes above a scheme switch's levels are no wider than those, so one must be spare. */
  SwitchShape keyShape() {
    return new SwitchShape(top, raising, switching == null ? raising : raising - 1);
  }

  long scale(int level) {
    return scales[level];
  }

  /** Returns N values, zero past those given, after checking that each is below t. */
  int[] padded(int[] slots) {
    Checks.requireRange("the count of slots", slots.length, 0, parameters.ringDegree());
    requireResidues("slot", slots);
    return Arrays.copyOf(slots, parameters.ringDegree());
  }

  void requireResidues(String name, int[] values) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] < 0 || values[i] >= parameters.plaintextModulus()) {
        Checks.requireRange(name + " " + i, values[i], 0, parameters.plaintextModulus() - 1L);
      }
    }
  }

  void requireOwns(BfvCiphertext ciphertext) {
    if (ciphertext.levels() != this) {
      throw new IllegalArgumentException("the ciphertext is under another BFV key");
    }
  }

  void requireLevels(int level, int needed) {
    if (level - needed < bottom) {
      throw new BootlaceException(
          "out of noise budget: this takes %s of the key's multiplications, and %s are left"
              .formatted(needed, level - bottom));
    }
  }

  void requireBudget(LeveledNoise noise, int level) {
    double budget = model.budget(noise, level);
    if (Double.isNaN(budget) || budget < 0) {
      throw new BootlaceException("out of noise budget: the result might decrypt wrongly");
    }
  }
}
