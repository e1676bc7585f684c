package dev.bootlace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Every combination of rotation, product and keys that the RGSW and NTRU builders offer. */
final class Methods {
  static final ExternalProduct PACKED =
      ExternalProduct.packed(
          ExternalProduct.hybrid(59393, 12289, 8), ExternalProduct.hybrid(40961, 18433, 8));

  record Rgsw(
      BlindRotation rotation,
      ExternalProduct product,
      KeyDistribution lweKey,
      KeyDistribution ringKey) {
    /** Returns words from the reason for which the builder must refuse it, or null. */
    String refusal() {
      boolean ginx = rotation.equals(BlindRotation.ginx());
      if (ginx && lweKey == KeyDistribution.GAUSSIAN) {
        return "use ap or lmk";
      }
      if (product.equals(PACKED) && (!ginx || lweKey != KeyDistribution.BINARY)) {
        return "for a packed product";
      }
      return null;
    }

    RgswParameters build(int lweDimension, int tableBits) {
      return RgswParameters.builder()
          .blindRotation(rotation)
          .externalProduct(product)
          .lweKey(lweKey)
          .ringKey(ringKey)
          .ringDegree(512)
          .lweDimension(lweDimension)
          .tableBits(tableBits)
          .keySwitch(28, 4, 5)
          .build();
    }
  }

  private Methods() {}

  /** Takes the approximate product, so that a test can choose how much it drops. */
  static List<Rgsw> rgsw(ExternalProduct approximate) {
    List<Rgsw> all = new ArrayList<>();
    for (BlindRotation rotation :
        List.of(BlindRotation.ginx(), BlindRotation.ap(3, 3), BlindRotation.lmk(6))) {
      for (ExternalProduct product :
          List.of(
              ExternalProduct.gadget(101711873, 9),
              approximate,
              ExternalProduct.modulusRaising(61441, 1038337),
              ExternalProduct.hybrid(40961, 12289, 8),
              ExternalProduct.rnsHybrid(13313L * 15361, 12289),
              ExternalProduct.rnsModulusRaising(61441, 1038337),
              PACKED)) {
        for (KeyDistribution lweKey : KeyDistribution.values()) {
          for (KeyDistribution ringKey : KeyDistribution.values()) {
            all.add(new Rgsw(rotation, product, lweKey, ringKey));
          }
        }
      }
    }
    return all;
  }

  /** Returns the sets that the builders accept, the NTRU ones last. */
  static List<Parameters> accepted(int lweDimension, int tableBits, ExternalProduct approximate) {
    List<Parameters> sets = new ArrayList<>();
    rgsw(approximate).stream()
        .filter(method -> method.refusal() == null)
        .forEach(method -> sets.add(method.build(lweDimension, tableBits)));
    for (List<ExternalProduct> pair :
        List.of(
            List.of(ExternalProduct.gadget(1103873, 3), ExternalProduct.gadget(1103873, 5)),
            List.of(ExternalProduct.gadget(912829, 3), ExternalProduct.gadget(912829, 4)),
            List.of(
                ExternalProduct.approximate(101711873, 6, 3), ExternalProduct.gadget(101711873, 9)),
            Collections.nCopies(2, ExternalProduct.modulusRaising(1038337, 1032193)),
            List.of(
                ExternalProduct.hybrid(1038337, 12289, 10),
                ExternalProduct.hybrid(1038337, 12289, 7)))) {
      for (int beta = 1; beta <= 4; beta++) {
        sets.add(
            NtruParameters.builder()
                .externalProducts(pair.get(0), lweDimension * 3 / 4, pair.get(1))
                .beta(beta)
                .ringDegree(512)
                .lweDimension(lweDimension)
                .tableBits(tableBits)
                .keySwitch(28, 4, 5)
                .build());
      }
    }
    return sets;
  }
}
