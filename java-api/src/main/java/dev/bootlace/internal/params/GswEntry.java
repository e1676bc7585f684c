package dev.bootlace.internal.params;

import static dev.bootlace.internal.params.Variances.square;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeSettings;
import org.jspecify.annotations.Nullable;

/** How samples of the GSW engine get from the key that they rest under to the binary key z. */
public sealed interface GswEntry {
  /** Takes the length of the first key, and that of z. */
  void check(int from, int to);

  double variance(int from, int to, double errorStddev);

  int securityBits(int to, double errorStddev);

  long keyBytes(int from);

  long keyMemory(int from, int to);

  NativeSettings settings();

  /**
   * One by one, for the method that is not amortized.
   *
   * @param shape of the switch
   */
  record Switch(KeySwitchShape shape) implements GswEntry {
    @Override
    public void check(int from, int to) {
      shape.check("entry_switch", 16);
    }

    @Override
    public double variance(int from, int to, double errorStddev) {
      return shape.variance(from, 2.0 / 3, errorStddev);
    }

    @Override
    public int securityBits(int to, double errorStddev) {
      return Security.bits(to, KeyDistribution.BINARY, shape.modulusBits(), errorStddev);
    }

    @Override
    public long keyBytes(int from) {
      return shape.keyBytes(from);
    }

    @Override
    public long keyMemory(int from, int to) {
      return shape.keyMemory(from, to);
    }

    @Override
    public NativeSettings settings() {
      return new NativeSettings().addAll("entry.", shape.settings());
    }
  }

  /**
   * Into one ring sample. Guimaraes, Pereira and van Leeuwen, Algorithm 4.
   *
   * @param degree of the ring that packs
   * @param product of each column of the masks
   * @param ringSwitch from that ring's own key to z, unless it has the degree of z and is under it
   */
  record Packing(int degree, ProductShape product, @Nullable ProductShape ringSwitch)
      implements GswEntry {
    @Override
    public void check(int from, int to) {
      Checks.requirePowerOfTwo(
          "packing.degree",
          degree,
          ringSwitch == null ? to : 2 * to,
          ringSwitch == null ? to : 32768);
      checkProduct("packing.product", product);
      if (ringSwitch != null) {
        checkProduct("packing.ring_switch", ringSwitch);
      }
    }

    private void checkProduct(String field, ProductShape shape) {
      Checks.require(
          shape.method() == ProductShape.Method.DIRECT && shape.raising() == 1,
          field,
          "of another kind",
          "gadget or approximate");
      shape.requireTransforms(field, degree);
    }

    /** Of a full batch. Each step also rounds its input to its own modulus. */
    @Override
    public double variance(int from, int to, double errorStddev) {
      double packing =
          from
              * (product.rowNoise(to) * square(errorStddev)
                  + 2.0 / 3 * (product.droppedNoise() + 1.0 / 12))
              / square((double) product.modulus());
      if (ringSwitch == null) {
        return packing;
      }
      double rounding = (1 + degree * 2.0 / 3) * (ringSwitch.droppedNoise() + 1.0 / 12);
      return packing
          + (ringSwitch.rowNoise(degree) * square(errorStddev) + rounding)
              / square((double) ringSwitch.modulus());
    }

    @Override
    public int securityBits(int to, double errorStddev) {
      double packingBits = NoiseBudget.log2((double) product.modulus());
      if (ringSwitch == null) {
        return Security.bits(to, KeyDistribution.BINARY, packingBits, errorStddev);
      }
      return Math.min(
          Security.bits(degree, KeyDistribution.TERNARY, packingBits, errorStddev),
          Security.bits(
              to,
              KeyDistribution.BINARY,
              NoiseBudget.log2((double) ringSwitch.modulus()),
              errorStddev));
    }

    @Override
    public long keyBytes(int from) {
      return bytes(product, from) + (ringSwitch == null ? 0 : bytes(ringSwitch, 1));
    }

    @Override
    public long keyMemory(int from, int to) {
      return memory(product, from) + (ringSwitch == null ? 0 : memory(ringSwitch, 1));
    }

    @Override
    public NativeSettings settings() {
      NativeSettings settings =
          new NativeSettings()
              .add("packing_degree", degree)
              .addAll("packing.", product.settings(degree, product.modulus()));
      return ringSwitch == null
          ? settings
          : settings.addAll("ring_switch.", ringSwitch.settings(degree, ringSwitch.modulus()));
    }

    private long bytes(ProductShape shape, long groups) {
      return KeySwitchShape.SEED_BYTES
          + groups * shape.digits() * degree * Moduli.bytes(shape.modulus());
    }

    private long memory(ProductShape shape, long groups) {
      return 2 * groups * shape.digits() * shape.polynomialMemory(degree, shape.modulus());
    }
  }
}
