// RingKernel on vectors, for either kind of lane. Part of vector_target.cpp.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <vector>

#include "kernel/ring_kernel.h"
#include "kernel/vector_lanes.h"
#include "kernel/vector_ntt.h"

HWY_BEFORE_NAMESPACE();
namespace bootlace::HWY_NAMESPACE {

template <class Lanes>
class VectorRing final : public RingKernel {
 public:
  /// Eight of the widest vectors, which one step of a pass takes. As P > 2N, it also bounds the quotients of `divide`.
  static constexpr std::size_t kMinDegree = 128;

  static bool fits(const RingTables& tables) noexcept {
    return (tables.modulus | tables.partner) >> Lanes::kModulusBits == 0 && tables.degree >= kMinDegree &&
           tables.degree <= Lanes::kMaxDegree;
  }

  explicit VectorRing(const RingTables& tables)
      : RingKernel(tables.degree, sizeof(Word)),
        degree_(tables.degree),
        q_(static_cast<i64>(tables.modulus)),
        scale_(factor(mul_mod(tables.inverse_degree(), u64{1} << Lanes::kMontgomeryBits, tables.modulus))),
        forward_(tables),
        inverse_(tables) {
    for (const u64 power : tables.root_powers) powers_.push_back(factor(power));
    for (std::size_t position = 0; position < degree_; ++position) {
      exponents_.push_back(static_cast<u32>(2 * tables.reversed(forward_.index_at(position)) + 1));
    }
  }

  [[nodiscard]] std::string_view word_type() const noexcept override { return Lanes::kName; }

  [[nodiscard]] std::size_t exponent_at(std::size_t position) const noexcept override { return exponents_[position]; }

  void pack(std::span<const i64> values, Poly out) const noexcept override {
    for (std::size_t i = 0; i < values.size(); ++i) words(out)[i] = static_cast<Word>(values[i]);
  }

  void unpack(ConstPoly in, i64 modulus, std::span<i64> values) const noexcept override {
    const Lanes lanes(modulus);
    HWY_ALIGN Word centred[kLanes];
    for (std::size_t i = 0; i < values.size(); i += kLanes) {
      hn::Store(lanes.center(lanes.reduce(load(in, i))), Tag(), centred);
      for (std::size_t lane = 0; lane < kLanes; ++lane) values[i + lane] = static_cast<i64>(centred[lane]);
    }
  }

  void forward(Poly poly, Lookahead& ahead) const noexcept override { forward_.run(words(poly), ahead); }

  void inverse(Poly poly, Lookahead& ahead) const noexcept override { inverse_.run(words(poly), ahead); }

  void make_multiplier(Poly poly) const noexcept override {
    const Lanes lanes(q_);
    const auto scale = Lanes::broadcast(scale_);
    for (std::size_t i = 0; i < degree_; i += kLanes)
      store(lanes.reduce(lanes.multiply(load(poly, i), scale)), poly, i);
  }

  void multiply(ConstPoly spectra, ConstPoly multipliers, std::size_t terms, std::size_t columns,
                Poly products) const noexcept override {
    if (columns == 1) return multiply_columns<1, 0>(spectra, multipliers, terms, products);
    if (terms == 2) return multiply_columns<2, 2>(spectra, multipliers, terms, products);
    if (terms == 4) return multiply_columns<2, 4>(spectra, multipliers, terms, products);
    multiply_columns<2, 0>(spectra, multipliers, terms, products);
  }

  /// A position's exponent is its vector's plus its lane's, since each bit of the position sets one bit of it. So the
  /// spectrum of a monomial is one vector times one constant for each vector, and needs no table of its own.
  void subtract_rotated(ConstPoly other, std::size_t exponent, Poly product) const noexcept override {
    const Lanes lanes(q_);
    HWY_ALIGN Word by_lane[2 * kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Factor<Word> w = power(exponent * (exponents_[lane] - 1));
      by_lane[lane] = w.quotient;
      by_lane[kLanes + lane] = w.value;
    }
    const auto lane_factors = Lanes::template load_factors<false>(by_lane);
    for (std::size_t i = 0; i < degree_; i += kLanes) {
      const auto vector_factor = Lanes::broadcast(power(exponent * exponents_[i]));
      const Vec rotated = lanes.multiply(lanes.multiply(load(other, i), lane_factors), vector_factor);
      store(lanes.reduce(hn::Sub(load(product, i), rotated)), product, i);
    }
  }

