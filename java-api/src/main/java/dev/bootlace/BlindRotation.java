package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.RotationShape;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How the RGSW engine multiplies its accumulator by X^&lt;a, s&gt;. From Li et al., "Faster
 * bootstrapping via modulus raising and composite NTT". Each works with every {@link
 * ExternalProduct}, except that a packed one needs GINX.
 */
public final class BlindRotation {
  private enum Kind {
    GINX,
    AP,
    LMK
  }

  private final RotationShape shape;

  private BlindRotation(RotationShape shape) {
    this.shape = shape;
  }

  /** One product for each coefficient of a binary or ternary key. The fastest, and the default. */
  public static BlindRotation ginx() {
    return new BlindRotation(new RotationShape.Ginx());
  }

  /**
   * One product for each digit of each mask word, under any key. The paper's Algorithm 9. The key
   * holds an RGSW ciphertext for every value of every digit. Digits that cover less than 2N round
   * the masks to a smaller modulus.
   */
  public static BlindRotation ap(int baseBits, int digits) {
    Checks.requireRange("blind_rotation.base_bits", baseBits, 1, 16);
    Checks.requireRange("blind_rotation.digits", digits, 1, 16);
    return new BlindRotation(new RotationShape.Ap(baseBits, digits));
  }

  /**
   * One product for each coefficient of any key, with ring automorphisms between them. The paper's
   * section 4.4.1.
   *
   * @param window the most powers of the generator that one automorphism covers; 10 is usual
   */
  public static BlindRotation lmk(int window) {
    Checks.requireRange("blind_rotation.window", window, 1, 1 << 14);
    return new BlindRotation(new RotationShape.Lmk(window));
  }

  RotationShape shape() {
    return shape;
  }

  static BlindRotation fromJson(JsonObject json) {
    BlindRotation rotation =
        switch (json.takeEnum("kind", Kind.class)) {
          case GINX -> ginx();
          case AP -> ap(json.takeInt("base_bits"), json.takeInt("digits"));
          case LMK -> lmk(json.takeInt("window"));
        };
    json.finish();
    return rotation;
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    if (shape instanceof RotationShape.Ap ap) {
      fields.put("kind", JsonObject.spell(Kind.AP));
      fields.put("base_bits", ap.baseBits());
      fields.put("digits", ap.digits());
    } else if (shape instanceof RotationShape.Lmk lmk) {
      fields.put("kind", JsonObject.spell(Kind.LMK));
      fields.put("window", lmk.window());
    } else {
      fields.put("kind", JsonObject.spell(Kind.GINX));
    }
    return fields;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BlindRotation that && shape.equals(that.shape);
  }

  @Override
  public int hashCode() {
    return shape.hashCode();
  }

  @Override
  public String toString() {
    return "BlindRotation" + fields();
  }
}
