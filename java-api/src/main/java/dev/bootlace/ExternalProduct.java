package dev.bootlace;

import static dev.bootlace.internal.params.Gadgets.MAX_DIGITS;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.Moduli;
import dev.bootlace.internal.params.ProductShape;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How an RLWE ciphertext modulo Q is multiplied by an RGSW one modulo PQ, or an NTRU ciphertext by
 * an NGS one. From Li et al., "Faster bootstrapping via modulus raising and composite NTT". PQ must
 * be below 2^62, and a product of distinct primes that are 1 mod twice the ring degree. With d
 * digits, at most 16, a product takes 2d + 2 NTTs, or d + 1 on the NTRU engine.
 */
public final class ExternalProduct {
  private enum Kind {
    GADGET,
    APPROXIMATE,
    MODULUS_RAISING,
    HYBRID,
    RNS_HYBRID,
    RNS_MODULUS_RAISING,
    PACKED
  }

  private final Kind kind;
  private final ProductShape shape;
  private final List<ExternalProduct> lanes;

  private ExternalProduct(Kind kind, ProductShape shape, ExternalProduct... lanes) {
    this.kind = kind;
    this.shape = shape;
    this.lanes = List.of(lanes);
  }

  private ExternalProduct(Kind kind, long modulus, long raisingModulus, int baseBits, int digits) {
    this(kind, ProductShape.direct(modulus, raisingModulus, baseBits, digits));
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

  /** The hybrid product, with the residues modulo Q's primes as digits. The paper's Remark 4.2. */
  public static ExternalProduct rnsHybrid(long modulus, long raisingModulus) {
    requireRaised(modulus, raisingModulus);
    long[] primes = Moduli.primesOf("modulus", modulus, 1);
    ProductShape digits =
        ProductShape.direct(
            modulus, raisingModulus, bitsOf(primes[primes.length - 1]), primes.length);
    return new ExternalProduct(Kind.RNS_HYBRID, digits.by(ProductShape.Method.RNS_DIGITS));
  }

  /**
   * Modulus raising with separate NTTs modulo P and Q: twice as many, in narrower words, with the
   * same results. The paper's Algorithm 8.
   */
  public static ExternalProduct rnsModulusRaising(long modulus, long raisingModulus) {
    return new ExternalProduct(
        Kind.RNS_MODULUS_RAISING,
        modulusRaising(modulus, raisingModulus).shape.by(ProductShape.Method.RNS_LIMBS));
  }

  /**
   * One product for two values, modulo both lanes' PQ at once. The paper's Algorithm 5. The lanes
   * have as many digits each, and coprime moduli whose product is below 2^62. The accessors of the
   * result describe the first lane.
   */
  public static ExternalProduct packed(ExternalProduct first, ExternalProduct second) {
    for (ExternalProduct lane : List.of(first, second)) {
      Checks.require(
          lane.shape.method() == ProductShape.Method.DIRECT,
          "a lane",
          lane,
          "gadget, approximate, modulus_raising or hybrid");
    }
    Checks.require(
        second.digits() == first.digits(),
        "the second lane's count of digits",
        second.digits(),
        "the first's, " + first.digits());
    Checks.require(
        second.shape.keyModulus() <= (Moduli.LIMIT - 1) / first.shape.keyModulus(),
        "the second lane's PQ",
        second.shape.keyModulus(),
        "such that its product with the first's is below 2^62");
    ProductShape both =
        new ProductShape(
            ProductShape.Method.PACKED,
            first.modulus(),
            first.raisingModulus(),
            first.baseBits(),
            first.digits(),
            second.shape);
    return new ExternalProduct(Kind.PACKED, both, first, second);
  }

  /** Returns Q. */
  public long modulus() {
    return shape.modulus();
  }

  /** Returns P, which is 1 where the modulus is not raised. */
  public long raisingModulus() {
    return shape.raising();
  }

  /** Returns the bits of the largest digit's base. */
  public int baseBits() {
    return shape.baseBits();
  }

  public int digits() {
    return shape.digits();
  }

  ProductShape shape() {
    return shape;
  }

  /** Names a decomposition without raising. */
  static ExternalProduct withDigitsOf(ProductShape shape) {
    return new ExternalProduct(shape.droppedBits() == 0 ? Kind.GADGET : Kind.APPROXIMATE, shape);
  }

  static ExternalProduct fromJson(JsonObject json) {
    Kind kind = json.takeEnum("kind", Kind.class);
    long modulus = kind == Kind.PACKED ? 0 : json.takeLong("modulus");
    ExternalProduct product =
        switch (kind) {
          case GADGET -> gadget(modulus, json.takeInt("base_bits"));
          case APPROXIMATE ->
              approximate(modulus, json.takeInt("base_bits"), json.takeInt("digits"));
          case MODULUS_RAISING -> modulusRaising(modulus, json.takeLong("raising_modulus"));
          case HYBRID ->
              hybrid(modulus, json.takeLong("raising_modulus"), json.takeInt("base_bits"));
          case RNS_HYBRID -> rnsHybrid(modulus, json.takeLong("raising_modulus"));
          case RNS_MODULUS_RAISING -> rnsModulusRaising(modulus, json.takeLong("raising_modulus"));
          case PACKED ->
              packed(fromJson(json.takeObject("first")), fromJson(json.takeObject("second")));
        };
    json.finish();
    return product;
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("kind", JsonObject.spell(kind));
    if (kind == Kind.PACKED) {
      fields.put("first", lanes.get(0).fields());
      fields.put("second", lanes.get(1).fields());
      return fields;
    }
    fields.put("modulus", modulus());
    if (raisingModulus() != 1) {
      fields.put("raising_modulus", raisingModulus());
    }
    if (kind == Kind.GADGET || kind == Kind.APPROXIMATE || kind == Kind.HYBRID) {
      fields.put("base_bits", baseBits());
    }
    if (kind == Kind.APPROXIMATE) {
      fields.put("digits", digits());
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
