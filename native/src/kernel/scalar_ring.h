// RingKernel on 64-bit words, for moduli below 2^62. Every value is centred between operations.
#pragma once

#include <algorithm>
#include <vector>

#include "kernel/ring_kernel.h"

namespace bootlace {

/// round(x / 2^bits), halves up.
constexpr i64 round_shift(i64 x, int bits) noexcept { return (x + ((i64{1} << bits) >> 1)) >> bits; }

class ScalarRing : public RingKernel {
 public:
  explicit ScalarRing(const RingTables& tables)
      : RingKernel(tables.degree, sizeof(i64)),
        degree_(tables.degree),
        q_(static_cast<i64>(tables.modulus)),
        q_inverse_(inverse_mod_word(tables.modulus)),
        scale_(static_cast<u64>((u128{tables.inverse_degree()} << 64) % tables.modulus), tables.modulus) {
    for (std::size_t i = 0; i < degree_; ++i) {
      forward_.emplace_back(tables.twiddle(i, false), tables.modulus);
      inverse_.emplace_back(tables.twiddle(i, true), tables.modulus);
      exponents_.push_back(2 * tables.reversed(i) + 1);
    }
    for (const u64 power : tables.root_powers) powers_.emplace_back(power, tables.modulus);
  }

  [[nodiscard]] std::string_view word_type() const noexcept override { return "int64"; }

  [[nodiscard]] std::size_t exponent_at(std::size_t position) const noexcept override { return exponents_[position]; }

  void pack(std::span<const i64> values, Poly out) const noexcept override {
    std::copy(values.begin(), values.end(), words(out));
  }

  void unpack(ConstPoly in, i64 /*modulus*/, std::span<i64> values) const noexcept override {
    std::copy_n(words(in), degree_, values.begin());
  }

  /// Harvey, "Faster arithmetic for number-theoretic transforms", Algorithm 4: values stay in [0, 4q).
  void forward(Poly poly, Lookahead& /*ahead*/) const noexcept override {
    const auto q = static_cast<u64>(q_);
    u64* x = to_residues(poly);
    for (std::size_t blocks = 1, half = degree_ / 2; half != 0; blocks *= 2, half /= 2) {
      for (std::size_t block = 0; block < blocks; ++block) {
        const ShoupFactor w = forward_[blocks + block];
        for (u64 *low = x + 2 * half * block, *end = low + half; low != end; ++low) {
          const u64 kept = std::min(*low, *low - 2 * q);
          const u64 turned = w.times_lazy(low[half], q);
          *low = kept + turned;
          low[half] = kept + 2 * q - turned;
        }
      }
    }
    to_centred(x);
  }

  /// The same paper's Algorithm 3: values stay in [0, 2q).
  void inverse(Poly poly, Lookahead& /*ahead*/) const noexcept override {
    const auto q = static_cast<u64>(q_);
    u64* x = to_residues(poly);
    for (std::size_t blocks = degree_ / 2, half = 1; blocks != 0; blocks /= 2, half *= 2) {
      for (std::size_t block = 0; block < blocks; ++block) {
        const ShoupFactor w = inverse_[blocks + block];
        for (u64 *low = x + 2 * half * block, *end = low + half; low != end; ++low) {
          const u64 sum = *low + low[half];
          low[half] = w.times_lazy(*low + 2 * q - low[half], q);
          *low = std::min(sum, sum - 2 * q);
        }
      }
    }
    to_centred(x);
  }

  void make_multiplier(Poly poly) const noexcept override {
    for (i64& x : std::span(words(poly), degree_)) x = scale_.times(x, q_);
  }

  void multiply(ConstPoly spectra, ConstPoly multipliers, std::size_t terms, std::size_t columns,
                Poly products) const noexcept override {
    for (std::size_t column = 0; column < columns; ++column) {
      i64* sum = words(products + column * stride());
      std::fill_n(sum, degree_, 0);
      for (std::size_t term = 0; term < terms; ++term) {
        const i64* x = words(spectra + term * stride());
        const i64* y = words(multipliers + (term * columns + column) * stride());
        for (std::size_t i = 0; i < degree_; ++i) sum[i] = center(sum[i] + montgomery_product(x[i], y[i]), q_);
      }
    }
  }

