package dev.bootlace.internal.params;

import java.util.List;

/**
 * The primes that a bootstrap runs down.
 *
 * @param primes from the lowest level up, and then the special ones
 * @param topLevel the count without the special ones
 * @param decodingLevel at which slots move to coefficients
 * @param decodingStages in which they do
 * @param digitPrimes in each digit of the inner product's rotations
 */
public record BfvChain(
    List<Long> primes, int topLevel, int decodingLevel, int decodingStages, int digitPrimes) {

  SwitchShape phaseKey() {
    return new SwitchShape(topLevel, primes.size() - topLevel, digitPrimes);
  }

  SwitchShape squareKey() {
    return new SwitchShape(topLevel - 1, primes.size() - topLevel + 1, digitPrimes + 1);
  }

  SwitchShape decodingKey() {
    return new SwitchShape(decodingLevel, decodingLevel + 1, decodingLevel);
  }
}
