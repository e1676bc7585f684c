#include "engine/settings.h"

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

}  // namespace

GadgetRing gadget_ring_of(const Settings& settings, std::size_t degree, const Target& target) {
  const auto method =
      static_cast<ProductMethod>(settings.number("method", 0, static_cast<int>(ProductMethod::kLifted)));
  std::vector<Gadget> gadgets{gadget_of(settings)};
  if (method == ProductMethod::kPacked) gadgets.push_back(gadget_of(settings.under("second_lane.")));
  return {degree, settings.list("prime"), std::move(gadgets), method, target};
}

KeyDistribution distribution_of(const Settings& settings, std::string_view name) {
  return static_cast<KeyDistribution>(settings.number(name, 0, static_cast<int>(KeyDistribution::kGaussian)));
}

}  // namespace bootlace
