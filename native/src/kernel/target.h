// The instruction sets that this build holds.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "kernel/limb_kernel.h"
#include "kernel/ring_kernel.h"

namespace bootlace {

/// sum += weights * matrix, wrapping. The matrix has one row for each weight, each as long as the sum.
/// Both start on a cache line, and a row is a whole number of lines.
template <class Word>
using AddRows = void (*)(const Word* matrix, std::span<const i32> weights, std::span<Word> sum) noexcept;

struct Target {
  std::string_view name;
  /// Picks the narrowest words that hold the modulus, and the scalar kernel where no vector one fits.
  std::unique_ptr<RingKernel> (*new_ring_kernel)(const RingTables& tables);
  AddRows<u16> add_rows_16;
  AddRows<u32> add_rows_32;
  /// For a degree of at least 128.
  std::unique_ptr<LimbKernel> (*new_limb_kernel)(const RingTables& tables);
};

extern const Target kScalarTarget;
extern const Target kAvx2Target;
extern const Target kAvx512Target;
extern const Target kNeonTarget;
extern const Target kHexlTarget;   ///< HEXL for every modulus that it takes.
extern const Target kMixedTarget;  ///< HEXL only where it is faster than our AVX-512 kernel.

/// Our own targets that this CPU runs, fastest first. The scalar one is last.
std::span<const Target* const> own_targets() noexcept;

/// Those, and HEXL's where the build has it, in the order of preference. Any after the scalar one must be forced.
std::vector<const Target*> supported_targets();

}  // namespace bootlace
