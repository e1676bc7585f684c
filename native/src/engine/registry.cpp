#include <stdexcept>
#include <string>

#include "engine/adaptive/adaptive_engine.h"
#include "engine/bfv/bfv_engine.h"
#include "engine/engine.h"
#include "engine/gsw/gsw_engine.h"
#include "engine/ntru/ntru_engine.h"
#include "engine/rgsw/rgsw_engine.h"

namespace bootlace {

const EngineFactory& find_engine(std::string_view name) {
  for (const EngineFactory* factory : {&kRgswFactory, &kNtruFactory, &kBfvFactory, &kGswFactory, &kAdaptiveFactory}) {
    if (factory->name == name) return *factory;
  }
  throw std::invalid_argument("there is no engine called " + std::string(name));
}

}  // namespace bootlace
