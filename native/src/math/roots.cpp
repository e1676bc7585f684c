#include "math/roots.h"

#include <array>
#include <bit>
#include <utility>

#include "math/require.h"

namespace bootlace {
namespace {

struct Root {
  u64 modulus;
  u64 value;
};

u64 smallest_root(std::size_t degree, u64 prime) noexcept {
  u64 root = 1;
  for (u64 base = 2; pow_mod(root, degree, prime) != prime - 1; ++base) {
    root = pow_mod(base, (prime - 1) / (2 * degree), prime);
  }
  const u64 square = mul_mod(root, root, prime);
  u64 smallest = root;
  for (std::size_t i = 1; i < degree; ++i) {
    root = mul_mod(root, square, prime);
    smallest = std::min(smallest, root);
  }
  return smallest;
}

/// CrootGen of Algorithm 2. The paper's shortened form of Equation 2 swaps the two roots; this is the corrected one.
Root composite_root(std::size_t degree, std::span<const u64> primes) {
  if (primes.size() == 1) return {primes[0], smallest_root(degree, primes[0])};
  const Root one = composite_root(degree, primes.first(primes.size() / 2));
  const Root two = composite_root(degree, primes.subspan(primes.size() / 2));
  const u64 difference = one.value + one.modulus - two.value % one.modulus;
  const u64 lift = mul_mod(difference, inverse_mod(two.modulus, one.modulus), one.modulus);
  return {one.modulus * two.modulus, two.value + two.modulus * lift};
}

void require_degree(std::size_t degree) {
  require(degree >= 2 && degree <= kMaxDegree && std::has_single_bit(degree),
          "the degree must be a power of two from 2 to 131072");
}

}  // namespace

u64 inverse_mod(u64 x, u64 q) noexcept {
  i64 coefficient = 1;
  i64 previous = 0;
  for (u64 rest = x % q, larger = q; rest > 1; larger = std::exchange(rest, larger % rest)) {
    previous = std::exchange(coefficient, previous - static_cast<i64>(larger / rest) * coefficient);
  }
  return to_residue(coefficient, static_cast<i64>(q));
}

bool is_prime(u64 n) noexcept {
  // Miller-Rabin; the first twelve primes as bases leave no pseudoprime below 2^64.
  constexpr std::array<u64, 12> kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  const int twos = std::countr_zero(n - 1);
  for (const u64 base : kBases) {
    if (n % base == 0) return n == base;
    u64 x = pow_mod(base, (n - 1) >> twos, n);
    if (x == 1) continue;
    for (int i = 1; i < twos && x != n - 1; ++i) x = mul_mod(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

u64 primitive_root(u64 prime) noexcept {
  const auto generates = [prime](u64 base) {
    for (u64 factor = 2, rest = prime - 1; rest > 1; ++factor) {
      if (rest % factor == 0 && pow_mod(base, (prime - 1) / factor, prime) == 1) return false;
      while (rest % factor == 0) rest /= factor;
    }
    return true;
  };
  u64 base = 2;
  while (!generates(base)) ++base;
  return base;
}

u64 ntt_prime_below(u64 limit, std::size_t degree) {
  require_degree(degree);
  require(limit >= 2 && limit <= u64{1} << kMaxModulusBits, "the limit must be from 2 to 2^62");
  for (u64 candidate = (limit - 2) / (2 * degree) * (2 * degree) + 1; candidate > 1; candidate -= 2 * degree) {
    if (is_prime(candidate)) return candidate;
  }
  throw std::invalid_argument("no prime below " + std::to_string(limit) + " is 1 mod " + std::to_string(2 * degree));
}

RingTables ring_tables(std::size_t degree, std::span<const u64> primes) {
  require_degree(degree);
  require(!primes.empty(), "a modulus needs at least one prime");
  u128 product = 1;
  for (const u64 prime : primes) {
    require(prime % (2 * degree) == 1 && is_prime(prime), "each factor must be a prime that is 1 mod twice the degree");
    require(product % prime != 0, "the primes must be distinct");
    product *= prime;
    require(product >> kMaxModulusBits == 0, "the modulus must be below 2^62");
  }
  const Root root = composite_root(degree, primes);
  RingTables tables{degree, root.modulus, std::vector<u64>(2 * degree, 1)};
  for (std::size_t i = 1; i < 2 * degree; ++i) {
    tables.root_powers[i] = mul_mod(tables.root_powers[i - 1], root.value, root.modulus);
  }
  return tables;
}

}  // namespace bootlace
