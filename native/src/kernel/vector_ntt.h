// The negacyclic NTT on vectors, for either kind of lane. Part of vector_target.cpp.
//
// Wide passes do up to three layers on whole vectors. The tail pass does the last two such layers, and then those
// inside a vector by exchanging lanes between two of them. Nothing is put back in order: a pair of vectors ends with
// its even positions in the first and its odd ones in the second.
#pragma once

#include <hwy/highway.h>

#include <bit>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "kernel/ring_kernel.h"
#include "kernel/vector_lanes.h"

// Loops over a few vectors must unroll fully for those to stay in registers.
#define BOOTLACE_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace bootlace::HWY_NAMESPACE {

/// Treats (a, b) as 2 x 2 matrices of kWidth-lane cells and transposes each. Its own inverse.
template <std::size_t kWidth, class Tag, class Vec>
HWY_INLINE void exchange(Tag d, Vec& a, Vec& b) {
  constexpr std::size_t kBytes = kWidth * sizeof(hn::TFromD<Tag>);
  const Vec first = a;
  if constexpr (kBytes == 4) {
    a = hn::OddEven(hn::DupEven(b), first);
    b = hn::OddEven(b, hn::DupOdd(first));
  } else if constexpr (kBytes == 8) {
    const hn::Repartition<u64, Tag> cells;
    a = hn::BitCast(d, hn::InterleaveLower(cells, hn::BitCast(cells, first), hn::BitCast(cells, b)));
    b = hn::BitCast(d, hn::InterleaveUpper(cells, hn::BitCast(cells, first), hn::BitCast(cells, b)));
  } else if constexpr (2 * kBytes == sizeof(Vec)) {
    a = hn::ConcatLowerLower(d, b, first);
    b = hn::ConcatUpperUpper(d, b, first);
  } else {
    a = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b), first);
    b = hn::OddEvenBlocks(b, hn::SwapAdjacentBlocks(first));
  }
}

template <class Lanes, bool kInverse>
class VectorNtt {
 public:
  using Word = typename Lanes::Word;

