// Distributions of masks, keys and errors.
#pragma once

#include <span>
#include <vector>

#include "kernel/buffer.h"
#include "math/prng.h"

namespace bootlace {

/// Uniform over {0, 1} or over {-1, 0, 1}, or Gaussian with a deviation of 3.2.
enum class KeyDistribution : u8 { kBinary, kTernary, kGaussian };

using SecretKey = SecretVector<i8>;

/// Neither branches nor indexes on what it draws.
SecretKey sample_key(Prng& prng, KeyDistribution distribution, std::size_t size);

/// Uniform over ternary keys with so many non-zero coefficients. Neither branches nor indexes on what it draws.
SecretKey sample_sparse_key(Prng& prng, std::size_t weight, std::size_t size);

/// -1 and 1 each with chance 1 / (3 * narrowing^2), else 0: a variance of 2/3 over narrowing^2. Does not branch.
i64 sample_ternary(Prng& prng, u64 narrowing) noexcept;

/// Whether every coefficient is one that the distribution gives.
bool follows(const SecretKey& key, KeyDistribution distribution) noexcept;

/// Uniform modulo an odd q, centred. Stored keys depend on the method: cut each 64-bit word of the stream to the bit
/// length of q, and skip those that are q or more.
void sample_uniform(Prng& prng, i64 q, std::span<i64> out) noexcept;

/// The discrete Gaussian around zero, by inversion at 63 bits of precision.
/// Every draw reads the whole table, so nothing branches or indexes on the result.
class Gaussian {
 public:
  /// For a deviation from 1 to 64.
  explicit Gaussian(double stddev);

  i64 operator()(Prng& prng) const noexcept;

 private:
  std::vector<u64> tails_;  // Entry k is 2^63 times the chance that |x| > k.
};

}  // namespace bootlace
