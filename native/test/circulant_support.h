// What the tests of the circulant ring and of the GSW engine share.
#pragma once

#include "math/roots.h"
#include "reference.h"
#include "scheme/clwe.h"

namespace bootlace {

/// The largest below 2^48 that are 1 mod 2p(p - 1).
inline std::vector<u64> circulant_primes(u64 p, std::size_t count) {
  const u64 step = 2 * p * (p - 1);
  std::vector<u64> primes;
  for (u64 candidate = (u64{1} << 48) / step * step + 1; primes.size() < count; candidate -= step) {
    if (is_prime(candidate)) primes.push_back(candidate);
  }
  return primes;
}

}  // namespace bootlace
