package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.BfvChain;
import dev.bootlace.internal.params.BfvModel;
import dev.bootlace.internal.params.BfvRules;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.ChainPlanner;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.text.JsonObject;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parameters of the BFV engine, which bootstraps as many values at once as its ring has slots.
 * docs/parameters.md describes each field; errors name them as JSON does.
 */
public final class BfvParameters extends Parameters {
  static final String ENGINE = "bfv";

  /** A planned chain adds next to nothing to a failure bound of 2^-128. */
  private static final double PLANNED_LOG2_OVERFLOW = -135;

  private final BfvShape shape;
  private final BfvChain chain;
  private final EngineProfile profile;

  private BfvParameters(String name, BfvShape shape, BfvChain chain, boolean insecureAllowed) {
    super(name, insecureAllowed);
    this.shape = shape;
    this.chain = chain;
    profile = new BfvModel(shape, chain).profile();
    BfvRules.checkMemory(profile);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder that starts from this set, with its primes. */
  public Builder toBuilder() {
    Builder builder =
        builder()
            .name(name())
            .tableBits(shape.tableBits())
            .inputWeight(shape.inputWeight())
            .bitModulus(shape.bitModulus())
            .lweDimension(shape.lweDimension())
            .lweKey(shape.lweKey())
            .lweKeyWeight(shape.lweKeyWeight())
            .ringDegree(shape.ringDegree())
            .plaintextModulus(shape.plaintextModulus())
            .errorStddev(shape.errorStddev())
            .polynomial(shape.babyBits(), shape.giantBits())
            .decodingStages(chain.decodingStages())
            .digitPrimes(chain.digitPrimes())
            .keySwitch(shape.lastSwitch().modulus(), shape.lastSwitch().baseBits())
            .outputBits(shape.outputBits());
    builder.intermediate = shape.switches().size() > 1 ? shape.switches().get(0) : null;
    builder.primes = chain.primes().subList(0, chain.topLevel());
    builder.specialPrimes = chain.primes().subList(chain.topLevel(), chain.primes().size());
    return builder;
  }

  @Override
  public BfvParameters allowInsecure() {
    return new BfvParameters(name(), shape, chain, true);
  }

  @Override
  public String engine() {
    return ENGINE;
  }

  @Override
  public int tableBits() {
    return shape.tableBits();
  }

  public int lweDimension() {
    return shape.lweDimension();
  }

  /** Returns N, which is also the count of slots. */
  public int ringDegree() {
    return shape.ringDegree();
  }

  /** Returns t. */
  public int plaintextModulus() {
    return shape.plaintextModulus();
  }

  BfvShape shape() {
    return shape;
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("table_bits", shape.tableBits());
    fields.put("input_weight", shape.inputWeight());
    fields.put("bit_modulus", shape.bitModulus());
    fields.put("lwe_dimension", shape.lweDimension());
    fields.put("lwe_key", JsonObject.spell(shape.lweKey()));
    fields.put("lwe_key_weight", shape.lweKeyWeight());
    fields.put("ring_degree", shape.ringDegree());
    fields.put("plaintext_modulus", shape.plaintextModulus());
    fields.put("error_stddev", shape.errorStddev());
    fields.put("baby_bits", shape.babyBits());
    fields.put("giant_bits", shape.giantBits());
    fields.put("decoding_stages", chain.decodingStages());
    fields.put("digit_primes", chain.digitPrimes());
    fields.put("primes", chain.primes().subList(0, chain.topLevel()));
    fields.put("special_primes", chain.primes().subList(chain.topLevel(), chain.primes().size()));
    for (BfvShape.Switch step : shape.switches()) {
      boolean last = step.equals(shape.lastSwitch());
      Map<String, Object> own = new LinkedHashMap<>();
      if (!last) {
        own.put("dimension", step.dimension());
      }
      own.put("modulus", step.modulus());
      own.put("base_bits", step.baseBits());
      fields.put(last ? "key_switch" : "intermediate_switch", own);
    }
    fields.put("output_bits", shape.outputBits());
    return fields;
  }

  static BfvParameters fromJson(String name, JsonObject json) {
    Builder builder =
        builder()
            .name(name)
            .tableBits(json.takeInt("table_bits"))
            .inputWeight(json.takeInt("input_weight"))
            .bitModulus(json.takeInt("bit_modulus"))
            .lweDimension(json.takeInt("lwe_dimension"))
            .lweKey(json.takeEnum("lwe_key", KeyDistribution.class))
            .lweKeyWeight(json.takeInt("lwe_key_weight"))
            .ringDegree(json.takeInt("ring_degree"))
            .plaintextModulus(json.takeInt("plaintext_modulus"))
            .errorStddev(json.takeDouble("error_stddev"))
            .polynomial(json.takeInt("baby_bits"), json.takeInt("giant_bits"))
            .decodingStages(json.takeInt("decoding_stages"))
            .digitPrimes(json.takeInt("digit_primes"))
            .primes(json.takeLongs("primes"), json.takeLongs("special_primes"))
            .outputBits(json.takeInt("output_bits"));
    if (json.has("intermediate_switch")) {
      JsonObject step = json.takeObject("intermediate_switch");
      builder.intermediateSwitch(
          step.takeInt("dimension"), step.takeLong("modulus"), step.takeInt("base_bits"));
      step.finish();
    }
    JsonObject last = json.takeObject("key_switch");
    builder.keySwitch(last.takeLong("modulus"), last.takeInt("base_bits"));
    last.finish();
    return builder.build();
  }

  /** Collects a set. The defaults suit N = 32768; the table width and key switch have none. */
  public static final class Builder {
    private String name = CUSTOM;
    private int tableBits;
    private int inputWeight = 3;
    private int bitModulus = 4;
    private int lweDimension = 1024;
    private KeyDistribution lweKey = KeyDistribution.TERNARY;
    private int lweKeyWeight;
    private int ringDegree = 32768;
    private int plaintextModulus = 65537;
    private double errorStddev = 3.19;
    private int babyBits = 6;
    private int giantBits = 6;
    private int decodingStages = 3;
    private int digitPrimes = 3;
    private @Nullable List<Long> primes;
    private List<Long> specialPrimes = List.of();
    private BfvShape.@Nullable Switch intermediate;
    private long keySwitchModulus;
    private int keySwitchBaseBits;
    private int outputBits = 24;

    private Builder() {}

    public Builder name(String value) {
      name = Objects.requireNonNull(value, "name");
      return this;
    }

    /** Sets the width of digits and tables. */
    public Builder tableBits(int value) {
      tableBits = value;
      return this;
    }

    /** Sets the noisiest input allowed, as {@link RgswParameters.Builder#inputWeight} does. */
    public Builder inputWeight(int value) {
      inputWeight = value;
      return this;
    }

    /** Puts bits at q/4, the default, or at the paper's q/3, where a majority takes four gates. */
    public Builder bitModulus(int value) {
      bitModulus = value;
      return this;
    }

    /** Sets n, the length of the key under which ciphertexts rest; 1024 by default. */
    public Builder lweDimension(int value) {
      lweDimension = value;
      return this;
    }

    /** Sets that key's distribution: ternary, the default, or Gaussian. */
    public Builder lweKey(KeyDistribution value) {
      lweKey = Objects.requireNonNull(value, "lweKey");
      return this;
    }

    /** Fixes the count of a ternary key's non-zero coefficients; 0, the default, leaves it free. */
    public Builder lweKeyWeight(int value) {
      lweKeyWeight = value;
      return this;
    }

    /** Sets N, the values in a batch; 32768 by default. */
    public Builder ringDegree(int value) {
      ringDegree = value;
      return this;
    }

    /** Sets t, a prime that is 1 mod 2N; 65537 by default. */
    public Builder plaintextModulus(int value) {
      plaintextModulus = value;
      return this;
    }

    /** Sets the deviation of every error; 3.19 by default, and insecure below that. */
    public Builder errorStddev(double value) {
      errorStddev = value;
      return this;
    }

    /** Sets log2 of the counts of baby and giant powers; 6 and 6 by default. */
    public Builder polynomial(int babyBits, int giantBits) {
      this.babyBits = babyBits;
      this.giantBits = giantBits;
      return this;
    }

    /**
     * Sets the stages from slots to coefficients; 3 by default. Fewer are slower, on less modulus.
     */
    public Builder decodingStages(int value) {
      decodingStages = value;
      return this;
    }

    /** Sets the primes in each digit of a rotation; 3 by default. More need more special primes. */
    public Builder digitPrimes(int value) {
      digitPrimes = value;
      return this;
    }

    /** Sets the chain, from the lowest level up, and the primes that only key switches use. */
    public Builder primes(long[] chain, long[] special) {
      primes = Arrays.stream(chain).boxed().toList();
      specialPrimes = Arrays.stream(special).boxed().toList();
      return this;
    }

    /** Leaves the primes to {@link #build}, as by default: it fits them to the other fields. */
    public Builder planPrimes() {
      primes = null;
      return this;
    }

    /** Adds a key switch to a ternary key of some dimension, which quietens the last one. */
    public Builder intermediateSwitch(int dimension, long modulus, int baseBits) {
      intermediate = new BfvShape.Switch(dimension, modulus, baseBits);
      return this;
    }

    public Builder noIntermediateSwitch() {
      intermediate = null;
      return this;
    }

    /** Sets the switch to the LWE key: modulo a prime, in base 2^baseBits. */
    public Builder keySwitch(long modulus, int baseBits) {
      keySwitchModulus = modulus;
      keySwitchBaseBits = baseBits;
      return this;
    }

    /** Sets the bits to which outputs are rounded; 24 by default. */
    public Builder outputBits(int value) {
      outputBits = value;
      return this;
    }

    /**
     * Returns the set, which may be insecure: key generation checks that.
     *
     * @throws IllegalArgumentException naming a field, its value and the rule that it breaks
     */
    public BfvParameters build() {
      BfvShape.Switch last = new BfvShape.Switch(lweDimension, keySwitchModulus, keySwitchBaseBits);
      BfvShape shape =
          new BfvShape(
              tableBits,
              inputWeight,
              bitModulus,
              lweKey,
              lweKeyWeight,
              ringDegree,
              plaintextModulus,
              errorStddev,
              babyBits,
              giantBits,
              intermediate == null ? List.of(last) : List.of(intermediate, last),
              outputBits);
      BfvRules.check(shape);
      Checks.requireRange("decoding_stages", decodingStages, 1, 3);
      Checks.requireRange("digit_primes", digitPrimes, 1, 8);
      BfvChain chain =
          primes == null
              ? ChainPlanner.bootstrap(shape, decodingStages, digitPrimes, PLANNED_LOG2_OVERFLOW)
              : new BfvChain(
                  Stream.concat(primes.stream(), specialPrimes.stream()).toList(),
                  primes.size(),
                  primes.size() - 1 - shape.polynomial().levels(),
                  decodingStages,
                  digitPrimes);
      BfvRules.check(shape, chain);
      return new BfvParameters(name, shape, chain, false);
    }
  }
}
