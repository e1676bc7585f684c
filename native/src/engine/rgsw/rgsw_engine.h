// The RGSW engine: an RLWE accumulator, turned by GINX, AP or LMK blind rotation.
#pragma once

#include "engine/engine.h"

namespace bootlace {

extern const EngineFactory kRgswFactory;

}  // namespace bootlace
