#include "math/sampling.h"

#include <bit>
#include <cmath>

#include "math/require.h"

namespace bootlace {

namespace {

constexpr double kKeyStddev = 3.2;
constexpr int kLargestGaussianKey = 32;  // The sampler's table ends before ten deviations.

}  // namespace

SecretKey sample_key(Prng& prng, KeyDistribution distribution, std::size_t size) {
  const bool ternary = distribution == KeyDistribution::kTernary;
  SecretKey key(size);
  if (distribution == KeyDistribution::kGaussian) {
    const Gaussian gaussian(kKeyStddev);
    for (i8& coefficient : key) coefficient = static_cast<i8>(gaussian(prng));
    return key;
  }
  for (i8& coefficient : key) {
    // Scaling a whole word, in place of rejection, is biased by less than 2^-64.
    const auto draw = static_cast<int>((u128{prng.next()} * (ternary ? 3 : 2)) >> 64);
    coefficient = static_cast<i8>(draw - (ternary ? 1 : 0));
  }
  return key;
}

SecretKey sample_sparse_key(Prng& prng, std::size_t weight, std::size_t size) {
  SecretKey key(size);
  u64 left = weight;
  for (std::size_t i = 0; i < size; ++i) {
    // Selection sampling: a position is taken with the chance that is left over the positions that are left.
    const u64 taken = (static_cast<u64>((u128{prng.next()} * (size - i)) >> 64) - left) >> 63;
    key[i] = static_cast<i8>(taken * (2 * (prng.next() & 1) - 1));
    left -= taken;
  }
  return key;
}

i64 sample_ternary(Prng& prng, u64 narrowing) noexcept {
  const u64 outcomes = 3 * narrowing * narrowing;
  const auto draw = static_cast<u64>((u128{prng.next()} * outcomes) >> 64);
  return static_cast<i64>((draw - 2) >> 63) * (2 * static_cast<i64>(draw & 1) - 1);
}

bool follows(const SecretKey& key, KeyDistribution distribution) noexcept {
  const int highest = distribution == KeyDistribution::kGaussian ? kLargestGaussianKey : 1;
  const int lowest = distribution == KeyDistribution::kBinary ? 0 : -highest;
  int signs = 0;
  for (const i8 coefficient : key) signs |= (coefficient - lowest) | (highest - coefficient);
  return signs >= 0;
}

void sample_uniform(Prng& prng, i64 q, std::span<i64> out) noexcept {
  const u64 mask = std::bit_ceil(static_cast<u64>(q)) - 1;
  for (std::size_t filled = 0; filled < out.size();) {
    // Draws into the unfilled part and packs the accepted words to its front, which avoids a branch on each.
    const std::span<i64> fresh = out.subspan(filled);
    prng.fill(std::as_writable_bytes(fresh));
    for (const i64 word : fresh) {
      const auto candidate = static_cast<i64>(static_cast<u64>(word) & mask);
      out[filled] = center(candidate, q);
      filled += candidate < q ? 1 : 0;
    }
  }
}

Gaussian::Gaussian(double stddev) {
  require(stddev >= 1 && stddev <= 64, "the error deviation must be from 1 to 64");
  // Beyond ten deviations the tail is below 2^-75. Summing inward keeps the small entries precise.
  const auto bound = static_cast<std::size_t>(10 * stddev) + 1;
  std::vector<long double> beyond(bound + 1, 0);
  for (std::size_t k = bound; k > 0; --k) {
    const long double z = static_cast<long double>(k) / stddev;
    beyond[k - 1] = beyond[k] + 2 * std::exp(-z * z / 2);
  }
  for (const long double weight : beyond) {
    const auto tail = static_cast<u64>(std::round(std::ldexp(weight / (1 + beyond[0]), 63)));
    if (tail != 0) tails_.push_back(tail);
  }
}

i64 Gaussian::operator()(Prng& prng) const noexcept {
  const u64 word = prng.next();
  u64 magnitude = 0;
  for (const u64 tail : tails_) magnitude += ((word >> 1) - tail) >> 63;
  const u64 sign = 0 - (word & 1);
  return static_cast<i64>((magnitude ^ sign) - sign);
}

}  // namespace bootlace
