#include "engine/ntru/ntru_engine.h"

#include "engine/ntru/ntru_context.h"

namespace bootlace {

constinit const EngineFactory kNtruFactory = rotating_factory<NtruContext>("ntru");

}  // namespace bootlace
