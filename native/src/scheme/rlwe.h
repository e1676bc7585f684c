// RLWE samples: 2N centred coefficients, the mask a and then the body b. The phase is b - a * s.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "math/ring.h"
#include "math/sampling.h"

namespace bootlace {

/// A secret of a ring, which must outlive it.
class RlweKey {
 public:
  /// Where the ring packs several, each gets its own error: `lanes` has what is 1 in one of them and 0 in the others.
  RlweKey(const Ring& ring, const SecretKey& key, double error_stddev, std::span<const u64> lanes = {});

  /// out = polynomial * s. The spans may be the same.
  void multiply(std::span<const i64> polynomial, std::span<i64> out) const {
    ring_->multiply(polynomial, key_[0], out);
  }

  /// body = mask * s + message + a fresh error.
  void encrypt(std::span<const i64> mask, std::span<const i64> message, Prng& prng, std::span<i64> body) const;

  /// The phase of a sample modulo q, which must divide the ring's modulus.
  void phase(std::span<const i64> sample, i64 q, std::span<i64> out) const;

 private:
  const Ring* ring_;
  Gaussian error_;
  std::vector<ShoupFactor> lanes_;
  Polys key_;
};

/// out = X^exponent * in, for an exponent below 2N.
void rotate(std::span<const i64> in, std::size_t exponent, std::span<i64> out) noexcept;

/// The constant coefficient of a sample modulo q, as an LWE sample on the torus under the coefficients of s.
/// Li et al., section 2.7.1.
void extract_sample(std::span<const i64> sample, i64 q, std::span<u32> out) noexcept;

}  // namespace bootlace
