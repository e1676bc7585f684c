package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.TORUS_BITS;
import static dev.bootlace.internal.params.Variances.square;
import static dev.bootlace.internal.params.Variances.unit;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An LWE key switch. Li et al., section 2.7.2, with signed digits as factors.
 *
 * @param modulusBits of its key
 * @param baseBits of its digits
 * @param digits taken from the top of each word
 */
public record KeySwitchShape(int modulusBits, int baseBits, int digits) {
  public static final KeySwitchShape UNSET = new KeySwitchShape(0, 0, 0);
  static final int SEED_BYTES = 32;
  private static final int CACHE_LINE = 64;

  public static KeySwitchShape fromJson(JsonObject json) {
    KeySwitchShape shape =
        new KeySwitchShape(
            json.takeInt("modulus_bits"), json.takeInt("base_bits"), json.takeInt("digits"));
    json.finish();
    return shape;
  }

  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("modulus_bits", modulusBits);
    fields.put("base_bits", baseBits);
    fields.put("digits", digits);
    return fields;
  }

  void check(String field, int leastBits) {
    Checks.requireRange(field + ".modulus_bits", modulusBits, leastBits, TORUS_BITS);
    Checks.requireRange(field + ".base_bits", baseBits, 1, Math.min(16, modulusBits));
    Checks.requireRange(field + ".digits", digits, 1, modulusBits / baseBits);
  }

  /** Takes the length of the old key, and the mean square of its coefficients. */
  double variance(int from, double keySquare, double errorStddev) {
    double digitSquare = (square(Math.scalb(1.0, baseBits)) + 2) / 12;
    double rowErrors = digits * digitSquare * square(errorStddev * unit(modulusBits));
    return from * (rowErrors + keySquare * square(unit(digits * baseBits)) / 12);
  }

  long keyBytes(int from) {
    return SEED_BYTES + (long) from * digits * Integer.BYTES;
  }

  long keyMemory(int from, int to) {
    long rowBytes = (to + 1L) * (modulusBits <= 16 ? 2 : 4);
    return (long) from * digits * ((rowBytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
  }

  NativeSettings settings() {
    return new NativeSettings()
        .add("modulus_bits", modulusBits)
        .add("base_bits", baseBits)
        .add("digits", digits);
  }
}
