package dev.bootlace;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.params.NtruModel;
import dev.bootlace.internal.params.RgswModel;
import dev.bootlace.internal.params.RotatingModel;
import dev.bootlace.internal.params.Search;
import dev.bootlace.internal.params.SwitchingShape;
import java.util.List;
import java.util.Objects;

/**
 * Finds the set that bootstraps with least work, under the models that rate every set. It takes a
 * few seconds at most, needs no key, and gives the same answer on every machine.
 *
 * <pre>{@code
 * Parameters set = ParameterSearch.forEngine("rgsw").tableBits(3).log2Failure(-128).find();
 * }</pre>
 */
public final class ParameterSearch {
  private static final List<String> ENGINES = List.of(RgswParameters.ENGINE, NtruParameters.ENGINE);

  private final String engine;
  private int tableBits = 1;
  private int inputWeight = 3;
  private int securityBits = 128;
  private double log2Failure = -64;
  private BlindRotation rotation = BlindRotation.ginx();

  private ParameterSearch(String engine) {
    this.engine = engine;
  }

  /** Starts a search of {@code rgsw} or {@code ntru} sets. */
  public static ParameterSearch forEngine(String engine) {
    Checks.require(ENGINES.contains(engine), "the engine", quote(engine), "one of " + ENGINES);
    return new ParameterSearch(engine);
  }

  /** Sets the width of digits and tables, from 1, the default, to 13. */
  public ParameterSearch tableBits(int value) {
    Checks.requireRange("table_bits", value, 1, 13);
    tableBits = value;
    return this;
  }

  /** See {@link RgswParameters.Builder#inputWeight}; 3 by default. */
  public ParameterSearch inputWeight(int value) {
    Checks.requireRange("input_weight", value, 3, 1 << 16);
    inputWeight = value;
    return this;
  }

  /** Sets the least security, from 64 to 256; 128 by default, and insecure below that. */
  public ParameterSearch securityBits(int value) {
    Checks.requireRange("security_bits", value, 64, 256);
    securityBits = value;
    return this;
  }

  /** Sets log2 of the highest failure probability; -64 by default, and insecure above that. */
  public ParameterSearch log2Failure(double value) {
    NoiseBudget.requireLog2Failure(value);
    log2Failure = value;
    return this;
  }

  /** Fixes the RGSW engine's blind rotation. The default, GINX, is the cheapest. */
  public ParameterSearch blindRotation(BlindRotation value) {
    Checks.require(
        engine.equals(RgswParameters.ENGINE), "the engine", engine, "rgsw, to choose a rotation");
    rotation = Objects.requireNonNull(value, "blindRotation");
    return this;
  }

  /**
   * Returns the cheapest set.
   *
   * @throws IllegalArgumentException if no set within the estimated range meets the bounds
   */
  public Parameters find() {
    Search search = new Search(tableBits, inputWeight, securityBits, log2Failure);
    RotatingModel best =
        (engine.equals(NtruParameters.ENGINE) ? search.ntru() : search.rgsw(rotation.shape()))
            .orElseThrow(this::nothingFound);
    SwitchingShape shape = best.switching();
    if (best instanceof NtruModel ntru) {
      return NtruParameters.builder()
          .tableBits(tableBits)
          .inputWeight(inputWeight)
          .switching(shape)
          .products(ntru)
          .build();
    }
    RgswModel rgsw = (RgswModel) best;
    return RgswParameters.builder()
        .tableBits(tableBits)
        .inputWeight(inputWeight)
        .switching(shape)
        .ringKey(rgsw.ringKey())
        .externalProduct(ExternalProduct.withDigitsOf(rgsw.product()))
        .blindRotation(rotation)
        .build();
  }

  private IllegalArgumentException nothingFound() {
    return new IllegalArgumentException(
        ("no %s set within the estimated range has %s-bit tables, input weight %s, %s bits of"
                + " security and a failure of at most 2^%s; ask for less, or use a batch set")
            .formatted(engine, tableBits, inputWeight, securityBits, log2Failure));
  }
}
