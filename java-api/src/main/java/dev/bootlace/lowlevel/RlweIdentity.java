package dev.bootlace.lowlevel;

import dev.bootlace.RgswParameters;

/** Stands for one RLWE key, by object identity, in all that was made with it. */
final class RlweIdentity {
  private final RgswParameters parameters;

  RlweIdentity(RgswParameters parameters) {
    this.parameters = parameters;
  }

  RgswParameters parameters() {
    return parameters;
  }

  int degree() {
    return parameters.ringDegree();
  }

  long modulus() {
    return parameters.externalProduct().modulus();
  }

  /** Returns a ciphertext's mask and body, if it is under this key. */
  long[] wordsOf(RlweCiphertext ciphertext) {
    if (ciphertext.identity() != this) {
      throw new IllegalArgumentException("the ciphertext is under another RLWE key");
    }
    return ciphertext.words();
  }
}
