// Modular arithmetic on vectors of signed residues, in 32-bit integers or in doubles. Part of vector_target.cpp.
//
// Both kinds offer the same operations, with these bounds for a modulus q:
//
//              q below   operands up to   multiply gives   sum of products gives
//   int32       2^27         16q              1.25q               1.53q
//   double      2^48         16q              0.625q              1.75q
//   tight       2^50          4q              0.625q              0.5q
//
// `reduce` gives at most 0.51q, and `center` the one representative below q/2, from at most 1.49q.
#pragma once

#include <hwy/highway.h>

#include <cmath>
#include <cstddef>
#include <string_view>

#include "kernel/modular.h"

HWY_BEFORE_NAMESPACE();
namespace bootlace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A constant factor, centred, with its quotient by the modulus.
template <class Word>
struct Factor {
  Word value;
  Word quotient;
};

class Int32Lanes {
 public:
  using Word = i32;
  using Tag = hn::ScalableTag<Word>;
  using Vec = hn::Vec<Tag>;
  static constexpr std::string_view kName = "int32";
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr int kModulusBits = 27;
  static constexpr std::size_t kMaxDegree = 4096;  // Twelve forward layers of 1.25q fit under 16q.
  static constexpr bool kTight = false;
  static constexpr int kMontgomeryBits = 32;

  struct Factors {
    Vec value;
    Vec even_quotient;
    Vec odd_quotient;  // Held in the even lanes, which are those that MulEven reads.
  };

  /// Sums of products, kept in 64 bits so that one Montgomery reduction serves them all.
  struct Sum {
    hn::Vec<hn::ScalableTag<i64>> even;
    hn::Vec<hn::ScalableTag<i64>> odd;
  };

  class RoundingShift {
   public:
    HWY_INLINE explicit RoundingShift(int bits)
        : half_(hn::Set(Tag(), (1 << bits) >> 1)), odd_(hn::Set(Tag(), bits == 0 ? 0 : 1)), bits_(bits) {}
    /// round(x / 2^bits), halves to even.
    [[nodiscard]] HWY_INLINE Vec down_to_even(Vec x) const {
      return down(hn::Sub(x, hn::AndNot(hn::ShiftRightSame(x, bits_), odd_)));
    }
    /// round(x / 2^bits), halves up.
    [[nodiscard]] HWY_INLINE Vec down(Vec x) const { return hn::ShiftRightSame(hn::Add(x, half_), bits_); }
    /// x - y * 2^bits.
    [[nodiscard]] HWY_INLINE Vec remainder(Vec x, Vec y) const { return hn::Sub(x, hn::ShiftLeftSame(y, bits_)); }

   private:
    Vec half_;
    Vec odd_;
    int bits_;
  };

  HWY_INLINE explicit Int32Lanes(i64 q)
      : q_(hn::Set(Tag(), static_cast<Word>(q))),
        half_(hn::Set(Tag(), static_cast<Word>(q / 2))),
        word_inverse_(hn::Set(Tag(), static_cast<Word>(inverse_mod_word(static_cast<u64>(q))))),
        reciprocal_(hn::Set(Floats(), static_cast<float>(1.0 / static_cast<double>(q)))) {}

  static Factor<Word> factor(i64 w, i64 q) {
    const double quotient = std::ldexp(static_cast<double>(w), 32) / static_cast<double>(q);
    return {static_cast<Word>(w), static_cast<Word>(std::llround(quotient))};
  }

  static HWY_INLINE Factors broadcast(Factor<Word> w) {
    const Vec quotient = hn::Set(Tag(), w.quotient);
    return {hn::Set(Tag(), w.value), quotient, quotient};
  }

  /// From a vector of quotients followed by one of values. kPaired says that lanes 2i and 2i + 1 are equal.
  template <bool kPaired>
  static HWY_INLINE Factors load_factors(const Word* from) {
    const Vec quotient = hn::Load(Tag(), from);
    return {hn::Load(Tag(), from + kLanes), quotient, kPaired ? quotient : hn::DupOdd(quotient)};
  }

