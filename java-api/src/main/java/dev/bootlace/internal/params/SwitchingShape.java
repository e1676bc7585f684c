package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.meanSquare;
import static dev.bootlace.internal.params.Variances.square;
import static dev.bootlace.internal.params.Variances.unit;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.text.JsonObject;

/**
 * What the RGSW and NTRU engines do before a blind rotation: a key switch from the ring key to a
 * small one, and a modulus switch to 2N. Li et al., sections 2.7.2 and 2.7.3.
 *
 * @param degree N
 * @param lweDimension n
 * @param lweKey the small key
 * @param errorStddev of every Gaussian error
 * @param keySwitch to the small key
 */
public record SwitchingShape(
    int degree,
    int lweDimension,
    KeyDistribution lweKey,
    double errorStddev,
    KeySwitchShape keySwitch) {
  public static final long MAX_KEY_MEMORY = 8L << 30;

  /** Throws unless it is valid for such tables and inputs. */
  public void check(int tableBits, int inputWeight) {
    Checks.requirePowerOfTwo("ring_degree", degree, 16, 32768);
    int logDegree = Integer.numberOfTrailingZeros(degree);
    Checks.requireRange("lwe_dimension", lweDimension, 1, 4096);
    Checks.requireRange("table_bits", tableBits, 1, logDegree - 2);
    Checks.requireRange("input_weight", inputWeight, 3, 1 << 16);
    Checks.require(
        errorStddev >= 1 && errorStddev <= 64, "error_stddev", errorStddev, "from 1 to 64");
    keySwitch.check("key_switch", logDegree + 2);
  }

  public static SwitchingShape fromJson(JsonObject json, KeyDistribution lweKey) {
    int dimension = json.takeInt("lwe_dimension");
    return new SwitchingShape(
        json.takeInt("ring_degree"),
        dimension,
        lweKey,
        json.takeDouble("error_stddev"),
        KeySwitchShape.fromJson(json.takeObject("key_switch")));
  }

  /** Returns what both switches add, given the mean square of the ring key's coefficients. */
  double variance(double ringKeySquare, int spacingBits) {
    // A binary key's mean is cancelled, so its variance of 1/4 counts, not its mean square.
    double keyVariance = lweKey == KeyDistribution.BINARY ? 0.25 : meanSquare(lweKey);
    double step = 1.0 / (2 * degree);
    double grain = 2 * square(unit(keySwitch.modulusBits()));
    double masks = lweDimension * keyVariance * (square(Math.scalb(step, spacingBits)) + grain);
    return keySwitch.variance(degree, ringKeySquare, errorStddev)
        + (masks + square(step) + grain) / 12;
  }

  int securityBits() {
    return Security.bits(lweDimension, lweKey, keySwitch.modulusBits(), errorStddev);
  }

  long keyBytes() {
    return keySwitch.keyBytes(degree);
  }

  long keyMemory() {
    return keySwitch.keyMemory(degree, lweDimension);
  }

  NativeSettings settings() {
    return new NativeSettings()
        .add("ring_degree", degree)
        .add("lwe_key", code(lweKey))
        .add("lwe_dimension", lweDimension)
        .addAll("key_switch_", keySwitch.settings())
        .add("error_stddev", Double.doubleToLongBits(errorStddev));
  }

  /** Returns the number of the native KeyDistribution. */
  static int code(KeyDistribution key) {
    return switch (key) {
      case BINARY -> 0;
      case TERNARY -> 1;
      case GAUSSIAN -> 2;
    };
  }
}
