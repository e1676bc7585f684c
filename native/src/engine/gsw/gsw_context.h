// The parameters of the GSW engine, with the tables that follow from them.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/settings.h"
#include "scheme/gsw_automorphisms.h"
#include "scheme/lwe_key_switch.h"

namespace bootlace {

struct GswContext {
  GswContext(const Settings& settings, const Target& chosen_target);

  /// Whether a batch shares an inverse NTT. Otherwise each value has a chain of its own: section 5.1.
  [[nodiscard]] bool amortized() const noexcept { return depth > 0; }

  /// The primes of the last layer, and of GSW outputs.
  [[nodiscard]] std::size_t top_level() const noexcept {
    return ring.levels() - (amortized() && shrinks ? depth - 1 : 0);
  }

  const Target* target;
  CirculantRing ring;
  std::size_t dimension;  ///< Of the key that ciphertexts rest under.
  std::size_t terms;      ///< N, the length of the binary key z that is decrypted with in the exponent.
  std::size_t depth;      ///< rho, the layers of the inverse NTT.
  std::size_t radix;      ///< m.
  bool shrinks;
  AutomorphismShape automorphisms;
  double error_stddev;

  /// If amortized, the ring that packs, and then the one that switches to z unless the first is under z.
  std::vector<GadgetRing> packing;
  KeySwitchShape entry_switch{};  ///< Otherwise, the switch to z.
  KeySwitchShape exit_switch;
};

}  // namespace bootlace