  explicit VectorNtt(const RingTables& tables)
      : degree_(tables.degree),
        q_(static_cast<i64>(tables.modulus)),
        lane_twiddles_(tables.degree / (2 * kLanes) * kLaneLayers * kLaneStep * sizeof(Word)) {
    const std::size_t pairs = degree_ / (2 * kLanes);
    for (std::size_t block = 0; block < 2 * pairs; ++block) twiddles_.push_back(twiddle(tables, block));
    auto* out = reinterpret_cast<Word*>(lane_twiddles_.data());
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      for (std::size_t width = 1; width < kLanes; width *= 2, out += kLaneStep) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          const Factor<Word> w = twiddle(tables, ((pairs + pair) * kLanes + lane) / width);
          if constexpr (!kBareTwiddles) out[lane] = w.quotient;
          out[kLaneStep - kLanes + lane] = w.value;
        }
      }
    }
  }

  /// Which output of the textbook in-place transform lies at a position.
  static constexpr std::size_t index_at(std::size_t position) noexcept {
    return position / (2 * kLanes) * (2 * kLanes) + 2 * (position % kLanes) + position / kLanes % 2;
  }

  void run(Word* x, Lookahead& ahead) const noexcept {
    const std::size_t tail_blocks = degree_ / (4 * kLanes);
    const int wide_layers = std::countr_zero(tail_blocks);
    // The outermost pass takes up the odd layer, since the bounds of all others rest on their having two.
    const int outer_layers = wide_layers % 2 == 0 ? 0 : std::min(wide_layers, 3);
    const std::size_t outer_blocks = std::size_t{1} << outer_layers;
    if constexpr (kInverse) {
      tail_pass(x, ahead);
      for (std::size_t blocks = tail_blocks / 4; blocks >= outer_blocks; blocks /= 4) wide_pass<2>(x, blocks, ahead);
    }
    if (outer_layers == 1) wide_pass<1>(x, 1, ahead);
    if (outer_layers == 3) wide_pass<3>(x, 1, ahead);
    if constexpr (!kInverse) {
      for (std::size_t blocks = outer_blocks; blocks < tail_blocks; blocks *= 4) wide_pass<2>(x, blocks, ahead);
      tail_pass(x, ahead);
    }
  }

 private:
  using Tag = typename Lanes::Tag;
  using Vec = typename Lanes::Vec;
  using Factors = typename Lanes::Factors;
  static constexpr std::size_t kLanes = Lanes::kLanes;
  static constexpr std::size_t kLaneLayers = std::countr_zero(kLanes);
  // A butterfly is one long chain of dependent steps, so the passes work on this many groups of four vectors at once.
  static constexpr std::size_t kGroups = 2;
  // With quotients, the twiddles inside vectors take three times the polynomial's bytes and push it out of cache.
  // Doubles need none, for products of up to q in place of 0.625q. Forward that is affordable: 17 layers stay below
  // 13q.
  static constexpr bool kBareTwiddles = !kInverse && !Lanes::kTight && std::is_floating_point_v<Word>;
  static constexpr std::size_t kLaneStep = kBareTwiddles ? kLanes : 2 * kLanes;
  // A transform of the widest 32-bit vectors has so few steps that each must fetch more, to bring in a whole key.
  static constexpr std::size_t kTailLines = kLanes == 16 ? 2 : 1;

  static Factor<Word> twiddle(const RingTables& tables, std::size_t block) {
    const auto q = static_cast<i64>(tables.modulus);
    return Lanes::factor(center(static_cast<i64>(tables.twiddle(block, kInverse)), q), q);
  }

  /// Cooley-Tukey forward, where values grow by one product a layer. Gentleman-Sande back, where `low` doubles.
  static HWY_INLINE void butterfly(const Lanes& lanes, Vec& low, Vec& high, const Factors& w) {
    if constexpr (kInverse) {
      const Vec difference = hn::Sub(low, high);
      low = hn::Add(low, high);
      high = lanes.multiply(difference, w);
    } else {
      const Vec turned = lanes.multiply(high, w);
      high = hn::Sub(low, turned);
      low = hn::Add(low, turned);
    }
  }

  /// kLayers layers on kCount groups of 2^kLayers vectors. Group g lies in block `block + g * kBlockStep`.
  ///
  /// Forward, only tight lanes reduce: the one input that is never multiplied, which keeps outputs below 1.75q.
  /// Back, two layers multiply a bound by four. Reducing the sum of sums brings it down to that of two products, and
  /// tight lanes reduce those too.
  template <std::size_t kLayers, std::size_t kCount, std::size_t kBlockStep>
  static HWY_INLINE void vector_layers(const Lanes& lanes, const Factor<Word>* twiddles, std::size_t block, Vec* v) {
    constexpr std::size_t kSize = std::size_t{1} << kLayers;
    if constexpr (!kInverse && Lanes::kTight && kLayers == 2) reduce_every<4, kCount * kSize>(lanes, v);
    BOOTLACE_UNROLL
    for (std::size_t step = 0; step < kLayers; ++step) {
      const std::size_t layer = kInverse ? kLayers - 1 - step : step;
      const std::size_t half = kSize >> (layer + 1);
      BOOTLACE_UNROLL
      for (std::size_t i = 0; i < kCount * kSize / 2; ++i) {
        const std::size_t low = i / half * 2 * half + i % half;
        const std::size_t own_block = ((block + low / kSize * kBlockStep) << layer) + low % kSize / (2 * half);
        butterfly(lanes, v[low], v[low + half], Lanes::broadcast(twiddles[own_block]));
      }
      if (kInverse && step == 1) {
        reduce_every<4, kCount * kSize>(lanes, v);
        if constexpr (Lanes::kTight) reduce_every<4, kCount * kSize - 1>(lanes, v + 1);
      }
    }
  }

  template <std::size_t kStep, std::size_t kCount>
  static HWY_INLINE void reduce_every(const Lanes& lanes, Vec* v) {
    BOOTLACE_UNROLL
    for (std::size_t i = 0; i < kCount; i += kStep) v[i] = lanes.reduce(v[i]);
  }

  /// The layers inside vectors, for each pair of v, from step kStep on.
  /// Back, sums are reduced at the end, and before they pass eight times their first bound (tight lanes: four times).
  template <std::size_t kStep = 0>
  static HWY_INLINE void lane_layers(const Lanes& lanes, const Word* twiddles, Vec* v) {
    constexpr std::size_t kLayer = kInverse ? kStep : kLaneLayers - 1 - kStep;
    constexpr bool kLast = kStep + 1 == kLaneLayers;
    constexpr bool kReduce = kInverse && (kLast || kStep == (Lanes::kTight ? 1 : 2));
    BOOTLACE_UNROLL
    for (std::size_t pair = 0; pair < 2 * kGroups; ++pair) {
      Vec& low = v[2 * pair];
      Vec& high = v[2 * pair + 1];
      const Word* own = twiddles + (pair * kLaneLayers + kLayer) * kLaneStep;
      if constexpr (!kInverse) exchange<std::size_t{1} << kLayer>(Tag(), low, high);
      if constexpr (kBareTwiddles) {
        const Vec turned = lanes.product(high, own);
        high = hn::Sub(low, turned);
        low = hn::Add(low, turned);
      } else {
        butterfly(lanes, low, high, Lanes::template load_factors<kLayer != 0>(own));
      }
      if constexpr (kReduce) low = lanes.reduce(low);
      if constexpr (kInverse) exchange<std::size_t{1} << kLayer>(Tag(), low, high);
    }
    if constexpr (!kLast) lane_layers<kStep + 1>(lanes, twiddles, v);
  }

  template <std::size_t kLayers>
  HWY_NOINLINE void wide_pass(Word* HWY_RESTRICT x, std::size_t blocks, Lookahead& caller_ahead) const noexcept {
    constexpr std::size_t kSize = std::size_t{1} << kLayers;
    constexpr std::size_t kCount = 4 * kGroups / kSize;
    const Lanes lanes(q_);
    const Factor<Word>* HWY_RESTRICT twiddles = twiddles_.data();
    const std::size_t gap = degree_ / blocks / kSize;
    Lookahead ahead = caller_ahead;
    for (std::size_t block = blocks; block < 2 * blocks; ++block, x += kSize * gap) {
      for (Word* at = x; at != x + gap; at += kCount * kLanes) {
        Vec v[kCount * kSize];
        BOOTLACE_UNROLL
        for (std::size_t i = 0; i < kCount * kSize; ++i)
          v[i] = hn::Load(Tag(), at + i % kSize * gap + i / kSize * kLanes);
        ahead.fetch<1>();
        vector_layers<kLayers, kCount, 0>(lanes, twiddles, block, v);
        ahead.fetch<1>();
        BOOTLACE_UNROLL
        for (std::size_t i = 0; i < kCount * kSize; ++i)
          hn::Store(v[i], Tag(), at + i % kSize * gap + i / kSize * kLanes);
      }
    }
    caller_ahead = ahead;
  }

  HWY_NOINLINE void tail_pass(Word* HWY_RESTRICT x, Lookahead& caller_ahead) const noexcept {
    const Lanes lanes(q_);
    const Factor<Word>* HWY_RESTRICT twiddles = twiddles_.data();
    const auto* lane_twiddles = reinterpret_cast<const Word*>(lane_twiddles_.data());
    const std::size_t blocks = degree_ / (4 * kLanes);
    Lookahead ahead = caller_ahead;
    for (std::size_t block = blocks; block < 2 * blocks; block += kGroups) {
      Vec v[4 * kGroups];
      BOOTLACE_UNROLL
      for (std::size_t i = 0; i < 4 * kGroups; ++i) v[i] = hn::Load(Tag(), x + i * kLanes);
      ahead.fetch<kTailLines>();
      if constexpr (kInverse) lane_layers(lanes, lane_twiddles, v);
      ahead.fetch<kTailLines>();
      vector_layers<2, kGroups, 1>(lanes, twiddles, block, v);
      ahead.fetch<kTailLines>();
      if constexpr (!kInverse) lane_layers(lanes, lane_twiddles, v);
      ahead.fetch<kTailLines>();
      BOOTLACE_UNROLL
      for (std::size_t i = 0; i < 4 * kGroups; ++i) hn::Store(v[i], Tag(), x + i * kLanes);
      x += 4 * kGroups * kLanes;
      lane_twiddles += 2 * kGroups * kLaneStep * kLaneLayers;
    }
    caller_ahead = ahead;
  }

  std::size_t degree_;
  i64 q_;
  std::vector<Factor<Word>> twiddles_;  // By block, down to blocks of two vectors.
  Buffer lane_twiddles_;                // By pair of vectors, then by layer from the narrowest: any quotients, values.
};

}  // namespace bootlace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
