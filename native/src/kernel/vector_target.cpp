// One vector target. CMake compiles this file once for each, and names it in the BOOTLACE_TARGET macros.
//
// The instruction set is switched on by Highway's pragmas, never by compiler flags. Inline functions of the standard
// library therefore stay portable, whichever copy the linker keeps.
#include <hwy/highway.h>

#include <algorithm>

#include "kernel/target.h"
#include "kernel/vector_limb.h"
#include "kernel/vector_ring.h"

static_assert(HWY_TARGET == HWY_BASELINE_TARGETS, "this compiler cannot build the requested Highway target");

HWY_BEFORE_NAMESPACE();
namespace bootlace::HWY_NAMESPACE {
namespace {

std::unique_ptr<RingKernel> new_ring_kernel(const RingTables& tables) {
  if (VectorRing<Int32Lanes>::fits(tables)) return std::unique_ptr<RingKernel>(new VectorRing<Int32Lanes>(tables));
  if (VectorRing<DoubleLanes<48>>::fits(tables))
    return std::unique_ptr<RingKernel>(new VectorRing<DoubleLanes<48>>(tables));
  if (VectorRing<DoubleLanes<50>>::fits(tables))
    return std::unique_ptr<RingKernel>(new VectorRing<DoubleLanes<50>>(tables));
  return kScalarTarget.new_ring_kernel(tables);
}

std::unique_ptr<LimbKernel> new_limb_kernel(const RingTables& tables) {
  return std::unique_ptr<LimbKernel>(new VectorLimb(tables));
}

/// Memory sets the pace here, so rows of weight zero are never read; weights are public. Four rows share each pass over
/// the sum, while the four after them are fetched.
template <class Word>
void add_rows(const Word* matrix, std::span<const i32> weights, std::span<Word> sum) noexcept {
  constexpr std::size_t kRows = 4;
  const hn::ScalableTag<Word> d;
  const std::size_t width = sum.size();
  const Word* ahead[kRows];
  Word ahead_weights[kRows];
  std::size_t next = 0;
  // Takes the next rows that count, padded with zero weights. Returns whether there were any.
  const auto advance = [&] {
    std::size_t found = 0;
    for (; next < weights.size() && found < kRows; ++next) {
      ahead[found] = matrix + next * width;
      ahead_weights[found] = static_cast<Word>(weights[next]);
      found += weights[next] != 0 ? 1 : 0;
    }
    std::fill(ahead + found, ahead + kRows, matrix);
    std::fill(ahead_weights + found, ahead_weights + kRows, Word{0});
    return found > 0;
  };
  for (bool more = advance(); more;) {
    const Word* rows[kRows];
    hn::Vec<decltype(d)> factors[kRows];
    BOOTLACE_UNROLL
    for (std::size_t r = 0; r < kRows; ++r) {
      rows[r] = ahead[r];
      factors[r] = hn::Set(d, ahead_weights[r]);
    }
    more = advance();
    for (std::size_t line = 0; line < width; line += kCacheLine / sizeof(Word)) {
      BOOTLACE_UNROLL
      for (const Word* row : ahead) __builtin_prefetch(row + line);
      BOOTLACE_UNROLL
      for (std::size_t i = 0; i < kCacheLine / sizeof(Word); i += hn::Lanes(d)) {
        auto total = hn::Load(d, sum.data() + line + i);
        BOOTLACE_UNROLL
        for (std::size_t r = 0; r < kRows; ++r)
          total = hn::Add(total, hn::Mul(factors[r], hn::Load(d, rows[r] + line + i)));
        hn::Store(total, d, sum.data() + line + i);
      }
    }
  }
}

}  // namespace
}  // namespace bootlace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace bootlace {

constinit const Target BOOTLACE_TARGET_SYMBOL{BOOTLACE_TARGET_NAME, HWY_NAMESPACE::new_ring_kernel,
                                              HWY_NAMESPACE::add_rows<u16>, HWY_NAMESPACE::add_rows<u32>,
                                              HWY_NAMESPACE::new_limb_kernel};

}  // namespace bootlace
