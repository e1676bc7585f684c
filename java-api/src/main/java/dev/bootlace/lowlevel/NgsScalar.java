package dev.bootlace.lowlevel;

/** A scalar NGS ciphertext: one polynomial modulo Q, whose phase is f times it. Immutable. */
public final class NgsScalar {
  private final NgsIdentity identity;
  private final long[] words;

  NgsScalar(NgsIdentity identity, long[] words) {
    this.identity = identity;
    this.words = words;
  }

  public long[] coefficients() {
    return words.clone();
  }

  public NgsScalar add(NgsScalar other) {
    return with(Residues.addTimes(words, 1, identity.wordsOf(other), identity.modulus()));
  }

  public NgsScalar subtract(NgsScalar other) {
    return with(Residues.addTimes(words, -1, identity.wordsOf(other), identity.modulus()));
  }

  /** Adds a polynomial in the clear to the message. */
  public NgsScalar addPlain(long[] message) {
    Residues.requireMessage(message, words.length, identity.modulus());
    return with(Residues.addTimes(words, 1, message, identity.modulus()));
  }

  /** Multiplies the message by X^exponent, for any exponent, without adding noise. */
  public NgsScalar multiplyByMonomial(int exponent) {
    return with(Residues.rotate(words, words.length, exponent, identity.modulus()));
  }

  NgsIdentity identity() {
    return identity;
  }

  private NgsScalar with(long[] coefficients) {
    return new NgsScalar(identity, coefficients);
  }
}
