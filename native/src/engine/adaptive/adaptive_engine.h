// Two engines under one ciphertext key: RGSW for few samples, and BFV for many. It knows them only as Engines.
#pragma once

#include "engine/engine.h"

namespace bootlace {

extern const EngineFactory kAdaptiveFactory;

}  // namespace bootlace
