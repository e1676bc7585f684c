package dev.bootlace.lowlevel;

import dev.bootlace.NtruParameters;

/** Stands for one NGS key, by object identity, in all that was made with it. */
final class NgsIdentity {
  private final NtruParameters parameters;

  NgsIdentity(NtruParameters parameters) {
    this.parameters = parameters;
  }

  NtruParameters parameters() {
    return parameters;
  }

  long modulus() {
    return parameters.firstProduct().modulus();
  }

  /** Returns a ciphertext's coefficients, if it is under this key. */
  long[] wordsOf(NgsScalar ciphertext) {
    if (ciphertext.identity() != this) {
      throw new IllegalArgumentException("the ciphertext is under another NGS key");
    }
    return ciphertext.coefficients();
  }
}