  /// Shoup's product. The estimated quotient is floored, so the result lies in (-0.25q, 1.25q).
  [[nodiscard]] HWY_INLINE Vec multiply(Vec x, const Factors& w) const {
    const Vec quotient = high_halves(hn::MulEven(x, w.even_quotient), hn::MulEven(hn::DupOdd(x), w.odd_quotient));
    return hn::Sub(hn::Mul(x, w.value), hn::Mul(quotient, q_));
  }

  [[nodiscard]] HWY_INLINE Vec reduce(Vec x) const { return hn::Sub(x, hn::Mul(estimate_quotient(x), q_)); }

  [[nodiscard]] HWY_INLINE Vec center(Vec x) const {
    // Of the three candidates only one lies in [0, q); the others are larger as unsigned numbers.
    const hn::RebindToUnsigned<Tag> du;
    const auto shifted = hn::BitCast(du, hn::Add(x, half_));
    const auto q = hn::BitCast(du, q_);
    return hn::Sub(hn::BitCast(Tag(), hn::Min(shifted, hn::Min(hn::Add(shifted, q), hn::Sub(shifted, q)))), half_);
  }

  /// round(x / q) exactly, for a quotient below 3 * 2^20.
  [[nodiscard]] HWY_INLINE Vec divide(Vec x) const {
    const Vec estimate = estimate_quotient(x);
    const Vec rest = hn::Sub(x, hn::Mul(estimate, q_));
    const Vec too_low = hn::VecFromMask(Tag(), hn::Gt(rest, half_));
    const Vec too_high = hn::VecFromMask(Tag(), hn::Lt(rest, hn::Neg(half_)));
    return hn::Add(hn::Sub(estimate, too_low), too_high);
  }

  /// x * y. Reads one word past y's vector, which brings its odd lanes into place without a shuffle.
  static HWY_INLINE Sum product(Vec x, const Word* y) {
    return {hn::MulEven(x, hn::Load(Tag(), y)), hn::MulEven(hn::DupOdd(x), hn::LoadU(Tag(), y + 1))};
  }

  static HWY_INLINE void add_product(Sum& sum, std::size_t /*term*/, Vec x, const Word* y) {
    const Sum next = product(x, y);
    sum = {hn::Add(sum.even, next.even), hn::Add(sum.odd, next.odd)};
  }

  /// sum / 2^32 mod q. Each term adds at most 16q * 0.51q / 2^32 < 0.255q to Montgomery's 0.5q.
  [[nodiscard]] HWY_INLINE Vec finish(const Sum& sum, std::size_t terms) const {
    const Vec result = high_halves(clear_low_half(sum.even), clear_low_half(sum.odd));
    return terms > 4 ? reduce(result) : result;
  }

 private:
  using Floats = hn::ScalableTag<float>;
  using Wide = hn::Vec<hn::ScalableTag<i64>>;

  static HWY_INLINE Vec high_halves(Wide even, Wide odd) {
    return hn::OddEven(hn::BitCast(Tag(), odd), hn::DupOdd(hn::BitCast(Tag(), even)));
  }

  [[nodiscard]] HWY_INLINE Wide clear_low_half(Wide x) const {
    const Wide multiple = hn::MulEven(hn::BitCast(Tag(), x), word_inverse_);
    return hn::Sub(x, hn::MulEven(hn::BitCast(Tag(), multiple), q_));
  }

  /// x / q to within 1/2 + 2^-23 |x / q|. Adding 1.5 * 2^23 leaves the rounded quotient in the low bits.
  [[nodiscard]] HWY_INLINE Vec estimate_quotient(Vec x) const {
    const auto rounder = hn::Set(Floats(), 0x1.8p23F);
    const auto rounded = hn::MulAdd(hn::ConvertTo(Floats(), x), reciprocal_, rounder);
    return hn::Sub(hn::BitCast(Tag(), rounded), hn::BitCast(Tag(), rounder));
  }

  Vec q_;
  Vec half_;
  Vec word_inverse_;
  hn::Vec<Floats> reciprocal_;
};

/// Integers held in doubles. FMA gives the low half of a product, so every step is exact while operands are below 2^52.
/// Van der Hoeven, Lecerf and Quintin, "Modular SIMD arithmetic in Mathemagix".
template <int kBits>
class DoubleLanes {
 public:
  using Word = double;
  using Tag = hn::ScalableTag<Word>;
  using Vec = hn::Vec<Tag>;
  using Sum = Vec;
  static constexpr std::string_view kName = "double";
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr int kModulusBits = kBits;
  static constexpr std::size_t kMaxDegree = std::size_t{1} << 17;
  static constexpr bool kTight = kBits > 48;
  static constexpr int kMontgomeryBits = 0;

