// The NTRU engine: one polynomial as the accumulator. Wu et al., "Bootstrapping optimization techniques for the FINAL
// scheme", Algorithms 1 and 2.
#pragma once

#include "engine/engine.h"

namespace bootlace {

extern const EngineFactory kNtruFactory;

}  // namespace bootlace
