package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.BasePlanner;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.KeySwitchShape;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.params.NtruModel;
import dev.bootlace.internal.params.ProductShape;
import dev.bootlace.internal.params.SwitchingShape;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of the NTRU engine, which bootstraps one value at a time under a binary LWE key. From
 * Wu et al., "Bootstrapping optimization techniques for the FINAL scheme". docs/parameters.md
 * describes each field; errors name them as JSON does.
 */
public final class NtruParameters extends Parameters {
  static final String ENGINE = "ntru";
  private static final int MAX_BETA = 4;

  private final ExternalProduct firstProduct;
  private final ExternalProduct secondProduct;
  private final NtruModel model;
  private final EngineProfile profile;

  private NtruParameters(Builder builder, boolean insecureAllowed) {
    super(builder.name, insecureAllowed);
    if (builder.firstProduct == null || builder.secondProduct == null) {
      throw new IllegalArgumentException("first_product is not set");
    }
    firstProduct = builder.firstProduct;
    secondProduct = builder.secondProduct;
    model =
        builder.model(firstProduct, builder.firstSteps.orElse(builder.lweDimension), secondProduct);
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
        .inputWeight(model.inputWeight())
        .switching(model.switching())
        .beta(beta())
        .externalProducts(firstProduct, firstSteps(), secondProduct);
  }

  @Override
  public NtruParameters allowInsecure() {
    return new NtruParameters(toBuilder(), true);
  }

  @Override
  public String engine() {
    return ENGINE;
  }

  @Override
  public int tableBits() {
    return model.tableBits();
  }

  public int lweDimension() {
    return model.switching().lweDimension();
  }

  public int ringDegree() {
    return model.switching().degree();
  }

  public int beta() {
    return model.beta();
  }

  /** Returns the product in base B1. */
  public ExternalProduct firstProduct() {
    return firstProduct;
  }

  /** Returns n1. The other steps, n2, take the second product. */
  public int firstSteps() {
    return model.firstSteps();
  }

  /** Returns the product in base B2. */
  public ExternalProduct secondProduct() {
    return secondProduct;
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table_bits", tableBits());
    fields.put("input_weight", model.inputWeight());
    fields.put("lwe_dimension", lweDimension());
    fields.put("ring_degree", ringDegree());
    fields.put("beta", beta());
    fields.put("error_stddev", model.switching().errorStddev());
    fields.put("first_product", firstProduct.fields());
    fields.put("first_steps", firstSteps());
    fields.put("second_product", secondProduct.fields());
    fields.put("key_switch", model.switching().keySwitch().fields());
    return fields;
  }

  static NtruParameters fromJson(String name, JsonObject json) {
    return builder()
        .name(name)
        .tableBits(json.takeInt("table_bits"))
        .inputWeight(json.takeInt("input_weight"))
        .switching(SwitchingShape.fromJson(json, KeyDistribution.BINARY))
        .beta(json.takeInt("beta"))
        .externalProducts(
            ExternalProduct.fromJson(json.takeObject("first_product")),
            json.takeInt("first_steps"),
            ExternalProduct.fromJson(json.takeObject("second_product")))
        .build();
  }

  /**
   * Collects a set. The dimensions, the products and the key switch have no default. Fields that
   * {@link RgswParameters.Builder} has too mean the same, and have the same defaults.
   */
  public static final class Builder {
    private String name = CUSTOM;
    private int beta = 1;
    private int tableBits = 1;
    private int inputWeight = 3;
    private int lweDimension;
    private int ringDegree;
    private double errorStddev = 3.19;
    private @Nullable ExternalProduct firstProduct;
    private OptionalInt firstSteps = OptionalInt.empty();
    private @Nullable ExternalProduct secondProduct;
    private KeySwitchShape keySwitch = KeySwitchShape.UNSET;

    private Builder() {}

    public Builder name(String value) {
      name = Objects.requireNonNull(value, "name");
      return this;
    }

    /**
     * Sets the ellipsoid's factor, from 1, the default, to 4. It widens f and narrows g, which
     * lowers the noise. Above 1 the set is insecure.
     */
    public Builder beta(int value) {
      beta = value;
      return this;
    }

