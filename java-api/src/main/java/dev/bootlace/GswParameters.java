package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.GswEntry;
import dev.bootlace.internal.params.GswModel;
import dev.bootlace.internal.params.KeySwitchShape;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of the GSW engine, in which a batch of values shares one inverse NTT in the exponent.
 * From Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited". It is for research:
 * the BFV engine is far faster. docs/parameters.md describes each field; errors name them as JSON
 * does.
 */
public final class GswParameters extends Parameters {
  static final String ENGINE = "gsw";

  private final GswModel model;
  private final EngineProfile profile;

  private GswParameters(String name, GswModel model, boolean insecureAllowed) {
    super(name, insecureAllowed);
    model.check();
    this.model = model;
    profile = model.profile();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts from this set. */
  public Builder toBuilder() {
    Builder builder =
        builder()
            .name(name())
            .tableBits(model.tableBits())
            .inputWeight(model.inputWeight())
            .lweDimension(model.dimension())
            .circulantDegree(model.degree())
            .ringDegree(model.terms())
            .primes(model.primes())
            .automorphismBaseBits(model.automorphismBaseBits())
            .errorStddev(model.errorStddev());
    if (model.depth() > 0) {
      builder.inverseNtt(model.depth(), model.radix()).shrinking(model.shrinks());
    }
    builder.entry = model.entry();
    builder.exit = model.exit();
    return builder;
  }

  @Override
  public GswParameters allowInsecure() {
    return new GswParameters(name(), model, true);
  }

  @Override
  public String engine() {
    return ENGINE;
  }

  @Override
  public int tableBits() {
    return model.tableBits();
  }

  /** Returns p. */
  public int circulantDegree() {
    return model.degree();
  }

  /** Returns how many primes a fresh circulant ciphertext has. */
  public int primes() {
    return model.primes();
  }

  GswModel model() {
    return model;
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table_bits", model.tableBits());
    fields.put("input_weight", model.inputWeight());
    fields.put("lwe_dimension", model.dimension());
    fields.put("circulant_degree", model.degree());
    fields.put("ring_degree", model.terms());
    fields.put("primes", model.primes());
    fields.put("automorphism_base_bits", model.automorphismBaseBits());
    fields.put("error_stddev", model.errorStddev());
    if (model.entry() instanceof GswEntry.Switch single) {
      fields.put("entry_switch", single.shape().fields());
    } else if (model.entry() instanceof GswEntry.Packing packing) {
      fields.put("depth", model.depth());
      fields.put("radix", model.radix());
      fields.put("shrinking", model.shrinks());
      Map<String, Object> own = new LinkedHashMap<>();
      own.put("product", ExternalProduct.withDigitsOf(packing.product()).fields());
      if (packing.ringSwitch() != null) {
        own.put("degree", packing.degree());
        own.put("ring_switch", ExternalProduct.withDigitsOf(packing.ringSwitch()).fields());
      }
      fields.put("packing", own);
    }
    fields.put("key_switch", model.exit().fields());
    return fields;
  }

  static GswParameters fromJson(String name, JsonObject json) {
    Builder builder =
        builder()
            .name(name)
            .tableBits(json.takeInt("table_bits"))
            .inputWeight(json.takeInt("input_weight"))
            .lweDimension(json.takeInt("lwe_dimension"))
            .circulantDegree(json.takeInt("circulant_degree"))
            .ringDegree(json.takeInt("ring_degree"))
            .primes(json.takeInt("primes"))
            .automorphismBaseBits(json.takeInt("automorphism_base_bits"))
            .errorStddev(json.takeDouble("error_stddev"));
    builder.exit = KeySwitchShape.fromJson(json.takeObject("key_switch"));
    if (json.has("entry_switch")) {
      builder.entry = new GswEntry.Switch(KeySwitchShape.fromJson(json.takeObject("entry_switch")));
      return builder.build();
    }
    builder
        .inverseNtt(json.takeInt("depth"), json.takeInt("radix"))
        .shrinking(json.takeBoolean("shrinking"));
    JsonObject packing = json.takeObject("packing");
    ExternalProduct product = ExternalProduct.fromJson(packing.takeObject("product"));
    if (packing.has("ring_switch")) {
      builder.packing(
          packing.takeInt("degree"),
          product,
          ExternalProduct.fromJson(packing.takeObject("ring_switch")));
    } else {
      builder.packing(product);
    }
    packing.finish();
    return builder.build();
  }

  /**
   * Collects a set. It starts with the paper's sizes: p = 12289, N = 1024, three primes, and two
   * layers in radix 64. The packing and the key switch have no default.
   */
  public static final class Builder {
    private String name = CUSTOM;
    private int circulantDegree = 12289;
    private int ringDegree = 1024;
    private int primes = 3;
    private int depth = 2;
    private int radix = 64;
    private boolean shrinking = true;
    private int automorphismBaseBits = 10;
    private int lweDimension = 1024;
    private int tableBits = 1;
    private int inputWeight = 3;
    private double errorStddev = 3.19;
    private @Nullable GswEntry entry;
    private KeySwitchShape exit = KeySwitchShape.UNSET;

    private Builder() {}

    public Builder name(String value) {
      name = Objects.requireNonNull(value, "name");
      return this;
    }

    /** Sets p, the prime degree of the accumulators' ring, and the modulus of their exponents. */
    public Builder circulantDegree(int value) {
      circulantDegree = value;
      return this;
    }

    /** Sets N: the values in a batch, and the length of the key that is used in the exponent. */
    public Builder ringDegree(int value) {
      ringDegree = value;
      return this;
    }

    /** Sets how many primes of 48 bits the accumulators' modulus has. */
    public Builder primes(int count) {
      primes = count;
      return this;
    }

    /** Sets the layers of the inverse NTT, and the terms of each sum in all but the deepest. */
    public Builder inverseNtt(int layers, int terms) {
      depth = layers;
      radix = terms;
      return this;
    }

    /** Sets whether each layer but the last drops a prime; true by default. */
    public Builder shrinking(boolean value) {
      shrinking = value;
      return this;
    }

    /**
     * Trades time for memory: an automorphism takes a key switch for each digit of so many bits.
     */
    public Builder automorphismBaseBits(int value) {
      automorphismBaseBits = value;
      return this;
    }

    /** Sets the length of the ternary key that ciphertexts rest under. */
    public Builder lweDimension(int value) {
      lweDimension = value;
      return this;
    }

    /** Sets the width of digits and tables; 1 by default. */
    public Builder tableBits(int value) {
      tableBits = value;
      return this;
    }

    /** See {@link RgswParameters.Builder#inputWeight}. */
    public Builder inputWeight(int value) {
      inputWeight = value;
      return this;
    }

    /** Sets the deviation of every error; 3.19 by default, and insecure below that. */
    public Builder errorStddev(double value) {
      errorStddev = value;
      return this;
    }

    /** Packs a batch straight into a ring of degree N, as the paper does. */
    public Builder packing(ExternalProduct product) {
      entry = new GswEntry.Packing(0, product.shape(), null);
      return this;
    }

    /**
     * Packs in a larger ring, whose modulus can be larger and noise less, and then switches rings.
     */
    public Builder packing(int degree, ExternalProduct product, ExternalProduct ringSwitch) {
      entry = new GswEntry.Packing(degree, product.shape(), ringSwitch.shape());
      return this;
    }

    /**
     * Bootstraps each value on its own, after this key switch in place of packing: the baseline of
     * the paper's section 5.1. N may then be any length, and the inverse NTT's fields do not count.
     */
    public Builder notAmortized(int modulusBits, int baseBits, int digits) {
      entry = new GswEntry.Switch(new KeySwitchShape(modulusBits, baseBits, digits));
      return this;
    }

    /** Sets the last key switch, whose modulus is also that of fresh ciphertexts. */
    public Builder keySwitch(int modulusBits, int baseBits, int digits) {
      exit = new KeySwitchShape(modulusBits, baseBits, digits);
      return this;
    }

    /**
     * Returns the set, which may be insecure: key generation checks that.
     *
     * @throws IllegalArgumentException naming a field, its value and the rule that it breaks
     */
    public GswParameters build() {
      GswEntry chosen = entry;
      if (chosen == null) {
        throw new IllegalArgumentException("packing is not set");
      }
      if (chosen instanceof GswEntry.Packing direct && direct.ringSwitch() == null) {
        chosen = new GswEntry.Packing(ringDegree, direct.product(), null);
      }
      boolean amortized = chosen instanceof GswEntry.Packing;
      Checks.require(!amortized || depth >= 1, "depth", depth, "at least 1");
      GswModel model =
          new GswModel(
              tableBits,
              inputWeight,
              lweDimension,
              circulantDegree,
              ringDegree,
              primes,
              amortized ? depth : 0,
              amortized ? radix : 1,
              amortized && shrinking,
              automorphismBaseBits,
              errorStddev,
              chosen,
              exit);
      return new GswParameters(name, model, false);
    }
  }
}
