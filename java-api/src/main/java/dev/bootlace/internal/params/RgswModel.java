package dev.bootlace.internal.params;

import dev.bootlace.ExternalProduct;
import dev.bootlace.KeyDistribution;
import dev.bootlace.RgswParameters;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * Noise, security and sizes of the RGSW engine. The noise follows Li et al., "Faster bootstrapping
 * via modulus raising and composite NTT", sections 2.7, 4.1.2 and 4.2, with expected values in
 * place of their bounds. docs/security.md lists the terms.
 */
public final class RgswModel {
  private static final int TORUS_BITS = 32;
  private static final int SEED_BYTES = 32;
  private static final int CACHE_LINE = 64;

  private final RgswParameters set;
  private final ExternalProduct product;
  private final int degree;
  private final double errorVariance;

  public RgswModel(RgswParameters set) {
    this.set = set;
    product = set.externalProduct();
    degree = set.ringDegree();
    errorVariance = square(set.errorStddev());
  }

  public EngineProfile profile() {
    long keyModulus = product.modulus() * product.raisingModulus();
    // No larger than the key's modulus, so fresh samples are at least as hard as the key.
    int freshBits = Math.min(TORUS_BITS, Moduli.bits(keyModulus) - 1);
    NoiseBudget noise =
        new NoiseBudget(
            errorVariance * square(unit(freshBits)),
            blindRotationVariance(),
            keySwitchVariance() + modulusSwitchVariance(),
            set.inputWeight(),
            unit(set.tableBits() + 2),
            Double.NEGATIVE_INFINITY);
    int security =
        Math.min(
            Security.bits(
                degree, set.ringKey(), NoiseBudget.log2((double) keyModulus), set.errorStddev()),
            Security.bits(
                set.lweDimension(), set.lweKey(), set.keySwitchModulusBits(), set.errorStddev()));

    long rotationRows = 2L * product.digits() * signs() * set.lweDimension();
    long switchRows = (long) degree * set.keySwitchDigits();
    int residueBytes = Moduli.bytes(keyModulus);
    int wordBytes = Moduli.bits(keyModulus) <= 27 && degree >= 128 && degree <= 4096 ? 4 : 8;
    long switchRowBytes = (set.lweDimension() + 1L) * (set.keySwitchModulusBits() <= 16 ? 2 : 4);
    return new EngineProfile(
        settings(),
        degree,
        degree * meanSquare(set.ringKey()),
        freshBits,
        set.errorStddev(),
        Encoding.QUARTERS,
        Encoding.padded(set.tableBits()),
        noise,
        security,
        Batching.ONE_BY_ONE,
        degree + (long) set.lweDimension(),
        2L * SEED_BYTES + switchRows * Integer.BYTES + rotationRows * degree * residueBytes,
        rotationRows * 2 * ((long) degree * wordBytes + CACHE_LINE)
            + switchRows * ((switchRowBytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE));
  }

  public NativeSettings settings() {
    return new NativeSettings()
        .add("ring_degree", degree)
        .add(
            "prime",
            Moduli.primesOf("modulus", product.modulus() * product.raisingModulus(), degree))
        .add("modulus", product.modulus())
        .add("raising_modulus", product.raisingModulus())
        .add("dropped_bits", droppedBits())
        .add("base_bits", product.baseBits())
        .add("digits", product.digits())
        .add("ring_key_ternary", set.ringKey() == KeyDistribution.TERNARY ? 1 : 0)
        .add("lwe_key_ternary", set.lweKey() == KeyDistribution.TERNARY ? 1 : 0)
        .add("lwe_dimension", set.lweDimension())
        .add("key_switch_modulus_bits", set.keySwitchModulusBits())
        .add("key_switch_base_bits", set.keySwitchBaseBits())
        .add("key_switch_digits", set.keySwitchDigits())
        .add("error_stddev", Double.doubleToLongBits(set.errorStddev()));
  }

  /** Includes the rounding of the result from Q to the torus. */
  private double blindRotationVariance() {
    double base = Math.scalb(1.0, product.baseBits());
    double dropped = Math.scalb(1.0, droppedBits());
    double topRange =
        Math.scalb(product.modulus() / dropped, -(product.digits() - 1) * product.baseBits());
    double digitSquares = ((product.digits() - 1) * (square(base) + 2) + square(topRange) + 1) / 12;
    double keyErrors =
        signs()
            * 2.0
            * degree
            * digitSquares
            * errorVariance
            / square((double) product.raisingModulus());

    // What a rounding error in each coefficient of mask and body comes to in the phase.
    double spread = 1 + degree * meanSquare(set.ringKey());
    double division = product.raisingModulus() == 1 ? 0 : spread / 12;
    // Dropped bits count only where the key coefficient is not zero. As halves round up, their mean
    // is 1/2, which a binary ring key adds up coherently.
    double coherent = set.ringKey() == KeyDistribution.BINARY ? square(degree) / 12 : 0;
    double droppedErrors =
        droppedBits() == 0 ? 0 : spread * (square(dropped) + 2) / 12 + coherent / 4;

    double step = keyErrors + division + meanSquare(set.lweKey()) * droppedErrors;
    return set.lweDimension() * step / square((double) product.modulus())
        + spread / 12 * square(unit(TORUS_BITS));
  }

  private double keySwitchVariance() {
    double digitSquare = (square(Math.scalb(1.0, set.keySwitchBaseBits())) + 2) / 12;
    double rowErrors =
        set.keySwitchDigits()
            * digitSquare
            * errorVariance
            * square(unit(set.keySwitchModulusBits()));
    double rounding =
        meanSquare(set.ringKey())
            * square(unit(set.keySwitchDigits() * set.keySwitchBaseBits()))
            / 12;
    return degree * (rowErrors + rounding);
  }

  /** A binary key's mean is cancelled, so its variance of 1/4 counts, not its mean square. */
  private double modulusSwitchVariance() {
    double keyVariance = set.lweKey() == KeyDistribution.BINARY ? 0.25 : meanSquare(set.lweKey());
    double step = 1.0 / (2 * degree);
    double rounding = (square(step) + 2 * square(unit(set.keySwitchModulusBits()))) / 12;
    return (set.lweDimension() * keyVariance + 1) * rounding;
  }

  private int droppedBits() {
    return Math.max(0, Moduli.bits(product.modulus()) - product.digits() * product.baseBits());
  }

  /** RGSW ciphertexts for each coefficient of the LWE key. */
  private int signs() {
    return set.lweKey() == KeyDistribution.TERNARY ? 2 : 1;
  }

  private static double meanSquare(KeyDistribution key) {
    return key == KeyDistribution.TERNARY ? 2.0 / 3 : 0.5;
  }

  private static double unit(int bits) {
    return Math.scalb(1.0, -bits);
  }

  private static double square(double x) {
    return x * x;
  }
}
