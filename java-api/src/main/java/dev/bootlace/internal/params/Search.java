package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries every ring degree, word size, key, key switch and decomposition that the security ratings
 * cover, and keeps the cheapest model within a failure bound.
 */
public final class Search {
  /** The deviation that the ratings are for. */
  private static final double ERROR_STDDEV = 3.19;

  private static final List<Integer> WORD_BITS = List.of(27, 48, 50, 62);
  private static final int MAX_LWE_DIMENSION = 2048;
  private static final int MAX_SWITCH_BASE_BITS = 8;

  private final int tableBits;
  private final int inputWeight;
  private final int securityBits;
  private final double allowedVariance;
  private @Nullable RotatingModel best;

  public Search(int tableBits, int inputWeight, int securityBits, double log2Failure) {
    this.tableBits = tableBits;
    this.inputWeight = inputWeight;
    this.securityBits = securityBits;
    allowedVariance = NoiseBudget.varianceFor(Variances.unit(tableBits + 2), log2Failure);
  }

  public Optional<RotatingModel> rgsw(RotationShape rotation) {
    for (KeyDistribution lweKey : KeyDistribution.values()) {
      for (int degree : degrees()) {
        List<SwitchingShape> switches = switches(degree, lweKey);
        for (KeyDistribution ringKey : KeyDistribution.values()) {
          for (long modulus : moduli(degree, q -> ringBits(degree, ringKey, q))) {
            tryRgsw(switches, ringKey, modulus, rotation);
          }
        }
      }
    }
    return Optional.ofNullable(best);
  }

  public Optional<RotatingModel> ntru() {
    for (int degree : degrees()) {
      List<SwitchingShape> switches = switches(degree, KeyDistribution.BINARY);
      for (long modulus : moduli(degree, q -> NtruSecurity.bits(degree, 1, q))) {
        ProductShape whole = ProductShape.direct(modulus, 1, Moduli.bits(modulus), 1);
        Function<SwitchingShape, NtruModel> modelOf =
            shape -> new NtruModel(tableBits, inputWeight, shape, 1, whole, 0, whole);
        if (!switches.isEmpty()
            && modelOf.apply(switches.get(0)).ringSecurityBits() >= securityBits) {
          BasePlanner planner = new BasePlanner(modelOf.apply(switches.get(0)));
          switches.forEach(
              shape -> planner.plan(modelOf.apply(shape), allowedVariance).ifPresent(this::offer));
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private void tryRgsw(
      List<SwitchingShape> switches,
      KeyDistribution ringKey,
      long modulus,
      RotationShape rotation) {
    if (switches.isEmpty() || !suits(rotation, switches.get(0), modulus)) {
      return;
    }
    BiFunction<SwitchingShape, ProductShape, RgswModel> modelOf =
        (shape, product) ->
            new RgswModel(tableBits, inputWeight, shape, ringKey, product, rotation);
    List<ProductShape> products =
        Gadgets.quietest(
            modulus, product -> modelOf.apply(switches.get(0), product).rotationVariance());
    for (SwitchingShape shape : switches) {
      for (ProductShape product : products) {
        RgswModel model = modelOf.apply(shape, product);
        if (model.switchingVariance() > allowedVariance || !isCheaper(model)) {
          break; // More digits mend neither.
        }
        offer(model);
      }
    }
  }

  private static boolean suits(RotationShape rotation, SwitchingShape shape, long modulus) {
    try {
      rotation.check(shape, ProductShape.direct(modulus, 1, 1, 1));
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private void offer(RotatingModel model) {
    if (isCheaper(model)
        && model.noise().decisionVariance() <= allowedVariance
        && model.keyMemory() <= SwitchingShape.MAX_KEY_MEMORY) {
      best = model;
    }
  }

  private boolean isCheaper(RotatingModel model) {
    return best == null || model.cost() < best.cost();
  }

  private List<Integer> degrees() {
    return Stream.iterate(512, degree -> degree <= 32768, degree -> 2 * degree)
        .filter(degree -> degree >= 4L << tableBits)
        .toList();
  }

  private static int ringBits(int degree, KeyDistribution key, long modulus) {
    return Security.bits(degree, key, NoiseBudget.log2((double) modulus), ERROR_STDDEV);
  }

  /** Returns the largest secure prime, and the largest of each narrower word or bit length. */
  private List<Long> moduli(int degree, LongToIntFunction rating) {
    Checks.throwIfInterrupted();
    long secure = 2;
    for (long step = Moduli.LIMIT / 2; step > 0; step /= 2) {
      if (secure + step < Moduli.LIMIT && rating.applyAsInt(secure + step) >= securityBits) {
        secure += step;
      }
    }
    long limit = secure + 1;
    return Stream.concat(
            WORD_BITS.stream().map(bits -> 1L << bits), Stream.of(Long.highestOneBit(limit)))
        .map(cap -> Moduli.primeBelow(Math.min(cap, limit), degree))
        .filter(prime -> prime > 1024)
        .distinct()
        .toList();
  }

  /** For each modulus of the key switch, the shortest secure key, with every choice of digits. */
  private List<SwitchingShape> switches(int degree, KeyDistribution key) {
    List<SwitchingShape> shapes = new ArrayList<>();
    int dimension = 1;
    for (int bits = Moduli.bits(degree) + 1; bits <= Variances.TORUS_BITS; bits++) {
      while (Security.bits(dimension, key, bits, ERROR_STDDEV) < securityBits) {
        if (++dimension > MAX_LWE_DIMENSION) {
          return shapes;
        }
      }
      for (int baseBits = 1; baseBits <= MAX_SWITCH_BASE_BITS; baseBits++) {
        for (int digits = 1; digits * baseBits <= bits; digits++) {
          shapes.add(
              new SwitchingShape(
                  degree,
                  dimension,
                  key,
                  ERROR_STDDEV,
                  new KeySwitchShape(bits, baseBits, digits)));
        }
      }
    }
    return shapes;
  }
}
