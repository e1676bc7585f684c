#include "engine/rgsw/rgsw_context.h"

#include "math/roots.h"

namespace bootlace {
namespace {

Gadget gadget_of(const Settings& settings) {
  constexpr i64 kMaxModulus = i64{1} << kMaxModulusBits;
  return {
      .modulus = settings.number<i64>("modulus", 3, kMaxModulus),
      .divisor = settings.number<i64>("raising_modulus", 1, kMaxModulus),
      .dropped_bits = settings.number("dropped_bits", 0, kMaxModulusBits),
      .base_bits = settings.number("base_bits", 1, kMaxModulusBits),
      .digits = settings.number<std::size_t>("digits", 1, Gadget::kMaxDigits),
  };
}

KeyDistribution distribution_of(const Settings& settings, std::string_view name) {
  return settings.number(name, 0, 1) == 1 ? KeyDistribution::kTernary : KeyDistribution::kBinary;
}

}  // namespace

RgswContext::RgswContext(const Settings& settings, const Target& chosen_target)
    : target(&chosen_target),
      ring(settings.number<std::size_t>("ring_degree", 2, kMaxDegree), settings.list("prime"), gadget_of(settings),
           chosen_target),
      ring_key(distribution_of(settings, "ring_key_ternary")),
      lwe_key(distribution_of(settings, "lwe_key_ternary")),
      key_switch{
          .from_dimension = ring.degree(),
          .to_dimension = settings.number<std::size_t>("lwe_dimension", 1, kMaxDegree),
          .modulus_bits = settings.number("key_switch_modulus_bits", 1, kTorusBits),
          .base_bits = settings.number("key_switch_base_bits", 1, kTorusBits),
          .digits = settings.number<std::size_t>("key_switch_digits", 1, kTorusBits),
      },
      error_stddev(settings.real("error_stddev")) {}

}  // namespace bootlace
