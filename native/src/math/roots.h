// Primes and roots of unity for negacyclic transforms.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/ring_kernel.h"

namespace bootlace {

inline constexpr std::size_t kMaxDegree = std::size_t{1} << 17;

/// x^-1 mod q for public, coprime x and q, by Euclid's algorithm, since q may be composite.
u64 inverse_mod(u64 x, u64 q) noexcept;

/// Exact for every 64-bit number.
bool is_prime(u64 n) noexcept;

/// The smallest generator of the units modulo a prime whose p - 1 has no factor above 2^16.
u64 primitive_root(u64 prime) noexcept;

/// The largest prime below `limit` that is 1 mod 2 * degree.
u64 ntt_prime_below(u64 limit, std::size_t degree);

/// The ring modulo a product of distinct primes, each 1 mod 2 * degree. Its root is, modulo each prime, the smallest
/// with psi^N = -1, joined as in Li et al., "Faster bootstrapping via modulus raising and composite NTT", Algorithm 2.
RingTables ring_tables(std::size_t degree, std::span<const u64> primes);

}  // namespace bootlace
