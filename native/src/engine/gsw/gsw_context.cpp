#include "engine/gsw/gsw_context.h"

#include <bit>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

KeySwitchShape switch_of(const Settings& settings, std::size_t from, std::size_t to) {
  return {from, to, settings.number("modulus_bits", 1, kTorusBits), settings.number("base_bits", 1, kTorusBits),
          settings.number<std::size_t>("digits", 1, kTorusBits)};
}

}  // namespace

GswContext::GswContext(const Settings& settings, const Target& chosen_target)
    : target(&chosen_target),
      ring(settings.number<std::size_t>("circulant_degree", 2, kMaxDegree), settings.list("prime"), chosen_target),
      dimension(settings.number<std::size_t>("dimension", 1, kMaxDegree)),
      terms(settings.number<std::size_t>("terms", 2, kMaxDegree)),
      depth(settings.number<std::size_t>("depth", 0, 8)),
      radix(settings.number<std::size_t>("radix", 1, terms)),
      shrinks(settings.number("shrinks", 0, 1) == 1),
      automorphisms{settings.number<std::size_t>("cosets", 1, kMaxDegree),
                    settings.number("automorphism_base_bits", 1, 16)},
      error_stddev(settings.real("error_stddev")),
      exit_switch(switch_of(settings.under("exit."), ring.degree(), dimension)) {
  if (!amortized()) {
    entry_switch = switch_of(settings.under("entry."), dimension, terms);
    return;
  }
  require(std::has_single_bit(terms) && (ring.degree() - 1) % (2 * terms) == 0, "2N must divide p - 1");
  require(std::has_single_bit(radix) &&
              std::countr_zero(radix) * (depth - 1) <= static_cast<std::size_t>(std::countr_zero(terms)),
          "the layers of the inverse NTT must fit N");
  require(!shrinks || ring.levels() > depth, "shrinking needs more primes than layers");
  const auto degree = settings.number<std::size_t>("packing_degree", terms, kMaxDegree);
  packing.push_back(gadget_ring_of(settings.under("packing."), degree, chosen_target));
  if (degree > terms) packing.push_back(gadget_ring_of(settings.under("ring_switch."), degree, chosen_target));
  for (const GadgetRing& own : packing) {
    require(own.method() == ProductMethod::kDirect && own.gadget().divisor == 1, "packing takes plain digits");
  }
}

}  // namespace bootlace
