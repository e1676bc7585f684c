package dev.bootlace.benchmarks;

import static dev.bootlace.ExternalProduct.gadget;
import static dev.bootlace.ExternalProduct.hybrid;

import dev.bootlace.BlindRotation;
import dev.bootlace.ExternalProduct;
import dev.bootlace.GswParameters;
import dev.bootlace.KeyDistribution;
import dev.bootlace.ParameterSearch;
import dev.bootlace.Parameters;
import dev.bootlace.RgswParameters;
import dev.bootlace.lowlevel.Ntt;

/** The sets that a benchmark's {@code set} may name: the shipped ones, and one for each method. */
public final class Variants {
  private Variants() {}

  public static Parameters named(String name) {
    return switch (name) {
      case "ginx-ternary" ->
          ((RgswParameters) Parameters.named("gates"))
              .toBuilder().lweKey(KeyDistribution.TERNARY).lweDimension(630).build();
      case "ap" -> searched(BlindRotation.ap(6, 2));
      case "lmk" -> searched(BlindRotation.lmk(10));
      case "gadget" -> with("paper-lll24-b-1024-27", gadget(Ntt.primeBelow(1 << 27, 1024), 7));
      case "rns-hybrid" ->
          with("paper-lll24-b-1024-36", ExternalProduct.rnsHybrid(12289L * 18433, 40961));
      case "rns-raised" ->
          with("paper-lll24-b-1024-36", ExternalProduct.rnsModulusRaising(61441, 1038337));
      case "packed" ->
          with(
              "paper-lll24-b-1024-27",
              ExternalProduct.packed(hybrid(59393, 12289, 8), hybrid(40961, 18433, 8)));
      case "unshrunk" ->
          ((GswParameters) Parameters.named("amortized-lut7")).toBuilder().shrinking(false).build();
      default -> Parameters.named(name);
    };
  }

  static Parameters with(String set, ExternalProduct product) {
    return ((RgswParameters) Parameters.named(set)).toBuilder().externalProduct(product).build();
  }

  private static Parameters searched(BlindRotation rotation) {
    return ParameterSearch.forEngine("rgsw").blindRotation(rotation).find();
  }
}
