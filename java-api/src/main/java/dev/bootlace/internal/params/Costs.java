package dev.bootlace.internal.params;

/**
 * Relative work, for choosing between sets. The unit is one coefficient's share of one NTT layer in
 * 32-bit lanes. The weights are round figures for vector kernels; they rank sets, and predict no
 * time.
 */
final class Costs {
  /** A ring product with its share of decomposing and of fetching the key, in NTT layers. */
  private static final double PRODUCT_LAYERS = 4;

  private static final double DOUBLE_LANES = 2;
  private static final double SCALAR_WORDS = 10;
  private static final double KEY_SWITCH_BYTE = 0.6;

  private Costs() {}

  /** Returns the work of so many transforms and ring products, in words that hold a modulus. */
  static double ring(int degree, long wordModulus, double transforms, double products) {
    int bits = Moduli.bits(wordModulus);
    double weight = bits <= 27 && degree <= 4096 ? 1 : bits <= 50 ? DOUBLE_LANES : SCALAR_WORDS;
    return weight
        * degree
        * (transforms * Integer.numberOfTrailingZeros(degree) + products * PRODUCT_LAYERS);
  }

  static double keySwitch(SwitchingShape shape) {
    return KEY_SWITCH_BYTE * (double) shape.keyMemory();
  }
}
