package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.square;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An external product, as the models and the native core take it.
 *
 * @param method of computing it
 * @param modulus Q
 * @param raising P, or 1
 * @param baseBits of a digit, unless digits are residues
 * @param digits for each polynomial
 * @param secondLane of a packed product, whose first lane the other components describe
 */
public record ProductShape(
    Method method,
    long modulus,
    long raising,
    int baseBits,
    int digits,
    @Nullable ProductShape secondLane) {
  private static final int CACHE_LINE = 64;

  /** How a product is computed. */
  public enum Method {
    DIRECT(0),
    RNS_DIGITS(1),
    RNS_LIMBS(2),
    PACKED(3),
    LIFTED(4);

    private final int code;

    Method(int code) {
      this.code = code;
    }
  }

  public static ProductShape direct(long modulus, long raising, int baseBits, int digits) {
    return new ProductShape(Method.DIRECT, modulus, raising, baseBits, digits, null);
  }

  public ProductShape by(Method other) {
    return new ProductShape(other, modulus, raising, baseBits, digits, null);
  }

  public List<ProductShape> lanes() {
    return secondLane == null ? List.of(this) : List.of(by(Method.DIRECT), secondLane);
  }

  /** Returns the product of all lanes' PQ. */
  public long keyModulus() {
    return modulus * raising * (secondLane == null ? 1 : secondLane.keyModulus());
  }

  /** Throws unless all moduli are coprime, and have an NTT of this degree. */
  public void requireTransforms(String field, int degree) {
    Set<Long> seen = new HashSet<>();
    for (ProductShape lane : lanes()) {
      Checks.require(lane.modulus > 1024, field + ".modulus", lane.modulus, "above 1024");
      requireNewPrimes(field + ".modulus", lane.modulus, degree, seen);
      if (lane.raising != 1) {
        requireNewPrimes(field + ".raising_modulus", lane.raising, degree, seen);
      }
    }
    if (method == Method.RNS_DIGITS) {
      long least = Moduli.primesOf(field, modulus, degree)[0];
      Checks.require(least > 256, "a prime of " + field + ".modulus", least, "above 256");
    }
    Checks.require(
        method != Method.RNS_LIMBS || raising > 1024,
        field + ".raising_modulus",
        raising,
        "above 1024");
  }

  private static void requireNewPrimes(String field, long value, int degree, Set<Long> seen) {
    for (long prime : Moduli.primesOf(field, value, degree)) {
      Checks.require(seen.add(prime), field, value, "coprime to the other moduli");
    }
  }

  public int droppedBits() {
    return method == Method.RNS_DIGITS ? 0 : Math.max(0, Moduli.bits(modulus) - digits * baseBits);
  }

  /** Returns what the rows' errors of variance 1 add to a coefficient, for one polynomial cut. */
  double rowNoise(int degree) {
    double squares;
    if (method == Method.RNS_DIGITS) {
      squares =
          Arrays.stream(Moduli.primesOf("modulus", modulus, 1))
              .mapToDouble(p -> square((double) p) - 1)
              .sum();
    } else {
      double top = Math.scalb((double) modulus, -droppedBits() - (digits - 1) * baseBits);
      squares = (digits - 1) * (square(Math.scalb(1.0, baseBits)) + 2) + square(top) + 1;
    }
    return degree * squares / 12 / square((double) raising);
  }

  /** Returns the variance of what the digits leave out. */
  double droppedNoise() {
    return droppedBits() == 0 ? 0 : (square(Math.scalb(1.0, droppedBits())) + 2) / 12;
  }

  double divisionNoise() {
    return raising == 1 ? 0 : 1.0 / 12;
  }

  /** Returns the modulus that decides the kernel's words. */
  long wordModulus(long ringModulus) {
    return method == Method.RNS_LIMBS ? Math.max(modulus, raising) : ringModulus;
  }

  int limbs() {
    return method == Method.RNS_LIMBS ? 2 : 1;
  }

  /** Returns the memory of one polynomial of a key, on a vector kernel. */
  long polynomialMemory(int degree, long ringModulus) {
    boolean narrow = Moduli.bits(wordModulus(ringModulus)) <= 27 && degree >= 128 && degree <= 4096;
    return limbs() * ((long) degree * (narrow ? Integer.BYTES : Long.BYTES) + CACHE_LINE);
  }

  NativeSettings settings(int degree, long ringModulus) {
    NativeSettings settings =
        gadget()
            .add("method", method.code)
            .add("prime", Moduli.primesOf("modulus", ringModulus, degree));
    return secondLane == null ? settings : settings.addAll("second_lane.", secondLane.gadget());
  }

  private NativeSettings gadget() {
    return new NativeSettings()
        .add("modulus", modulus)
        .add("raising_modulus", raising)
        .add("dropped_bits", droppedBits())
        .add("base_bits", method == Method.RNS_DIGITS ? 1 : baseBits)
        .add("digits", digits);
  }
}
