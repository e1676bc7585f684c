// The parameters of the RGSW engine, with the tables that follow from them.
#pragma once

#include "engine/settings.h"
#include "scheme/lwe_key_switch.h"
#include "scheme/rgsw.h"

namespace bootlace {

struct RgswContext {
  RgswContext(const Settings& settings, const Target& chosen_target);

  const Target* target;
  GadgetRing ring;
  KeyDistribution ring_key;
  KeyDistribution lwe_key;
  KeySwitchShape key_switch;
  double error_stddev;
};

}  // namespace bootlace
