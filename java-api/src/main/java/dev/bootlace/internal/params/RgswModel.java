package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.TORUS_BITS;
import static dev.bootlace.internal.params.Variances.meanSquare;
import static dev.bootlace.internal.params.Variances.square;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * The RGSW engine. Its noise follows Li et al., "Faster bootstrapping via modulus raising and
 * composite NTT", sections 4.1.2 and 4.2.
 *
 * @param tableBits of its digits
 * @param inputWeight as in {@link NoiseBudget}
 * @param switching before the rotation
 * @param ringKey that ciphertexts rest under
 * @param product of each step
 * @param rotation the order of the steps
 */
public record RgswModel(
    int tableBits,
    int inputWeight,
    SwitchingShape switching,
    KeyDistribution ringKey,
    ProductShape product,
    RotationShape rotation)
    implements RotatingModel {

  @Override
  public double ringKeySquare() {
    return meanSquare(ringKey);
  }

  /** No larger than a key's modulus, so fresh samples are at least as hard as the key. */
  @Override
  public int freshModulusBits() {
    return Math.min(TORUS_BITS, Moduli.bits(largestLane()) - 1);
  }

  /** Of the noisier lane. */
  @Override
  public double rotationVariance() {
    return product.secondLane() == null
        ? varianceOf(product)
        : product.lanes().stream().mapToDouble(this::varianceOf).max().orElseThrow();
  }

  @Override
  public double switchingVariance() {
    return switching.variance(ringKeySquare(), rotation.spacingBits(switching.degree()));
  }

  /** Lanes have independent errors, so each is an instance at its own modulus. */
  @Override
  public int ringSecurityBits() {
    return Security.bits(
        switching.degree(),
        ringKey,
        NoiseBudget.log2((double) largestLane()),
        switching.errorStddev());
  }

  @Override
  public long rotationKeyBytes() {
    return KeySwitchShape.SEED_BYTES
        + rows() * switching.degree() * Moduli.bytes(product.keyModulus());
  }

  @Override
  public long rotationKeyMemory() {
    return 2 * rows() * product.polynomialMemory(switching.degree(), product.keyModulus());
  }

  @Override
  public double rotationCost() {
    int digits = product.digits();
    double products = rotation.products(switching);
    double automorphisms = rotation.automorphisms(switching);
    double work =
        Costs.ring(
            switching.degree(),
            product.wordModulus(product.keyModulus()),
            products * (2 * digits + 2) + automorphisms * (digits + 2),
            (products * 2 * rotation.keysOfProduct(switching) + automorphisms) * 2 * digits);
    return work * product.limbs() / product.lanes().size();
  }

  @Override
  public NativeSettings settings() {
    return switching
        .settings()
        .add("ring_key", SwitchingShape.code(ringKey))
        .addAll("", product.settings(switching.degree(), product.keyModulus()))
        .addAll("", rotation.settings());
  }

  private double varianceOf(ProductShape lane) {
    int degree = switching.degree();
    double rows = lane.rowNoise(degree) * square(switching.errorStddev());
    // What a rounding error in each coefficient of mask and body comes to in the phase.
    double spread = 1 + degree * ringKeySquare();
    double ofProduct =
        2 * rotation.keysOfProduct(switching) * rows
            + spread * lane.divisionNoise()
            + rotation.messageSquare(switching) * spread * lane.droppedNoise();
    double ofAutomorphism = rows + spread * (lane.divisionNoise() + lane.droppedNoise());
    return (rotation.products(switching) * ofProduct
            + rotation.automorphisms(switching) * ofAutomorphism)
        / square((double) lane.modulus());
  }

  private long rows() {
    return rotation.groups(switching) * product.digits();
  }

  private long largestLane() {
    ProductShape second = product.secondLane();
    return Math.max(
        product.modulus() * product.raising(), second == null ? 0 : second.keyModulus());
  }
}
