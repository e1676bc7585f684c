// Public-key encryption in ring form. Lyubashevsky, Peikert and Regev, "On ideal lattices and learning with errors over
// rings", section 1.1, with products written as the inner products that LWE samples have.
#pragma once

#include <span>
#include <vector>

#include "scheme/lwe.h"

namespace bootlace {

/// Encryptions of zero whose masks are one polynomial a times 1, X, X^2 and so on, modulo X^n + 1.
struct PublicKey {
  static PublicKey generate(const SecretKey& key, int modulus_bits, const Gaussian& error, Prng& prng);

  /// A run of up to n messages: the mask a * u + errors, for a one-time secret u, and then the bodies.
  /// Neither branches nor indexes on what it draws.
  [[nodiscard]] std::vector<u32> encrypt(std::span<const u32> messages, KeyDistribution one_time, const Gaussian& error,
                                         Prng& prng) const;

  Seed seed;  ///< Its mask 0 is a.
  std::vector<u32> body;
  int modulus_bits;
};

}  // namespace bootlace
