#include "math/roots.h"

#include "math/ring.h"
#include "reference.h"

namespace bootlace {
namespace {

TEST(Primes, MatchTrialDivisionAndRejectStrongPseudoprimes) {
  for (u64 n = 0; n < 5000; ++n) {
    bool prime = n >= 2;
    for (u64 d = 2; d * d <= n; ++d) prime = prime && n % d != 0;
    ASSERT_EQ(is_prime(n), prime) << n;
  }
  EXPECT_FALSE(is_prime(3215031751));
  EXPECT_FALSE(is_prime(3825123056546413051));
  EXPECT_TRUE(is_prime((u64{1} << 61) - 1));
}

TEST(Primes, BelowALimitAreFoundOrRefused) {
  EXPECT_EQ(ntt_prime_below(u64{1} << 27, 1024), 134215681U);
  EXPECT_EQ(ntt_prime_below(12290, 1024), 12289U);
  EXPECT_THROW(ntt_prime_below(12289, 1024), std::invalid_argument);
}

TEST(CompositeRoots, AreEachPrimesOwnRootAndMultiplyCorrectly) {
  constexpr std::size_t kDegree = 128;
  for (const std::vector<u64>& primes : std::vector<std::vector<u64>>{
           {257, 769}, {12289, 18433}, {40961, 12289, 18433}, {268369921, 4169729}, {257, 769, 3329, 7681, 7937}}) {
    const RingTables tables = ring_tables(kDegree, primes);
    EXPECT_EQ(tables.root_powers[kDegree], tables.modulus - 1);
    for (const u64& prime : primes) {
      EXPECT_EQ(tables.root_powers[1] % prime, ring_tables(kDegree, {&prime, 1}).root_powers[1]);
    }
    for (const Target* target : supported_targets()) {
      const Ring ring(kDegree, primes, *target);
      Prng prng = test_prng(primes[0]);
      const Values a = random_values(prng, ring.modulus(), kDegree);
      const Values b = random_values(prng, ring.modulus(), kDegree);
      Values product(kDegree);
      ring.multiply(a, b, product);
      for (std::size_t k = 0; k < kDegree; ++k) ASSERT_EQ(product[k], product_coefficient(a, b, k, ring.modulus()));
    }
  }
}

TEST(CompositeRoots, RefuseUnsuitableModuli) {
  for (const std::vector<u64>& primes :
       std::vector<std::vector<u64>>{{}, {2049}, {7681}, {12289, 12289}, {281474976694273, 134215681}}) {
    EXPECT_THROW(ring_tables(1024, primes), std::invalid_argument);
  }
  EXPECT_THROW(ring_tables(1000, std::vector<u64>{4001}), std::invalid_argument);
}

}  // namespace
}  // namespace bootlace
