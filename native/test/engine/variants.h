// Settings for the RGSW and NTRU engines, as Java would pass them.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace bootlace {

struct Sizes {
  i64 degree;
  i64 dimension;
  KeyDistribution lwe_key = KeyDistribution::kBinary;
  i64 switch_bits = 20;
};

struct ProductSpec {
  std::vector<u64> primes;
  Gadget gadget;
  ProductMethod method = ProductMethod::kDirect;
  Gadget second_lane{};
};

struct Variant {
  std::string name;
  std::string engine;
  Settings::Entries entries;
};

inline const ProductSpec kGadget27{{134215681}, {134215681, 1, 0, 7, 4}};
inline const ProductSpec kHybrid29{{40961, 12289}, {40961, 12289, 0, 8, 2}};
inline const ProductSpec kRaising36{{61441, 1038337}, {61441, 1038337, 0, 16, 1}};
inline const ProductSpec kRaising50{{4169729, 268369921}, {4169729, 268369921, 0, 22, 1}};
inline const ProductSpec kRnsDigits{
    {12289, 18433, 40961}, {i64{12289} * 18433, 40961, 0, 14, 2}, ProductMethod::kRnsDigits};
inline const ProductSpec kPacked{
    {59393, 12289, 40961, 18433}, {59393, 12289, 0, 8, 2}, ProductMethod::kPacked, {40961, 18433, 0, 8, 2}};

inline ProductSpec in_limbs(ProductSpec product) {
  product.method = ProductMethod::kRnsLimbs;
  return product;
}

/// Modulo the 912829 of Wu et al.
inline ProductSpec lifted(int base_bits) {
  const auto digits = static_cast<std::size_t>((19 + base_bits) / base_bits);
  return {{281474976694273}, {912829, 1, 0, base_bits, digits}, ProductMethod::kLifted};
}

inline void add_gadget(Settings::Entries& entries, const std::string& prefix, const Gadget& gadget) {
  entries.insert(entries.end(), {{prefix + "modulus", gadget.modulus},
                                 {prefix + "raising_modulus", gadget.divisor},
                                 {prefix + "dropped_bits", gadget.dropped_bits},
                                 {prefix + "base_bits", gadget.base_bits},
                                 {prefix + "digits", gadget.digits}});
}

inline void add_product(Settings::Entries& entries, const std::string& prefix, const ProductSpec& product) {
  for (const u64 prime : product.primes) entries.emplace_back(prefix + "prime", prime);
  entries.emplace_back(prefix + "method", static_cast<i64>(product.method));
  add_gadget(entries, prefix, product.gadget);
  add_gadget(entries, prefix + "second_lane.", product.second_lane);
}

inline Settings::Entries entries_of(const Sizes& shape) {
  return {{"ring_degree", shape.degree},
          {"ring_key", 1},
          {"lwe_key", static_cast<i64>(shape.lwe_key)},
          {"lwe_dimension", shape.dimension},
          {"key_switch_modulus_bits", shape.switch_bits},
          {"key_switch_base_bits", 2},
          {"key_switch_digits", 6},
          {"error_stddev", std::bit_cast<i64>(3.19)}};
}

inline Variant rgsw(const std::string& name, const Sizes& shape, const ProductSpec& product) {
  Variant variant{name, "rgsw", entries_of(shape)};
  add_product(variant.entries, "", product);
  return variant;
}

inline Variant with_ap(Variant variant, int base_bits, int digits) {
  variant.entries.insert(variant.entries.end(), {{"ap_base_bits", base_bits}, {"ap_digits", digits}});
  return variant;
}

inline Variant with_lmk(Variant variant, int window) {
  variant.entries.emplace_back("lmk_window", window);
  return variant;
}

inline Variant ntru(const std::string& name, const Sizes& shape, const ProductSpec& first, i64 first_steps,
                    const ProductSpec& second, i64 beta = 1) {
  Variant variant{name, "ntru", entries_of(shape)};
  add_product(variant.entries, "first.", first);
  add_product(variant.entries, "second.", second);
  const i64 totient = (first.gadget.modulus - 1) * std::max<i64>(first.gadget.divisor - 1, 1);
  variant.entries.insert(variant.entries.end(),
                         {{"first_steps", first_steps}, {"plain_bits", 2}, {"beta", beta}, {"totient", totient}});
  return variant;
}

/// Bootstraps so many uniform samples, the same on every call.
inline Runs bootstrap_random(const Engine& engine, std::size_t count, std::size_t threads = 1) {
  std::vector<u32> samples(count * (engine.dimension() + 1));
  expand_mask(Seed{5}, 0, kTorusBits, samples);
  std::vector<u32> sample_of;
  for (u32 i = 0; i < count; ++i) sample_of.push_back(i);
  const Table table{0, u32{1} << 30};
  Workers workers(threads);
  return engine.bootstrap({samples, {&table, 1}, sample_of, std::vector<u32>(count)}, workers);
}

}  // namespace bootlace
