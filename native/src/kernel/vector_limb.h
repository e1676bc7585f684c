// LimbKernel on vectors of doubles. Part of vector_target.cpp.
#pragma once

#include <hwy/highway.h>

#include <cstddef>

#include "kernel/limb_kernel.h"
#include "kernel/vector_lanes.h"
#include "kernel/vector_ntt.h"

HWY_BEFORE_NAMESPACE();
namespace bootlace::HWY_NAMESPACE {

class VectorLimb final : public LimbKernel {
 public:
  explicit VectorLimb(const RingTables& tables)
      : order_{tables.degree, tables.modulus, {}},
        q_(static_cast<i64>(tables.modulus)),
        forward_(tables),
        inverse_(tables) {}

  [[nodiscard]] std::size_t exponent_at(std::size_t position) const noexcept override {
    return 2 * order_.reversed(VectorNtt<Lanes, false>::index_at(position)) + 1;
  }

  void forward(double* limb) const noexcept override {
    Lookahead nothing;
    forward_.run(limb, nothing);
  }

  void inverse(double* limb) const noexcept override {
    Lookahead nothing;
    inverse_.run(limb, nothing);
  }

  void combine(Inputs in, std::span<const i64> factors, double* out, std::size_t count) const noexcept override {
    const Lanes lanes(q_);
    const double reciprocal = 1 / static_cast<double>(q_);
    for (std::size_t i = 0; i < count; i += kBlock * kLanes) {
      Vec sums[kBlock];
      start(nullptr, i, sums);
      for (std::size_t t = 0; t < in.size(); ++t) {
        const auto factor = static_cast<double>(factors[t]);
        const auto w = Lanes::broadcast({factor, factor * reciprocal});
        BOOTLACE_UNROLL
        for (std::size_t v = 0; v < kBlock; ++v) sums[v] = hn::Add(sums[v], lanes.multiply(load(in[t] + i, v), w));
        if (t % kLazyTerms == kLazyTerms - 1) reduce<kBlock>(lanes, sums);
      }
      finish(lanes, sums, out + i);
    }
  }

  void dot(Inputs loose, Inputs centred, const double* addend, double* out, std::size_t count) const noexcept override {
    const Lanes lanes(q_);
    for (std::size_t i = 0; i < count; i += kBlock * kLanes) {
      Vec sums[kBlock];
      start(addend, i, sums);
      for (std::size_t t = 0; t < loose.size(); ++t) {
        BOOTLACE_UNROLL
        for (std::size_t v = 0; v < kBlock; ++v) {
          sums[v] = hn::Add(sums[v], lanes.product(load(loose[t] + i, v), centred[t] + i + v * kLanes));
        }
        if (t % kLazyTerms == kLazyTerms - 1) reduce<kBlock>(lanes, sums);
      }
      finish(lanes, sums, out + i);
    }
  }

  /// Plain FMAs, two rows by four vectors at a time, for as long as the sums stay exact.
  void matrix_product(const double* left, std::size_t rows, std::size_t inner, i64 bound, const double* right,
                      std::size_t width, std::size_t stride, double* out) const noexcept override {
    const Lanes lanes(q_);
    // Up to 2^53 `reduce` is exact but may miss the centre, which the second one in `finish` mends.
    const auto run = static_cast<std::size_t>(((i64{1} << 53) - 2 * q_) / (bound * (q_ / 2)));
    for (std::size_t column = 0; column < width; column += kBlock * kLanes) {
      for (std::size_t row = 0; row < rows; row += 2) {
        Vec sums[2 * kBlock];
        start(nullptr, 0, sums);
        start(nullptr, 0, sums + kBlock);
        for (std::size_t first = 0; first < inner; first += run) {
          for (std::size_t k = first, end = std::min(inner, first + run); k < end; ++k) {
            const Vec upper = hn::Set(Tag(), left[row * inner + k]);
            const Vec lower = hn::Set(Tag(), left[(row + 1) * inner + k]);
            BOOTLACE_UNROLL
            for (std::size_t v = 0; v < kBlock; ++v) {
              const Vec x = load(right + k * stride + column, v);
              sums[v] = hn::MulAdd(upper, x, sums[v]);
              sums[kBlock + v] = hn::MulAdd(lower, x, sums[kBlock + v]);
            }
          }
          reduce<2 * kBlock>(lanes, sums);
        }
        finish(lanes, sums, out + row * stride + column);
        finish(lanes, sums + kBlock, out + (row + 1) * stride + column);
      }
    }
  }

 private:
  using Lanes = DoubleLanes<kModulusBits>;
  using Tag = Lanes::Tag;
  using Vec = Lanes::Vec;
  static constexpr std::size_t kLanes = Lanes::kLanes;
  static constexpr std::size_t kBlock = 4;      // Vectors in flight, to hide the latency of a product.
  static constexpr std::size_t kLazyTerms = 8;  // Each product is at most q, and a sum may reach 16q.

  static HWY_INLINE Vec load(const double* from, std::size_t vector) { return hn::Load(Tag(), from + vector * kLanes); }

  static HWY_INLINE void start(const double* addend, std::size_t i, Vec* sums) {
    BOOTLACE_UNROLL
    for (std::size_t v = 0; v < kBlock; ++v) sums[v] = addend == nullptr ? hn::Zero(Tag()) : load(addend + i, v);
  }

  template <std::size_t kCount>
  static HWY_INLINE void reduce(const Lanes& lanes, Vec* sums) {
    BOOTLACE_UNROLL
    for (std::size_t v = 0; v < kCount; ++v) sums[v] = lanes.reduce(sums[v]);
  }

  static HWY_INLINE void finish(const Lanes& lanes, const Vec* sums, double* out) {
    BOOTLACE_UNROLL
    for (std::size_t v = 0; v < kBlock; ++v) hn::Store(lanes.center(sums[v]), Tag(), out + v * kLanes);
  }

  RingTables order_;  // Without its powers: only for reversing bits.
  i64 q_;
  VectorNtt<Lanes, false> forward_;
  VectorNtt<Lanes, true> inverse_;
};

}  // namespace bootlace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