  void subtract_rotated(ConstPoly other, std::size_t exponent, Poly product) const noexcept override {
    for (std::size_t i = 0; i < degree_; ++i) {
      const ShoupFactor& factor = powers_[(exponent * exponents_[i]) & (2 * degree_ - 1)];
      words(product)[i] = center(words(product)[i] - factor.times(words(other)[i], q_), q_);
    }
  }

  void decompose(ConstPoly in, const Gadget& gadget, Poly digits) const noexcept override {
    for (std::size_t i = 0; i < degree_; ++i) write_digits(words(in)[i], i, gadget, digits);
  }

  void decompose_difference(Poly in, std::size_t exponent, const Gadget& gadget, Poly digits) const noexcept override {
    const i64* x = words(in);
    for (std::size_t i = 0; i < degree_; ++i) {
      const std::size_t source = (i - exponent) & (2 * degree_ - 1);
      const i64 rotated = source < degree_ ? x[source] : -x[source - degree_];
      write_digits(center(rotated - x[i], gadget.modulus), i, gadget, digits);
    }
  }

  void accumulate(ConstPoly loose, const Gadget& gadget, Poly sum) const noexcept override {
    const i64 half = gadget.divisor / 2;
    for (std::size_t i = 0; i < degree_; ++i) {
      i64 x = words(loose)[i];
      if (gadget.divisor != 1) x = (x + (x < 0 ? -half : half)) / gadget.divisor;
      words(sum)[i] = center(words(sum)[i] + x, gadget.modulus);
    }
  }

  void residues(ConstPoly in, i64 modulus, Poly out) const noexcept override {
    std::transform(words(in), words(in) + degree_, words(out), Reducer(modulus));
  }

  void add_multiple(ConstPoly in, u64 factor, Poly sum) const noexcept override {
    const ShoupFactor w(factor, static_cast<u64>(q_));
    for (std::size_t i = 0; i < degree_; ++i) words(sum)[i] = center(words(sum)[i] + w.times(words(in)[i], q_), q_);
  }

  void gather(ConstPoly in, std::size_t power, Poly out) const noexcept override {
    for (std::size_t i = 0; i < degree_; ++i) {
      const i64 value = words(in)[i * power & (degree_ - 1)];
      words(out)[i] = (i * power & degree_) == 0 ? value : -value;
    }
  }

 protected:
  static i64* words(Poly poly) noexcept { return reinterpret_cast<i64*>(poly); }
  static const i64* words(ConstPoly poly) noexcept { return reinterpret_cast<const i64*>(poly); }

  u64* to_residues(Poly poly) const noexcept {
    for (i64& x : std::span(words(poly), degree_)) x = static_cast<i64>(to_residue(x, q_));
    return reinterpret_cast<u64*>(poly);
  }

  /// From [0, 4q).
  void to_centred(u64* values) const noexcept {
    for (u64& x : std::span(values, degree_)) {
      x = static_cast<u64>(center(static_cast<i64>(std::min(x, x - 2 * static_cast<u64>(q_))) - q_, q_));
    }
  }

  std::size_t degree_;
  i64 q_;

 private:
  /// x * y / 2^64 mod q, below 9q/16 in size for centred x and y.
  [[nodiscard]] i64 montgomery_product(i64 x, i64 y) const noexcept {
    const i128 product = i128{x} * y;
    const auto multiple = static_cast<i64>(static_cast<u64>(product) * q_inverse_);
    return static_cast<i64>(product >> 64) - static_cast<i64>((i128{multiple} * q_) >> 64);
  }

  void write_digits(i64 value, std::size_t position, const Gadget& gadget, Poly digits) const noexcept {
    const i64 toward_even = gadget.dropped_bits == 0 ? 0 : ~(value >> gadget.dropped_bits) & 1;
    i64 rest = round_shift(value - toward_even, gadget.dropped_bits);
    for (std::size_t j = 1; j < gadget.digits; ++j, digits += stride()) {
      const i64 above = round_shift(rest, gadget.base_bits);
      words(digits)[position] = rest - (above << gadget.base_bits);
      rest = above;
    }
    words(digits)[position] = rest;
  }

  u64 q_inverse_;
  ShoupFactor scale_;  // 2^64 / N, which cancels Montgomery's factor and the inverse transform's.
  std::vector<ShoupFactor> forward_;
  std::vector<ShoupFactor> inverse_;
  std::vector<ShoupFactor> powers_;
  std::vector<std::size_t> exponents_;
};

}  // namespace bootlace
