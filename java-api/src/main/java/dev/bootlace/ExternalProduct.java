package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.Moduli;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How an RLWE ciphertext modulo Q is multiplied by an RGSW one modulo PQ. From Li et al., "Faster
 * bootstrapping via modulus raising and composite NTT". PQ must be below 2^62, and a product of
 * distinct primes that are 1 mod twice the ring degree. With d digits, at most 16, a product takes
 * 2d + 2 NTTs.
 */
public final class ExternalProduct {
  private static final int MAX_DIGITS = 16;

  private enum Kind {
    GADGET,
    APPROXIMATE,
    MODULUS_RAISING,
    HYBRID
  }

  private final Kind kind;
  private final long modulus;
  private final long raisingModulus;
  private final int baseBits;
  private final int digits;

  private ExternalProduct(Kind kind, long modulus, long raisingModulus, int baseBits, int digits) {
    this.kind = kind;
    this.modulus = modulus;
    this.raisingModulus = raisingModulus;
    this.baseBits = baseBits;
    this.digits = digits;
  }

  /** Exact digits in base 2^baseBits, with P = 1. The paper's Algorithm 1. */
  public static ExternalProduct gadget(long modulus, int baseBits) {
    return new ExternalProduct(Kind.GADGET, modulus, 1, baseBits, exactDigits(modulus, baseBits));
  }

  /**
   * The hybrid product on one modulus: only the top digits are kept, and the rounded-off bits play
   * the part of P. The fastest for a given noise.
   */
  public static ExternalProduct approximate(long modulus, int baseBits, int digits) {
    int bits = bitsOf(modulus);
    Checks.requireRange("base_bits", baseBits, 1, bits);
    Checks.requireRange(
        "digits", digits, 1, Math.min(MAX_DIGITS, (bits + baseBits - 1) / baseBits));
    return new ExternalProduct(Kind.APPROXIMATE, modulus, 1, baseBits, digits);
  }

  /** No digits: the product is divided by P. The paper's Algorithm 3. */
  public static ExternalProduct modulusRaising(long modulus, long raisingModulus) {
    requireRaised(modulus, raisingModulus);
    return new ExternalProduct(Kind.MODULUS_RAISING, modulus, raisingModulus, bitsOf(modulus), 1);
  }

  /** Exact digits in base 2^baseBits, and then division by P. The paper's Algorithm 4. */
  public static ExternalProduct hybrid(long modulus, long raisingModulus, int baseBits) {
    requireRaised(modulus, raisingModulus);
    return new ExternalProduct(
        Kind.HYBRID, modulus, raisingModulus, baseBits, exactDigits(modulus, baseBits));
  }

  /** Returns Q. */
  public long modulus() {
    return modulus;
  }

  /** Returns P, which is 1 where the modulus is not raised. */
  public long raisingModulus() {
    return raisingModulus;
  }

  public int baseBits() {
    return baseBits;
  }

  public int digits() {
    return digits;
  }

  static ExternalProduct fromJson(JsonObject json) {
    Kind kind = json.takeEnum("kind", Kind.class);
    long modulus = json.takeLong("modulus");
    ExternalProduct product =
        switch (kind) {
          case GADGET -> gadget(modulus, json.takeInt("base_bits"));
          case APPROXIMATE ->
              approximate(modulus, json.takeInt("base_bits"), json.takeInt("digits"));
          case MODULUS_RAISING -> modulusRaising(modulus, json.takeLong("raising_modulus"));
          case HYBRID ->
              hybrid(modulus, json.takeLong("raising_modulus"), json.takeInt("base_bits"));
        };
    json.finish();
    return product;
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("kind", JsonObject.spell(kind));
    fields.put("modulus", modulus);
    if (raisingModulus != 1) {
      fields.put("raising_modulus", raisingModulus);
    }
    if (kind != Kind.MODULUS_RAISING) {
      fields.put("base_bits", baseBits);
    }
    if (kind == Kind.APPROXIMATE) {
      fields.put("digits", digits);
    }
    return fields;
  }

  private static int bitsOf(long modulus) {
    Checks.require(modulus > 2 && modulus < Moduli.LIMIT, "modulus", modulus, "from 3 to 2^62 - 1");
    return Moduli.bits(modulus);
  }

  private static int exactDigits(long modulus, int baseBits) {
    int bits = bitsOf(modulus);
    Checks.requireRange("base_bits", baseBits, (bits + MAX_DIGITS - 1) / MAX_DIGITS, bits);
    return (bits + baseBits - 1) / baseBits;
  }

  private static void requireRaised(long modulus, long raisingModulus) {
    Checks.require(
        bitsOf(modulus) > 0 && raisingModulus > 1 && raisingModulus <= (Moduli.LIMIT - 1) / modulus,
        "raising_modulus",
        raisingModulus,
        "above 1, with its product with the modulus below 2^62");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ExternalProduct that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return "ExternalProduct" + fields();
  }
}
