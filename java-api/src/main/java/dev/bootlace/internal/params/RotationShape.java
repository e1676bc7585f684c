package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import java.util.stream.IntStream;

/** A blind rotation of the RGSW engine: what it keeps, and what it does for each bootstrap. */
public sealed interface RotationShape {
  /** Returns the groups of gadget rows in its key; an RGSW ciphertext is two. */
  long groups(SwitchingShape shape);

  /** Returns the expected count of external products. */
  default double products(SwitchingShape shape) {
    return shape.lweDimension();
  }

  /** Returns how many RGSW ciphertexts one such product reads. */
  default int keysOfProduct(SwitchingShape shape) {
    return 1;
  }

  /** Returns the expected squared norm of what a product multiplies by. */
  default double messageSquare(SwitchingShape shape) {
    return 1;
  }

  /** Returns the expected count of automorphisms, each with its key switch. */
  default double automorphisms(SwitchingShape shape) {
    return 0;
  }

  /** Returns log2 of the distance between the values that a mask word takes modulo 2N. */
  default int spacingBits(int degree) {
    return 0;
  }

  default NativeSettings settings() {
    return new NativeSettings();
  }

  /** Throws unless the rotation suits the keys and the product. */
  void check(SwitchingShape shape, ProductShape product);

  private static void requireOneLane(ProductShape product) {
    Checks.require(
        product.secondLane() == null,
        "blind_rotation",
        "not ginx",
        "ginx for a packed product, whose two values must need the same key element at each step");
  }

  /** Li et al., Algorithms 1, 3, 4, 5 and 8. */
  record Ginx() implements RotationShape {
    @Override
    public long groups(SwitchingShape shape) {
      return 2L * keysOfProduct(shape) * shape.lweDimension();
    }

    @Override
    public int keysOfProduct(SwitchingShape shape) {
      return shape.lweKey() == KeyDistribution.TERNARY ? 2 : 1;
    }

    @Override
    public double messageSquare(SwitchingShape shape) {
      return Variances.meanSquare(shape.lweKey());
    }

    @Override
    public void check(SwitchingShape shape, ProductShape product) {
      Checks.require(
          shape.lweKey() != KeyDistribution.GAUSSIAN,
          "lwe_key",
          "gaussian",
          "binary or ternary under ginx, which needs a product for each value of a key; use ap or lmk");
      Checks.require(
          product.secondLane() == null || shape.lweKey() == KeyDistribution.BINARY,
          "lwe_key",
          "ternary",
          "binary for a packed product, whose lanes cannot share the rotation that joins two signs");
    }
  }

  /** Li et al., Algorithm 9, on the top bits of each mask word. */
  record Ap(int baseBits, int digits) implements RotationShape {
    @Override
    public long groups(SwitchingShape shape) {
      return 2L * shape.lweDimension() * bases(shape.degree()).map(base -> base - 1).sum();
    }

    /** A digit of zero is skipped. */
    @Override
    public double products(SwitchingShape shape) {
      return shape.lweDimension() * bases(shape.degree()).mapToDouble(base -> 1 - 1.0 / base).sum();
    }

    @Override
    public int spacingBits(int degree) {
      return Math.max(0, Moduli.bits(degree) - digits * baseBits);
    }

    @Override
    public NativeSettings settings() {
      return new NativeSettings().add("ap_base_bits", baseBits).add("ap_digits", digits);
    }

    @Override
    public void check(SwitchingShape shape, ProductShape product) {
      requireOneLane(product);
      int bits = Moduli.bits(shape.degree());
      Checks.requireRange("blind_rotation.digits", digits, 1, (bits + baseBits - 1) / baseBits);
    }

    private IntStream bases(int degree) {
      int bits = Moduli.bits(degree) - spacingBits(degree);
      return IntStream.range(0, digits).map(j -> 1 << Math.min(baseBits, bits - j * baseBits));
    }
  }

  /** Li et al., section 4.4.1. */
  record Lmk(int window) implements RotationShape {
    @Override
    public long groups(SwitchingShape shape) {
      return 2L * shape.lweDimension() + window + 1;
    }

    /** The masks fall on N places, and a gap between occupied ones takes one for each window. */
    @Override
    public double automorphisms(SwitchingShape shape) {
      double empty = StrictMath.exp(-(double) shape.lweDimension() / shape.degree());
      return shape.degree() * (1 - empty) / (1 - StrictMath.pow(empty, window));
    }

    @Override
    public int spacingBits(int degree) {
      return 1;
    }

    @Override
    public NativeSettings settings() {
      return new NativeSettings().add("lmk_window", window);
    }

    @Override
    public void check(SwitchingShape shape, ProductShape product) {
      requireOneLane(product);
      Checks.requireRange("blind_rotation.window", window, 1, shape.degree() / 2);
    }
  }
}
