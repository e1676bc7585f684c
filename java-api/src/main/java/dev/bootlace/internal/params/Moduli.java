package dev.bootlace.internal.params;

import dev.bootlace.internal.Checks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Moduli that have a negacyclic NTT: products of distinct primes, each 1 mod twice the degree. */
public final class Moduli {
  public static final long LIMIT = 1L << 62;

  private Moduli() {}

  public static int bits(long modulus) {
    return Long.SIZE - Long.numberOfLeadingZeros(modulus);
  }

  /** Returns the bytes of a stored residue. */
  static int bytes(long modulus) {
    return (bits(modulus) + 7) / 8;
  }

  static long primeAbove(long limit, int degree) {
    long step = 2L * degree;
    long candidate = (limit + step - 1) / step * step + 1;
    while (!isPrime(BigInteger.valueOf(candidate))) {
      candidate += step;
    }
    return candidate;
  }

  static void requirePrime(String field, long value, int degree, int maxBits) {
    long limit = 1L << maxBits;
    if (value <= 1
        || value >= limit
        || value % (2L * degree) != 1
        || !isPrime(BigInteger.valueOf(value))) {
      long nearby = primeBelow(Math.min(Math.max(value, 2), limit), degree);
      Checks.require(
          false,
          field,
          value,
          "a prime below 2^%s that is 1 mod %s; try %s"
              .formatted(maxBits, 2L * degree, nearby == 0 ? primeAbove(1, degree) : nearby));
    }
  }

  /** Returns the largest suitable prime below the limit, or 0 if there is none. */
  public static long primeBelow(long limit, int degree) {
    long step = 2L * degree;
    for (long candidate = (limit - 2) / step * step + 1; candidate > 1; candidate -= step) {
      if (isPrime(BigInteger.valueOf(candidate))) {
        return candidate;
      }
    }
    return 0;
  }

  /** Returns the prime factors in rising order, or throws if the modulus is unsuitable. */
  public static long[] primesOf(String field, long modulus, int degree) {
    Checks.require(modulus > 1 && modulus < LIMIT, field, modulus, "above 1 and below 2^62");
    List<Long> primes = new ArrayList<>();
    if (modulus % (2L * degree) == 1) {
      factor(BigInteger.valueOf(modulus), primes);
    }
    long[] suitable =
        primes.stream().mapToLong(p -> p).filter(p -> p % (2L * degree) == 1).distinct().toArray();
    if (suitable.length == 0 || suitable.length != primes.size()) {
      long nearby = primeBelow(modulus, degree);
      Checks.require(
          false,
          field,
          modulus,
          "a prime that is 1 mod "
              + 2L * degree
              + ", or a product of distinct ones; try "
              + (nearby == 0 ? "a larger one" : nearby));
    }
    Arrays.sort(suitable);
    return suitable;
  }

  private static boolean isPrime(BigInteger n) {
    return n.isProbablePrime(64);
  }

  /** Pollard's rho, which takes about 2^16 steps for the hardest odd number below 2^62. */
  private static void factor(BigInteger n, List<Long> primes) {
    if (isPrime(n)) {
      primes.add(n.longValueExact());
      return;
    }
    BigInteger root = n.sqrt();
    BigInteger divisor = root.multiply(root).equals(n) ? root : n;
    for (BigInteger c = BigInteger.ONE; divisor.equals(n); c = c.add(BigInteger.ONE)) {
      BigInteger slow = BigInteger.TWO;
      BigInteger fast = BigInteger.TWO;
      do {
        slow = slow.pow(2).add(c).mod(n);
        fast = fast.pow(2).add(c).mod(n).pow(2).add(c).mod(n);
        divisor = slow.subtract(fast).gcd(n);
      } while (divisor.equals(BigInteger.ONE));
    }
    factor(divisor, primes);
    factor(n.divide(divisor), primes);
  }
}
