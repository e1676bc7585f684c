#include "engine/rgsw/rgsw_engine.h"

#include "engine/rgsw/rgsw_context.h"

namespace bootlace {

constinit const EngineFactory kRgswFactory = rotating_factory<RgswContext>("rgsw");

}  // namespace bootlace
