// Arithmetic on single residues, for odd moduli below 2^62.
#pragma once

#include <algorithm>
#include <cstdint>

namespace bootlace {

using i8 = std::int8_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using i128 = __int128;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using u128 = unsigned __int128;

/// Four times a modulus must fit a word, which lazy butterflies need.
inline constexpr int kMaxModulusBits = 62;

/// a * b mod q. Divides, so it is for public values outside inner loops.
constexpr u64 mul_mod(u64 a, u64 b, u64 q) noexcept { return static_cast<u64>(u128{a} * b % q); }

constexpr u64 pow_mod(u64 base, u64 exponent, u64 q) noexcept {
  u64 result = 1 % q;
  for (; exponent != 0; exponent >>= 1, base = mul_mod(base, base, q)) {
    if ((exponent & 1) != 0) result = mul_mod(result, base, q);
  }
  return result;
}

/// q^-1 mod 2^64 for odd q. Newton's iteration doubles the three bits that q itself gets right.
constexpr u64 inverse_mod_word(u64 q) noexcept {
  u64 inverse = q;
  for (int step = 0; step < 5; ++step) inverse *= 2 - q * inverse;
  return inverse;
}

/// The representative of x in [-(q-1)/2, (q-1)/2], for |x| < 3q/2. Does not branch.
constexpr i64 center(i64 x, i64 q) noexcept {
  const i64 half = q >> 1;
  return x - (q & ((half - x) >> 63)) + (q & ((x + half) >> 63));
}

/// The representative of x in [0, q), for |x| < q. Does not branch.
constexpr u64 to_residue(i64 x, i64 q) noexcept { return static_cast<u64>(x + (q & (x >> 63))); }

/// A constant w < q with floor(2^64 * w / q), which turns a modular product into three plain ones.
/// Harvey, "Faster arithmetic for number-theoretic transforms", section 2, after Shoup.
struct ShoupFactor {
  u64 value;
  u64 quotient;

  constexpr ShoupFactor(u64 w, u64 q) noexcept : value(w), quotient(static_cast<u64>((u128{w} << 64) / q)) {}

  /// w * x mod q in [0, 2q), for any x.
  [[nodiscard]] constexpr u64 times_lazy(u64 x, u64 q) const noexcept {
    return x * value - static_cast<u64>((u128{x} * quotient) >> 64) * q;
  }

  /// w * x mod q, centred, for |x| < q. Does not branch.
  [[nodiscard]] constexpr i64 times(i64 x, i64 q) const noexcept {
    return center(static_cast<i64>(times_lazy(to_residue(x, q), static_cast<u64>(q))) - q, q);
  }
};

/// Reduces secret words, without the division that would leak their size through time.
class Reducer {
 public:
  explicit constexpr Reducer(i64 q) noexcept
      : q_(q), shift_((i64{1} << kMaxModulusBits) / q * q), one_(1, static_cast<u64>(q)) {}

  /// The centred residue of x, for |x| <= 2^61.
  constexpr i64 operator()(i64 x) const noexcept {
    return center(static_cast<i64>(one_.times_lazy(static_cast<u64>(x + shift_), static_cast<u64>(q_))) - q_, q_);
  }

 private:
  i64 q_;
  i64 shift_;  // A multiple of q that makes x positive.
  ShoupFactor one_;
};

}  // namespace bootlace
