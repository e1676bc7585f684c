package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.params.Batching;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.text.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Two engines behind one client key. Each batch of a circuit's level goes to the BFV engine if it
 * has enough values to pay for that, and otherwise to the RGSW engine. Ciphertexts serve both.
 */
public final class AdaptiveParameters extends Parameters {
  static final String ENGINE = "adaptive";

  private final RgswParameters single;
  private final BfvParameters batch;
  private final int crossover;
  private final EngineProfile profile;

  private AdaptiveParameters(
      String name,
      RgswParameters single,
      BfvParameters batch,
      int crossover,
      boolean insecureAllowed) {
    super(name, insecureAllowed);
    this.single = single;
    this.batch = batch;
    this.crossover = crossover;
    BfvShape shape = batch.shape();
    Checks.require(
        shape.lweDimension() == single.ringDegree(),
        "bfv.lwe_dimension",
        shape.lweDimension(),
        "rgsw.ring_degree, " + single.ringDegree());
    Checks.require(
        single.ringKey() == KeyDistribution.TERNARY
            && shape.lweKey() == KeyDistribution.TERNARY
            && shape.lweKeyWeight() == 0,
        "the key that both engines share",
        "not uniform and ternary in both",
        "so");
    Checks.requireRange("bfv.bit_modulus", shape.bitModulus(), 4, 4);
    Checks.require(
        4L << (single.tableBits() + 1) <= shape.plaintextModulus(),
        "rgsw.table_bits",
        single.tableBits(),
        "smaller, for bfv.plaintext_modulus");
    Checks.requireRange("crossover", crossover, 1, batch.batchSize());
    profile = join(single.profile(), batch.profile(), crossover);
  }

  /**
   * Joins two sets. Ciphertexts rest under the first one's ring key, which is also the second one's
   * LWE key, and have the first one's digits and noise bound.
   *
   * @param crossover the fewest values that go to the BFV engine: a batch's time over a single
   *     one's
   */
  public static AdaptiveParameters of(RgswParameters single, BfvParameters batch, int crossover) {
    return new AdaptiveParameters(CUSTOM, single, batch, crossover, false);
  }

  @Override
  public AdaptiveParameters allowInsecure() {
    return new AdaptiveParameters(name(), single, batch, crossover, true);
  }

  @Override
  public String engine() {
    return ENGINE;
  }

  @Override
  public int tableBits() {
    return single.tableBits();
  }

  @Override
  EngineProfile profile() {
    return profile;
  }

  @Override
  Map<String, Object> values() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("crossover", crossover);
    fields.put(RgswParameters.ENGINE, single.values());
    fields.put(BfvParameters.ENGINE, batch.values());
    return fields;
  }

  static AdaptiveParameters fromJson(String name, JsonObject json) {
    JsonObject rgsw = json.takeObject(RgswParameters.ENGINE);
    RgswParameters single = RgswParameters.fromJson(CUSTOM, rgsw);
    rgsw.finish();
    JsonObject bfv = json.takeObject(BfvParameters.ENGINE);
    BfvParameters batch = BfvParameters.fromJson(CUSTOM, bfv);
    bfv.finish();
    return new AdaptiveParameters(name, single, batch, json.takeInt("crossover"), false);
  }

  /** Any input may come from either engine and go to either, so each noise is the larger one. */
  private static EngineProfile join(EngineProfile single, EngineProfile batch, int crossover) {
    Checks.require(
        single.errorStddev() == batch.errorStddev(),
        "bfv.error_stddev",
        batch.errorStddev(),
        "that of rgsw");
    EngineProfile coarser = single.freshModulusBits() <= batch.freshModulusBits() ? single : batch;
    NoiseBudget noise =
        new NoiseBudget(
            coarser.noise().fresh(),
            coarser.noise().publiclyEncrypted(),
            Math.max(single.noise().bootstrapped(), batch.noise().bootstrapped()),
            Math.max(single.noise().switching(), batch.noise().switching()),
            single.noise().inputWeight(),
            single.noise().margin(),
            batch.noise().log2Overflow());
    Batching own = batch.batching();
    return new EngineProfile(
        new NativeSettings()
            .add("crossover", crossover)
            .addAll("single.", single.settings())
            .addAll("batch.", batch.settings()),
        single.dimension(),
        single.keyNorm(),
        coarser.freshModulusBits(),
        single.errorStddev(),
        single.bits(),
        single.digits(),
        noise,
        Math.min(single.securityBits(), batch.securityBits()),
        new Batching(own.slots(), crossover, own.ringRows(), own.wordBytes(), own.workingMemory()),
        single.clientKeyBytes() + batch.clientKeyBytes() - single.dimension(),
        single.serverKeyBytes() + batch.serverKeyBytes(),
        single.serverKeyMemory() + batch.serverKeyMemory());
  }
}
