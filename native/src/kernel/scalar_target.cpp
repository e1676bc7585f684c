// The portable kernel.
#include "kernel/scalar_limb.h"
#include "kernel/scalar_ring.h"
#include "kernel/target.h"

namespace bootlace {
namespace {

std::unique_ptr<RingKernel> new_ring_kernel(const RingTables& tables) { return std::make_unique<ScalarRing>(tables); }

template <class Word>
void add_rows(const Word* matrix, std::span<const i32> weights, std::span<Word> sum) noexcept {
  for (const i32 weight : weights) {
    for (std::size_t i = 0; weight != 0 && i < sum.size(); ++i) {
      sum[i] = static_cast<Word>(sum[i] + static_cast<u32>(weight) * matrix[i]);
    }
    matrix += sum.size();
  }
}

}  // namespace

constinit const Target kScalarTarget{"scalar", new_ring_kernel, add_rows<u16>, add_rows<u32>, new_scalar_limb_kernel};

}  // namespace bootlace
