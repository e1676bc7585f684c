package dev.bootlace.internal.params;

import dev.bootlace.KeyDistribution;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.text.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What makes a BFV set valid. Errors name fields as JSON does. */
public final class BfvRules {
  private static final int MAX_PRIMES = 64;
  private static final int MAX_LEAVES = 256;
  private static final int MAX_DECODING_PRIMES = 8;
  private static final int MAX_DIGITS = 16;

  /** Up to here, products with split scalars are exact in doubles. */
  private static final int CHAIN_PRIME_BITS = 43;

  private static final int PRIME_BITS = 48;
  private static final long MAX_MEMORY = 8L << 30;

  private BfvRules() {}

  public static void check(BfvShape set) {
    int degree = set.ringDegree();
    int plain = set.plaintextModulus();
    Checks.requirePowerOfTwo("ring_degree", degree, 128, 65536);
    Moduli.requirePrime("plaintext_modulus", plain, degree, 20);
    Checks.requireRange("table_bits", set.tableBits(), 1, Math.min(16, Moduli.bits(plain) - 3));
    // Wider tables have a narrower margin than gates, which leaves room for a majority anyway.
    Checks.requireRange("input_weight", set.inputWeight(), set.tableBits() > 2 ? 1 : 3, 1 << 16);
    Checks.requireRange("bit_modulus", set.bitModulus(), 3, 4);
    Checks.require(
        set.errorStddev() >= 1 && set.errorStddev() <= 64,
        "error_stddev",
        set.errorStddev(),
        "from 1 to 64");
    Checks.requireRange("output_bits", set.outputBits(), 8, 32);

    Checks.requirePowerOfTwo("lwe_dimension", set.lweDimension(), 16, Math.min(8192, degree / 2));
    Checks.require(
        set.lweKey() != KeyDistribution.BINARY,
        "lwe_key",
        JsonObject.spell(set.lweKey()),
        "ternary or gaussian");
    int mostWeight = set.lweKey() == KeyDistribution.TERNARY ? 2 * set.lweDimension() / 3 : 0;
    Checks.requireRange("lwe_key_weight", set.lweKeyWeight(), 0, mostWeight);

    Checks.requireRange("baby_bits", set.babyBits(), 2, 8);
    Checks.requireRange("giant_bits", set.giantBits(), 1, 8);
    int leafDegree = 1 << (set.babyBits() + set.giantBits());
    Checks.require(
        (plain - 1) % leafDegree == 0 && (plain - 1) / leafDegree <= MAX_LEAVES,
        "2^(baby_bits + giant_bits)",
        leafDegree,
        "a divisor of plaintext_modulus - 1 that leaves at most " + MAX_LEAVES);

    for (int step = 0; step < set.switches().size(); step++) {
      BfvShape.Switch next = set.switches().get(step);
      String field = step + 1 < set.switches().size() ? "intermediate_switch" : "key_switch";
      if (step + 1 < set.switches().size()) {
        Checks.requirePowerOfTwo(
            field + ".dimension", next.dimension(), 2 * set.lweDimension(), degree / 2);
      }
      Moduli.requirePrime(field + ".modulus", next.modulus(), set.degreeOf(step), PRIME_BITS);
      int bits = Moduli.bits(next.modulus());
      Checks.requireRange(
          field + ".base_bits",
          next.baseBits(),
          (bits + MAX_DIGITS - 1) / MAX_DIGITS,
          Math.min(16, bits - 1));
    }
  }

  public static void check(BfvShape set, BfvChain chain) {
    List<Long> primes = chain.primes();
    int above = 1 + set.polynomial().levels();
    Checks.requireRange(
        "the count of primes",
        chain.topLevel(),
        above + 1,
        above + Math.min(above, MAX_DECODING_PRIMES));
    Checks.requireRange(
        "the count of special_primes",
        primes.size() - chain.topLevel(),
        1,
        MAX_PRIMES - chain.topLevel());
    Set<Long> seen = new HashSet<>(Set.of((long) set.plaintextModulus()));
    for (int i = 0; i < primes.size(); i++) {
      boolean special = i >= chain.topLevel();
      String field = special ? "one of special_primes" : "one of primes";
      Moduli.requirePrime(
          field, primes.get(i), set.ringDegree(), special ? PRIME_BITS : CHAIN_PRIME_BITS);
      Checks.require(
          seen.add(primes.get(i)),
          field,
          primes.get(i),
          "unlike the others and the plaintext modulus");
    }
  }

  public static void checkMemory(EngineProfile profile) {
    Checks.require(
        profile.serverKeyMemory() <= MAX_MEMORY,
        "the server key's memory",
        profile.serverKeyMemory() + " bytes",
        "at most 8 GiB; use fewer primes or smaller dimensions");
    Checks.require(
        profile.batching().workingMemory() <= MAX_MEMORY,
        "the working memory of a batch",
        profile.batching().workingMemory() + " bytes",
        "at most 8 GiB; use fewer powers, leaves or levels");
  }
}