  struct Factors {
    Vec value;
    Vec quotient;
  };

  class RoundingShift {
   public:
    HWY_INLINE explicit RoundingShift(int bits)
        : nudge_(hn::Set(Tag(), bits == 0 ? 0.0 : 0.5)),
          down_(hn::Set(Tag(), 1.0 / static_cast<double>(i64{1} << bits))),
          up_(hn::Set(Tag(), static_cast<double>(i64{1} << bits))) {}
    /// round(x / 2^bits), halves to even.
    [[nodiscard]] HWY_INLINE Vec down_to_even(Vec x) const { return round_product(x, down_); }
    /// round(x / 2^bits), halves up: half a unit more is never a tie.
    [[nodiscard]] HWY_INLINE Vec down(Vec x) const { return round_product(hn::Add(x, nudge_), down_); }
    /// x - y * 2^bits.
    [[nodiscard]] HWY_INLINE Vec remainder(Vec x, Vec y) const { return hn::NegMulAdd(y, up_, x); }

   private:
    Vec nudge_;
    Vec down_;
    Vec up_;
  };

  HWY_INLINE explicit DoubleLanes(i64 q)
      : q_(hn::Set(Tag(), static_cast<double>(q))), reciprocal_(hn::Set(Tag(), 1.0 / static_cast<double>(q))) {}

  static Factor<Word> factor(i64 w, i64 q) {
    return {static_cast<double>(w), static_cast<double>(w) / static_cast<double>(q)};
  }

  static HWY_INLINE Factors broadcast(Factor<Word> w) { return {hn::Set(Tag(), w.value), hn::Set(Tag(), w.quotient)}; }

  template <bool kPaired>
  static HWY_INLINE Factors load_factors(const Word* from) {
    return {hn::Load(Tag(), from + kLanes), hn::Load(Tag(), from)};
  }

  [[nodiscard]] HWY_INLINE Vec multiply(Vec x, const Factors& w) const {
    return remainder(x, w.value, hn::Mul(x, w.value), round_product(x, w.quotient));
  }

  /// Exactly centred: the reciprocal's error, 2^-53 |x / q|, is less than any quotient's distance 1/(2q) from a tie.
  [[nodiscard]] HWY_INLINE Vec reduce(Vec x) const { return hn::NegMulAdd(divide(x), q_, x); }
  [[nodiscard]] HWY_INLINE Vec center(Vec x) const { return reduce(x); }
  [[nodiscard]] HWY_INLINE Vec divide(Vec x) const { return round_product(x, reciprocal_); }

  /// x * y mod q, below q in size.
  [[nodiscard]] HWY_INLINE Sum product(Vec x, const Word* y) const {
    const Vec factor = hn::Load(Tag(), y);
    const Vec high = hn::Mul(x, factor);
    return remainder(x, factor, high, divide(high));
  }

  HWY_INLINE void add_product(Sum& sum, std::size_t term, Vec x, const Word* y) const {
    sum = hn::Add(term % 2 == 0 ? reduce(sum) : sum, product(x, y));
  }

  [[nodiscard]] HWY_INLINE Vec finish(Sum sum, std::size_t terms) const {
    return kTight || terms > 2 ? reduce(sum) : sum;
  }

 private:
  /// round(x * y) with one rounding, for |x * y| < 2^51.
  static HWY_INLINE Vec round_product(Vec x, Vec y) {
    const Vec rounder = hn::Set(Tag(), 0x1.8p52);
    return hn::Sub(hn::MulAdd(x, y, rounder), rounder);
  }

  /// x * y - quotient * q, where `high` is x * y rounded to a double.
  [[nodiscard]] HWY_INLINE Vec remainder(Vec x, Vec y, Vec high, Vec quotient) const {
    return hn::Add(hn::NegMulAdd(quotient, q_, high), hn::MulSub(x, y, high));
  }

  Vec q_;
  Vec reciprocal_;
};

}  // namespace bootlace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
