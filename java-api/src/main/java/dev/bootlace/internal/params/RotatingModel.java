package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.TORUS_BITS;
import static dev.bootlace.internal.params.Variances.square;
import static dev.bootlace.internal.params.Variances.unit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * Noise, security, sizes and cost of an engine that bootstraps by blind rotation. Variances are
 * expected values, not bounds. docs/security.md lists the terms.
 */
public sealed interface RotatingModel permits RgswModel, NtruModel {
  int tableBits();

  int inputWeight();

  SwitchingShape switching();

  /** Returns the mean square of the coefficients of the key that ciphertexts rest under. */
  double ringKeySquare();

  int freshModulusBits();

  /** Returns the variance of a blind rotation's output, as a fraction of the modulus. */
  double rotationVariance();

  double switchingVariance();

  /** Returns the bits of the weakest instance under the ring key. */
  int ringSecurityBits();

  long rotationKeyBytes();

  long rotationKeyMemory();

  /** Returns the work of one blind rotation, in the unit of {@link Costs}. */
  double rotationCost();

  NativeSettings settings();

  default double cost() {
    return rotationCost() + Costs.keySwitch(switching());
  }

  default long keyMemory() {
    return rotationKeyMemory() + switching().keyMemory();
  }

  default NoiseBudget noise() {
    double keyNorm = switching().degree() * ringKeySquare();
    // An output is also rounded from Q to the torus.
    double rounding = (1 + keyNorm) / 12 * square(unit(TORUS_BITS));
    double fresh = square(switching().errorStddev() * unit(freshModulusBits()));
    return new NoiseBudget(
        fresh,
        Variances.ofPublicEncryption(fresh, switching().degree(), keyNorm),
        rotationVariance() + rounding,
        switchingVariance(),
        inputWeight(),
        unit(tableBits() + 2),
        Double.NEGATIVE_INFINITY);
  }

  default EngineProfile profile() {
    SwitchingShape shape = switching();
    Checks.require(
        keyMemory() <= SwitchingShape.MAX_KEY_MEMORY,
        "the server key's memory",
        keyMemory() + " bytes",
        "at most 8 GiB; use fewer digits or smaller dimensions");
    return new EngineProfile(
        settings(),
        shape.degree(),
        shape.degree() * ringKeySquare(),
        freshModulusBits(),
        shape.errorStddev(),
        Encoding.QUARTERS,
        Encoding.padded(tableBits()),
        noise(),
        Math.min(ringSecurityBits(), shape.securityBits()),
        Batching.ONE_BY_ONE,
        shape.degree() + (long) shape.lweDimension(),
        shape.keyBytes() + rotationKeyBytes(),
        keyMemory());
  }
}