  void decompose(ConstPoly in, const Gadget& gadget, Poly digits) const noexcept override {
    const Decomposer<0> decomposer(gadget, digits, stride());
    for (std::size_t i = 0; i < degree_; i += kLanes) decomposer.write(load(in, i), i);
  }

  void decompose_difference(Poly in, std::size_t exponent, const Gadget& gadget, Poly digits) const noexcept override {
    // Continuing the polynomial past its end lets one unaligned load straddle the wrap.
    store(hn::Neg(load(in, 0)), in, degree_);
    if (gadget.digits == 1) return write_difference(in, exponent, Decomposer<1>(gadget, digits, stride()));
    if (gadget.digits == 2) return write_difference(in, exponent, Decomposer<2>(gadget, digits, stride()));
    write_difference(in, exponent, Decomposer<0>(gadget, digits, stride()));
  }

  void accumulate(ConstPoly loose, const Gadget& gadget, Poly sum) const noexcept override {
    const Lanes lanes(gadget.modulus);
    const std::size_t degree = degree_;
    if (gadget.divisor == 1) {
      for (std::size_t i = 0; i < degree; i += kLanes)
        store(lanes.reduce(hn::Add(load(sum, i), load(loose, i))), sum, i);
      return;
    }
    // A multiple of PQ left in the dividend becomes a multiple of Q in the quotient.
    const Lanes divisor(gadget.divisor);
    for (std::size_t i = 0; i < degree; i += kLanes) {
      store(lanes.reduce(hn::Add(load(sum, i), divisor.divide(load(loose, i)))), sum, i);
    }
  }

  void residues(ConstPoly in, i64 modulus, Poly out) const noexcept override {
    const Lanes lanes(modulus);
    const std::size_t degree = degree_;
    for (std::size_t i = 0; i < degree; i += kLanes) store(lanes.center(lanes.reduce(load(in, i))), out, i);
  }

  void add_multiple(ConstPoly in, u64 residue, Poly sum) const noexcept override {
    const Lanes lanes(q_);
    const auto w = Lanes::broadcast(factor(residue));
    const std::size_t degree = degree_;
    for (std::size_t i = 0; i < degree; i += kLanes)
      store(lanes.reduce(hn::Add(load(sum, i), lanes.multiply(load(in, i), w))), sum, i);
  }

  void gather(ConstPoly in, std::size_t power, Poly out) const noexcept override {
    const hn::RebindToSigned<Tag> di;
    using Index = hn::TFromD<decltype(di)>;
    const std::size_t degree = degree_;
    HWY_ALIGN Index first[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) first[lane] = static_cast<Index>(lane * power & (2 * degree - 1));
    const auto step = hn::Set(di, static_cast<Index>(kLanes * power & (2 * degree - 1)));
    const auto wrap = hn::Set(di, static_cast<Index>(degree));
    const auto last = hn::Set(di, static_cast<Index>(degree - 1));
    auto source = hn::Load(di, first);
    for (std::size_t i = 0; i < degree; i += kLanes, source = hn::Add(source, step)) {
      const Vec value = hn::GatherIndex(Tag(), words(in), hn::And(source, last));
      store(hn::IfThenElse(hn::RebindMask(Tag(), hn::TestBit(source, wrap)), hn::Neg(value), value), out, i);
    }
  }

 private:
  using Word = typename Lanes::Word;
  using Tag = typename Lanes::Tag;
  using Vec = typename Lanes::Vec;
  static constexpr std::size_t kLanes = Lanes::kLanes;

  static Word* words(Poly poly) noexcept { return reinterpret_cast<Word*>(poly); }
  static const Word* words(ConstPoly poly) noexcept { return reinterpret_cast<const Word*>(poly); }
  static HWY_INLINE Vec load(ConstPoly poly, std::size_t i) { return hn::Load(Tag(), words(poly) + i); }
  static HWY_INLINE void store(Vec v, Poly poly, std::size_t i) { hn::Store(v, Tag(), words(poly) + i); }

