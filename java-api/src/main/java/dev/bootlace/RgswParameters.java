package dev.bootlace;

import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.KeySwitchShape;
import dev.bootlace.internal.params.RgswModel;
import dev.bootlace.internal.params.SwitchingShape;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of the RGSW engine, which bootstraps one value at a time by blind rotation.
 * docs/parameters.md describes each field; errors name them as JSON does.
 */
public final class RgswParameters extends Parameters {
  static final String ENGINE = "rgsw";

  private final ExternalProduct externalProduct;
  private final BlindRotation blindRotation;
  private final RgswModel model;
  private final EngineProfile profile;

  private RgswParameters(Builder builder, boolean insecureAllowed) {
    super(builder.name, insecureAllowed);
    if (builder.externalProduct == null) {
      throw new IllegalArgumentException("external_product is not set");
    }
    externalProduct = builder.externalProduct;
    blindRotation = builder.blindRotation;
    SwitchingShape shape =
        new SwitchingShape(
            builder.ringDegree,
            builder.lweDimension,
            builder.lweKey,
            builder.errorStddev,
            builder.keySwitch);
    shape.check(builder.tableBits, builder.inputWeight);
    externalProduct.shape().requireTransforms("external_product", shape.degree());
    blindRotation.shape().check(shape, externalProduct.shape());
    model =
        new RgswModel(
            builder.tableBits,
            builder.inputWeight,
            shape,
            builder.ringKey,
            externalProduct.shape(),
            blindRotation.shape());
    profile = model.profile();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts from this set. */
  public Builder toBuilder() {
    return builder()
        .name(name())
        .tableBits(tableBits())
        .inputWeight(inputWeight())
        .switching(model.switching())
        .ringKey(ringKey())
        .externalProduct(externalProduct)
        .blindRotation(blindRotation);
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
    return model.tableBits();
  }

  public int inputWeight() {
    return model.inputWeight();
  }

  public int lweDimension() {
    return model.switching().lweDimension();
  }

  public KeyDistribution lweKey() {
    return model.switching().lweKey();
  }

  public int ringDegree() {
    return model.switching().degree();
  }

  public KeyDistribution ringKey() {
    return model.ringKey();
  }

  public double errorStddev() {
    return model.switching().errorStddev();
  }

  public ExternalProduct externalProduct() {
    return externalProduct;
  }

  public BlindRotation blindRotation() {
    return blindRotation;
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table_bits", tableBits());
    fields.put("input_weight", inputWeight());
    fields.put("lwe_dimension", lweDimension());
    fields.put("lwe_key", JsonObject.spell(lweKey()));
    fields.put("ring_degree", ringDegree());
    fields.put("ring_key", JsonObject.spell(ringKey()));
    fields.put("error_stddev", errorStddev());
    if (!blindRotation.equals(BlindRotation.ginx())) {
      fields.put("blind_rotation", blindRotation.fields());
    }
    fields.put("external_product", externalProduct.fields());
    fields.put("key_switch", model.switching().keySwitch().fields());
    return fields;
  }

  static RgswParameters fromJson(String name, JsonObject json) {
    return builder()
        .name(name)
        .tableBits(json.takeInt("table_bits"))
        .inputWeight(json.takeInt("input_weight"))
        .switching(SwitchingShape.fromJson(json, json.takeEnum("lwe_key", KeyDistribution.class)))
        .ringKey(json.takeEnum("ring_key", KeyDistribution.class))
        .externalProduct(ExternalProduct.fromJson(json.takeObject("external_product")))
        .blindRotation(
            json.has("blind_rotation")
                ? BlindRotation.fromJson(json.takeObject("blind_rotation"))
                : BlindRotation.ginx())
        .build();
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
    private BlindRotation blindRotation = BlindRotation.ginx();
    private KeySwitchShape keySwitch = KeySwitchShape.UNSET;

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

    /**
     * Sets the small key's distribution; binary by default. Under GINX, ternary doubles the
     * rotation key, and Gaussian is refused.
     */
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

    /** Sets the blind rotation; GINX by default. */
    public Builder blindRotation(BlindRotation value) {
      blindRotation = Objects.requireNonNull(value, "blindRotation");
      return this;
    }

    /** Sets the key switch: modulo 2^modulusBits, on the top digits in base 2^baseBits. */
    public Builder keySwitch(int modulusBits, int baseBits, int digits) {
      keySwitch = new KeySwitchShape(modulusBits, baseBits, digits);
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

    Builder switching(SwitchingShape shape) {
      keySwitch = shape.keySwitch();
      return lweKey(shape.lweKey())
          .lweDimension(shape.lweDimension())
          .ringDegree(shape.degree())
          .errorStddev(shape.errorStddev());
    }
  }
}
