// The RGSW engine: key switch, modulus switch, blind rotation, sample extraction.
// Ciphertexts rest under the ring key, so sums of them are formed before the key switch adds its noise.
#pragma once

#include "engine/engine.h"

namespace bootlace {

extern const EngineFactory kRgswFactory;

}  // namespace bootlace
