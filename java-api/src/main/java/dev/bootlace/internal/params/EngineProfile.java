package dev.bootlace.internal.params;

import dev.bootlace.IntType;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * All that the layers above an engine know about a parameter set.
 *
 * @param settings for the native core
 * @param dimension of the LWE samples in which ciphertexts rest
 * @param keyNorm the expected squared norm of their key
 * @param freshModulusBits fresh samples are uniform, and have their error, modulo 2 to this power
 * @param errorStddev of fresh samples
 * @param bits how bits are encoded
 * @param digits how digits are
 * @param noise the noise model
 * @param securityBits of the weakest instance that a key or ciphertext exposes
 * @param batching how samples go in and out
 * @param clientKeyBytes the stored payload
 * @param serverKeyBytes the stored payload
 * @param serverKeyMemory native bytes, on a vector kernel
 */
public record EngineProfile(
    NativeSettings settings,
    int dimension,
    double keyNorm,
    int freshModulusBits,
    double errorStddev,
    Encoding bits,
    Encoding digits,
    NoiseBudget noise,
    int securityBits,
    Batching batching,
    long clientKeyBytes,
    long serverKeyBytes,
    long serverKeyMemory) {

  /** Below these, gates do integer arithmetic in fewer bootstraps than digits do. */
  private static final int MIN_DIGIT_TABLE_BITS = 4;

  private static final int MIN_DIGIT_WEIGHT = 9;

  /**
   * Returns the bits in each digit of an integer: half a table's, so that a lookup can take two.
   */
  public int radixBits() {
    return digits.bits() >= MIN_DIGIT_TABLE_BITS && noise.inputWeight() >= MIN_DIGIT_WEIGHT
        ? digits.bits() / 2
        : 1;
  }

  /** A value of one bit is stored as bits are, on every set. */
  public int radixBitsOf(IntType type) {
    return type.width() == 1 ? 1 : radixBits();
  }

  public Encoding encodingOf(IntType type) {
    return radixBitsOf(type) == 1 ? bits : digits;
  }

  public int columnsOf(IntType type) {
    return (type.width() + radixBits() - 1) / radixBits();
  }

  /** Returns the bytes of one sample with its mask written out. */
  public int sampleBytes() {
    return (dimension + 1) * Integer.BYTES;
  }
}
