#pragma once

#include <memory>

#include "kernel/limb_kernel.h"
#include "kernel/ring_kernel.h"

namespace bootlace {

/// The portable LimbKernel, which computes in 64-bit integers and centres every result.
std::unique_ptr<LimbKernel> new_scalar_limb_kernel(const RingTables& tables);

}  // namespace bootlace
