package dev.bootlace.internal.params;

/**
 * A key for hybrid key switching, as the native core lays it out.
 *
 * @param level the highest that it serves
 * @param raising so many of the next primes raise the modulus
 * @param digitPrimes primes in each digit
 */
public record SwitchShape(int level, int raising, int digitPrimes) {
  int digits() {
    return (level + digitPrimes - 1) / digitPrimes;
  }
}
