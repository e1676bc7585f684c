package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.meanSquare;
import static dev.bootlace.internal.params.Variances.square;
import static dev.bootlace.internal.params.Variances.unit;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What the RGSW and NTRU engines do before a blind rotation: a key switch from the ring key to a
 * small one, and a modulus switch to 2N. Li et al., sections 2.7.2 and 2.7.3.
 *
 * @param degree N
 * @param lweDimension n
 * @param lweKey the small key
 * @param errorStddev of every Gaussian error
 * @param modulusBits of the key switch
 * @param baseBits of its digits
 * @param digits taken from the top of each word
 */
public record SwitchingShape(
    int degree,
    int lweDimension,
    KeyDistribution lweKey,
    double errorStddev,
    int modulusBits,
    int baseBits,
    int digits) {
  public static final long MAX_KEY_MEMORY = 8L << 30;
  static final int SEED_BYTES = 32;
  private static final int CACHE_LINE = 64;

  /** Throws unless it is valid for such tables and inputs. */
  public void check(int tableBits, int inputWeight) {
    Checks.requirePowerOfTwo("ring_degree", degree, 16, 32768);
    int logDegree = Integer.numberOfTrailingZeros(degree);
    Checks.requireRange("lwe_dimension", lweDimension, 1, 4096);
    Checks.requireRange("table_bits", tableBits, 1, logDegree - 2);
    Checks.requireRange("input_weight", inputWeight, 3, 1 << 16);
    Checks.require(
        errorStddev >= 1 && errorStddev <= 64, "error_stddev", errorStddev, "from 1 to 64");
    Checks.requireRange("key_switch.modulus_bits", modulusBits, logDegree + 2, 32);
    Checks.requireRange("key_switch.base_bits", baseBits, 1, Math.min(16, modulusBits));
    Checks.requireRange("key_switch.digits", digits, 1, modulusBits / baseBits);
  }

  /** Reads the fields that {@link #keySwitchFields} and the set's own names give. */
  public static SwitchingShape fromJson(JsonObject json, KeyDistribution lweKey) {
    int dimension = json.takeInt("lwe_dimension");
    int degree = json.takeInt("ring_degree");
    double stddev = json.takeDouble("error_stddev");
    JsonObject keySwitch = json.takeObject("key_switch");
    SwitchingShape shape =
        new SwitchingShape(
            degree,
            dimension,
            lweKey,
            stddev,
            keySwitch.takeInt("modulus_bits"),
            keySwitch.takeInt("base_bits"),
            keySwitch.takeInt("digits"));
    keySwitch.finish();
    return shape;
  }

  public Map<String, Object> keySwitchFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("modulus_bits", modulusBits);
    fields.put("base_bits", baseBits);
    fields.put("digits", digits);
    return fields;
  }

  /** Returns what both switches add, given the mean square of the ring key's coefficients. */
  double variance(double ringKeySquare, int spacingBits) {
    double digitSquare = (square(Math.scalb(1.0, baseBits)) + 2) / 12;
    double rowErrors = digits * digitSquare * square(errorStddev * unit(modulusBits));
    double rounding = ringKeySquare * square(unit(digits * baseBits)) / 12;

    // A binary key's mean is cancelled, so its variance of 1/4 counts, not its mean square.
    double keyVariance = lweKey == KeyDistribution.BINARY ? 0.25 : meanSquare(lweKey);
    double step = 1.0 / (2 * degree);
    double grain = 2 * square(unit(modulusBits));
    double masks = lweDimension * keyVariance * (square(Math.scalb(step, spacingBits)) + grain);
    return degree * (rowErrors + rounding) + (masks + square(step) + grain) / 12;
  }

  int securityBits() {
    return Security.bits(lweDimension, lweKey, modulusBits, errorStddev);
  }

  long keyBytes() {
    return SEED_BYTES + (long) degree * digits * Integer.BYTES;
  }

  long keyMemory() {
    long rowBytes = (lweDimension + 1L) * (modulusBits <= 16 ? 2 : 4);
    return (long) degree * digits * ((rowBytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
  }

  NativeSettings settings() {
    return new NativeSettings()
        .add("ring_degree", degree)
        .add("lwe_key", code(lweKey))
        .add("lwe_dimension", lweDimension)
        .add("key_switch_modulus_bits", modulusBits)
        .add("key_switch_base_bits", baseBits)
        .add("key_switch_digits", digits)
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
