package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.Moduli;
import dev.bootlace.internal.params.RgswModel;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of the RGSW engine, which bootstraps one value at a time by GINX blind rotation.
 * docs/parameters.md describes each field; errors name them as JSON does.
 */
public final class RgswParameters extends Parameters {
  static final String ENGINE = "rgsw";
  private static final long MAX_KEY_MEMORY = 8L << 30;

  private final int tableBits;
  private final int inputWeight;
  private final int lweDimension;
  private final KeyDistribution lweKey;
  private final int ringDegree;
  private final KeyDistribution ringKey;
  private final double errorStddev;
  private final ExternalProduct externalProduct;
  private final int keySwitchModulusBits;
  private final int keySwitchBaseBits;
  private final int keySwitchDigits;
  private final EngineProfile profile;

  private RgswParameters(Builder builder, boolean insecureAllowed) {
    super(builder.name, insecureAllowed);
    tableBits = builder.tableBits;
    inputWeight = builder.inputWeight;
    lweDimension = builder.lweDimension;
    lweKey = builder.lweKey;
    ringDegree = builder.ringDegree;
    ringKey = builder.ringKey;
    errorStddev = builder.errorStddev;
    if (builder.externalProduct == null) {
      throw new IllegalArgumentException("external_product is not set");
    }
    externalProduct = builder.externalProduct;
    keySwitchModulusBits = builder.keySwitchModulusBits;
    keySwitchBaseBits = builder.keySwitchBaseBits;
    keySwitchDigits = builder.keySwitchDigits;
    validate();
    profile = new RgswModel(this).profile();
    Checks.require(
        profile.serverKeyMemory() <= MAX_KEY_MEMORY,
        "the server key's memory",
        profile.serverKeyMemory() + " bytes",
        "at most 8 GiB; use fewer digits or smaller dimensions");
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts from this set. */
  public Builder toBuilder() {
    return builder()
        .name(name())
        .tableBits(tableBits)
        .inputWeight(inputWeight)
        .lweDimension(lweDimension)
        .lweKey(lweKey)
        .ringDegree(ringDegree)
        .ringKey(ringKey)
        .errorStddev(errorStddev)
        .externalProduct(externalProduct)
        .keySwitch(keySwitchModulusBits, keySwitchBaseBits, keySwitchDigits);
  }

  @Override
  public RgswParameters allowInsecure() {
    return new RgswParameters(toBuilder(), true);
  }

  @Override
  public String engine() {
    return ENGINE;
  }

  @Override
  public int tableBits() {
    return tableBits;
  }

  public int inputWeight() {
    return inputWeight;
  }

  public int lweDimension() {
    return lweDimension;
  }

  public KeyDistribution lweKey() {
    return lweKey;
  }

  public int ringDegree() {
    return ringDegree;
  }

  public KeyDistribution ringKey() {
    return ringKey;
  }

  public double errorStddev() {
    return errorStddev;
  }

  public ExternalProduct externalProduct() {
    return externalProduct;
  }

  public int keySwitchModulusBits() {
    return keySwitchModulusBits;
  }

  public int keySwitchBaseBits() {
    return keySwitchBaseBits;
  }

  public int keySwitchDigits() {
    return keySwitchDigits;
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> keySwitch = new LinkedHashMap<>();
    keySwitch.put("modulus_bits", keySwitchModulusBits);
    keySwitch.put("base_bits", keySwitchBaseBits);
    keySwitch.put("digits", keySwitchDigits);
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table_bits", tableBits);
    fields.put("input_weight", inputWeight);
    fields.put("lwe_dimension", lweDimension);
    fields.put("lwe_key", JsonObject.spell(lweKey));
    fields.put("ring_degree", ringDegree);
    fields.put("ring_key", JsonObject.spell(ringKey));
    fields.put("error_stddev", errorStddev);
    fields.put("external_product", externalProduct.fields());
    fields.put("key_switch", keySwitch);
    return fields;
  }

  static RgswParameters fromJson(String name, JsonObject json) {
    Builder builder =
        builder()
            .name(name)
            .tableBits(json.takeInt("table_bits"))
            .inputWeight(json.takeInt("input_weight"))
            .lweDimension(json.takeInt("lwe_dimension"))
            .lweKey(json.takeEnum("lwe_key", KeyDistribution.class))
            .ringDegree(json.takeInt("ring_degree"))
            .ringKey(json.takeEnum("ring_key", KeyDistribution.class))
            .errorStddev(json.takeDouble("error_stddev"))
            .externalProduct(ExternalProduct.fromJson(json.takeObject("external_product")));
    JsonObject keySwitch = json.takeObject("key_switch");
    builder.keySwitch(
        keySwitch.takeInt("modulus_bits"),
        keySwitch.takeInt("base_bits"),
        keySwitch.takeInt("digits"));
    keySwitch.finish();
    return builder.build();
  }

  private void validate() {
    Checks.requirePowerOfTwo("ring_degree", ringDegree, 16, 32768);
    int logDegree = Integer.numberOfTrailingZeros(ringDegree);
    Checks.requireRange("lwe_dimension", lweDimension, 1, 4096);
    Checks.require(lweKey != KeyDistribution.GAUSSIAN, "lwe_key", "gaussian", "binary or ternary");
    Checks.require(
        ringKey != KeyDistribution.GAUSSIAN, "ring_key", "gaussian", "binary or ternary");
    Checks.requireRange("table_bits", tableBits, 1, logDegree - 2);
    Checks.requireRange("input_weight", inputWeight, 3, 1 << 16);
    Checks.require(
        errorStddev >= 1 && errorStddev <= 64, "error_stddev", errorStddev, "from 1 to 64");

    long modulus = externalProduct.modulus();
    long raising = externalProduct.raisingModulus();
    Checks.require(modulus > 1024, "external_product.modulus", modulus, "above 1024");
    Moduli.primesOf("external_product.modulus", modulus, ringDegree);
    if (raising != 1) {
      for (long prime : Moduli.primesOf("external_product.raising_modulus", raising, ringDegree)) {
        Checks.require(
            modulus % prime != 0,
            "external_product.raising_modulus",
            raising,
            "coprime to the modulus");
      }
    }

    Checks.requireRange("key_switch.modulus_bits", keySwitchModulusBits, logDegree + 2, 32);
    Checks.requireRange(
        "key_switch.base_bits", keySwitchBaseBits, 1, Math.min(16, keySwitchModulusBits));
    Checks.requireRange(
        "key_switch.digits", keySwitchDigits, 1, keySwitchModulusBits / keySwitchBaseBits);
  }

  /** Collects a set. The dimensions, the external product and the key switch have no default. */
  public static final class Builder {
    private String name = CUSTOM;
    private int tableBits = 1;
    private int inputWeight = 3;
    private int lweDimension;
    private KeyDistribution lweKey = KeyDistribution.BINARY;
    private int ringDegree;
    private KeyDistribution ringKey = KeyDistribution.TERNARY;
    private double errorStddev = 3.19;
    private @Nullable ExternalProduct externalProduct;
    private int keySwitchModulusBits;
    private int keySwitchBaseBits;
    private int keySwitchDigits;

    private Builder() {}

    public Builder name(String value) {
      name = Objects.requireNonNull(value, "name");
      return this;
    }

    /** Sets the width of digits and tables; 1 by default. */
    public Builder tableBits(int value) {
      tableBits = value;
      return this;
    }

    /**
     * Sets the noisiest input allowed: a sum of bootstrapped values whose factors have squares that
     * add up to this. At least 3, the default, which a majority gate needs.
     */
    public Builder inputWeight(int value) {
      inputWeight = value;
      return this;
    }

    /** Sets n, the length of the small key and so the number of steps in a blind rotation. */
    public Builder lweDimension(int value) {
      lweDimension = value;
      return this;
    }

    /** Sets the small key's distribution; binary by default. Ternary doubles the rotation key. */
    public Builder lweKey(KeyDistribution value) {
      lweKey = Objects.requireNonNull(value, "lweKey");
      return this;
    }

    /** Sets N, the degree of the ring, under whose key ciphertexts rest. */
    public Builder ringDegree(int value) {
      ringDegree = value;
      return this;
    }

    /** Sets the ring key's distribution; ternary by default. */
    public Builder ringKey(KeyDistribution value) {
      ringKey = Objects.requireNonNull(value, "ringKey");
      return this;
    }

    /** Sets the deviation of every error; 3.19 by default, and insecure below that. */
    public Builder errorStddev(double value) {
      errorStddev = value;
      return this;
    }

    public Builder externalProduct(ExternalProduct value) {
      externalProduct = Objects.requireNonNull(value, "externalProduct");
      return this;
    }

    /** Sets the key switch: modulo 2^modulusBits, on the top digits in base 2^baseBits. */
    public Builder keySwitch(int modulusBits, int baseBits, int digits) {
      keySwitchModulusBits = modulusBits;
      keySwitchBaseBits = baseBits;
      keySwitchDigits = digits;
      return this;
    }

    /**
     * Returns the set, which may be insecure: key generation checks that.
     *
     * @throws IllegalArgumentException naming a field, its value and the rule that it breaks
     */
    public RgswParameters build() {
      return new RgswParameters(this, false);
    }
  }
}