    public Builder tableBits(int value) {
      tableBits = value;
      return this;
    }

    public Builder inputWeight(int value) {
      inputWeight = value;
      return this;
    }

    public Builder lweDimension(int value) {
      lweDimension = value;
      return this;
    }

    public Builder ringDegree(int value) {
      ringDegree = value;
      return this;
    }

    /** Sets the deviation of the errors in fresh ciphertexts and in the key switch. */
    public Builder errorStddev(double value) {
      errorStddev = value;
      return this;
    }

    /**
     * Sets one product for all steps: gadget, approximate, modulus raising or hybrid. Without
     * raising, the modulus may be a prime that has no NTT; products are then lifted to a larger
     * one.
     */
    public Builder externalProduct(ExternalProduct value) {
      externalProducts(value, 0, value);
      firstSteps = OptionalInt.empty();
      return this;
    }

    /** Sets two products with the same moduli, and how many steps take the first. */
    public Builder externalProducts(ExternalProduct first, int steps, ExternalProduct second) {
      firstProduct = Objects.requireNonNull(first, "first");
      firstSteps = OptionalInt.of(steps);
      secondProduct = Objects.requireNonNull(second, "second");
      return this;
    }

    /**
     * Sets the two bases and their steps to those with the fewest ring products within a failure
     * bound. The paper's section 5.3. Call it after the other fields are set.
     *
     * @throws IllegalArgumentException if no bases meet the bound
     */
    public Builder planBases(long modulus, double log2Failure) {
      NoiseBudget.requireLog2Failure(log2Failure);
      ExternalProduct any = ExternalProduct.approximate(modulus, 1, 1);
      NtruModel start = model(any, 0, any);
      double allowed = NoiseBudget.varianceFor(start.noise().margin(), log2Failure);
      Optional<NtruModel> planned = new BasePlanner(start).plan(start, allowed);
      Checks.require(
          planned.isPresent(),
          "log2_failure",
          log2Failure,
          "within reach of some base; raise it or the modulus, or use a finer key switch");
      return products(planned.orElseThrow());
    }

    public Builder keySwitch(int modulusBits, int baseBits, int digits) {
      keySwitch = new KeySwitchShape(modulusBits, baseBits, digits);
      return this;
    }

    /**
     * Returns the set, which may be insecure: key generation checks that.
     *
     * @throws IllegalArgumentException naming a field, its value and the rule that it breaks
     */
    public NtruParameters build() {
      return new NtruParameters(this, false);
    }

    Builder switching(SwitchingShape shape) {
      keySwitch = shape.keySwitch();
      return ringDegree(shape.degree())
          .lweDimension(shape.lweDimension())
          .errorStddev(shape.errorStddev());
    }

    Builder products(NtruModel planned) {
      return externalProducts(
          ExternalProduct.withDigitsOf(planned.first()),
          planned.firstSteps(),
          ExternalProduct.withDigitsOf(planned.second()));
    }

    private NtruModel model(ExternalProduct first, int steps, ExternalProduct second) {
      SwitchingShape shape =
          new SwitchingShape(
              ringDegree, lweDimension, KeyDistribution.BINARY, errorStddev, keySwitch);
      shape.check(tableBits, inputWeight);
      Checks.requireRange("beta", beta, 1, MAX_BETA);
      Checks.requireRange("first_steps", steps, 0, lweDimension);
      for (ExternalProduct product : List.of(first, second)) {
        Checks.require(
            product.shape().method() == ProductShape.Method.DIRECT,
            "a product",
            product,
            "gadget, approximate, modulus_raising or hybrid: the others are for the RGSW engine");
      }
      Checks.require(
          first.modulus() == second.modulus() && first.raisingModulus() == second.raisingModulus(),
          "second_product",
          second,
          "on the moduli of first_product");
      NtruModel model =
          new NtruModel(tableBits, inputWeight, shape, beta, first.shape(), steps, second.shape());
      model.checkModuli();
      return model;
    }
  }
}
