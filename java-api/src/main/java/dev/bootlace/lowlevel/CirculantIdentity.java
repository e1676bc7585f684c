package dev.bootlace.lowlevel;

import dev.bootlace.GswParameters;
import java.util.function.LongFunction;

/** Stands for one circulant key, by object identity, in all that was made with it. */
final class CirculantIdentity {
  private final GswParameters parameters;

  CirculantIdentity(GswParameters parameters) {
    this.parameters = parameters;
  }

  GswParameters parameters() {
    return parameters;
  }

  /** Lends a ciphertext's address, if it is under this key. */
  <T> T open(CirculantValue ciphertext, LongFunction<T> work) {
    require(ciphertext.identity());
    return ciphertext.handle().call(work::apply);
  }

  /** Returns the residue of an exponent or a scalar modulo p. */
  int reduce(int value) {
    return Math.floorMod(value, parameters.circulantDegree());
  }

  void require(CirculantIdentity other) {
    if (other != this) {
      throw new IllegalArgumentException("the ciphertext is under another circulant key");
    }
  }
}
