package dev.bootlace.internal.params;

import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeSettings;

/**
 * All that the layers above an engine know about a parameter set.
 *
 * @param settings for the native core
 * @param dimension of the LWE samples in which ciphertexts rest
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

  /** Returns the bytes of one sample with its mask written out. */
  public int sampleBytes() {
    return (dimension + 1) * Integer.BYTES;
  }
}