  /// kDigits is the gadget's count of digits, or 0 to read it at run time.
  template <std::size_t kDigits>
  class Decomposer {
   public:
    HWY_INLINE Decomposer(const Gadget& gadget, Poly digits, std::size_t stride)
        : lanes_(gadget.modulus),
          dropped_(gadget.dropped_bits),
          base_(gadget.base_bits),
          count_(gadget.digits),
          digits_(digits),
          stride_(stride) {}

    HWY_INLINE void write(Vec value, std::size_t i) const {
      Vec rest = dropped_.down_to_even(lanes_.center(value));
      Poly digit = digits_;
      for (std::size_t j = 1; j < (kDigits == 0 ? count_ : kDigits); ++j, digit += stride_) {
        const Vec above = base_.down(rest);
        store(base_.remainder(rest, above), digit, i);
        rest = above;
      }
      store(rest, digit, i);
    }

   private:
    Lanes lanes_;
    typename Lanes::RoundingShift dropped_;
    typename Lanes::RoundingShift base_;
    std::size_t count_;
    Poly digits_;
    std::size_t stride_;
  };

  /// Two runs of vectors: before the source wraps and after, with opposite signs.
  template <std::size_t kDigits>
  HWY_INLINE void write_difference(ConstPoly in, std::size_t exponent, const Decomposer<kDigits>& decomposer) const {
    const std::size_t degree = degree_;
    for (std::size_t i = 0; i < degree;) {
      const std::size_t source = (i - exponent) & (2 * degree - 1);
      const std::size_t offset = source & (degree - 1);
      const std::size_t end = std::min(degree, i + degree - offset);
      const Word* from = words(in) + offset;
      if (source < degree) {
        for (; i < end; i += kLanes, from += kLanes) decomposer.write(hn::Sub(hn::LoadU(Tag(), from), load(in, i)), i);
      } else {
        for (; i < end; i += kLanes, from += kLanes) {
          decomposer.write(hn::Neg(hn::Add(hn::LoadU(Tag(), from), load(in, i))), i);
        }
      }
    }
  }

  /// kTerms is the count of terms, or 0 to read it at run time.
  template <std::size_t kColumns, std::size_t kTerms>
  HWY_NOINLINE void multiply_columns(ConstPoly spectra, ConstPoly multipliers, std::size_t given_terms,
                                     Poly products) const noexcept {
    const Lanes lanes(q_);
    const std::size_t terms = kTerms == 0 ? given_terms : kTerms;
    const std::size_t degree = degree_;
    const std::size_t step = stride();
    for (std::size_t i = 0; i < degree; i += kLanes) {
      typename Lanes::Sum sums[kColumns];
      BOOTLACE_UNROLL
      for (std::size_t c = 0; c < kColumns; ++c)
        sums[c] = lanes.product(load(spectra, i), words(multipliers + c * step) + i);
      for (std::size_t term = 1; term < terms; ++term) {
        const Vec x = load(spectra + term * step, i);
        BOOTLACE_UNROLL
        for (std::size_t c = 0; c < kColumns; ++c) {
          lanes.add_product(sums[c], term, x, words(multipliers + (term * kColumns + c) * step) + i);
        }
      }
      BOOTLACE_UNROLL
      for (std::size_t c = 0; c < kColumns; ++c) store(lanes.finish(sums[c], terms), products + c * step, i);
    }
  }

  [[nodiscard]] Factor<Word> factor(u64 residue) const {
    return Lanes::factor(center(static_cast<i64>(residue), q_), q_);
  }
  [[nodiscard]] Factor<Word> power(std::size_t exponent) const { return powers_[exponent & (2 * degree_ - 1)]; }

  std::size_t degree_;
  i64 q_;
  Factor<Word> scale_;  // Cancels Montgomery's factor and the inverse transform's.
  VectorNtt<Lanes, false> forward_;
  VectorNtt<Lanes, true> inverse_;
  std::vector<Factor<Word>> powers_;
  std::vector<u32> exponents_;
};

}  // namespace bootlace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
