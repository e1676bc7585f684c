// Toy settings for the BFV and GSW engines, as Java would pass them.
#pragma once

#include <bit>

#include "engine/variants.h"
#include "math/roots.h"

namespace bootlace {

inline constexpr std::size_t kBfvDimension = 32;

struct BfvVariant {
  const char* name;
  i64 degree;
  i64 plain;
  i64 stages;
  bool intermediate;
};

inline Settings bfv_settings(const BfvVariant& v) {
  const i64 leaves = (v.plain - 1) / 64;
  const i64 top = 2 + static_cast<i64>(std::bit_width(static_cast<u64>(leaves - 1))) + 2 + 6 + 1;
  Settings::Entries entries{{"ring_degree", v.degree},
                            {"plaintext_modulus", v.plain},
                            {"top_level", top},
                            {"decoding_level", 2},
                            {"decoding_stages", v.stages},
                            {"digit_primes", 2},
                            {"baby_bits", 3},
                            {"giant_bits", 3},
                            {"leaves", leaves},
                            {"lwe_dimension", kBfvDimension},
                            {"lwe_key_gaussian", 0},
                            {"lwe_key_weight", 16},
                            {"output_bits", 24},
                            {"error_stddev", std::bit_cast<i64>(3.19)}};
  u64 prime = u64{1} << 42;
  for (i64 i = 0; i < top + 3; ++i)
    entries.emplace_back("prime", prime = ntt_prime_below(i == 2 ? u64{1} << 30 : prime, v.degree));
  for (const i64 degree : v.intermediate ? std::vector<i64>{v.degree, 64} : std::vector{v.degree}) {
    entries.insert(entries.end(), {{"switch_degree", degree}, {"switch_modulus", 101711873}, {"switch_base_bits", 4}});
  }
  return Settings(entries);
}

inline Settings gsw_settings() {
  constexpr u64 kDegree = 257;
  constexpr u64 kStep = 2 * kDegree * (kDegree - 1);
  Settings::Entries entries{{"circulant_degree", kDegree},
                            {"dimension", 16},
                            {"terms", 16},
                            {"depth", 2},
                            {"radix", 4},
                            {"shrinks", 1},
                            {"cosets", 16},
                            {"automorphism_base_bits", 2},
                            {"error_stddev", std::bit_cast<i64>(3.19)},
                            {"exit.modulus_bits", 26},
                            {"exit.base_bits", 4},
                            {"exit.digits", 5},
                            {"packing_degree", 32}};
  for (u64 candidate = (u64{1} << 48) / kStep * kStep + 1, found = 0; found < 3; candidate -= kStep) {
    if (!is_prime(candidate)) continue;
    entries.emplace_back("prime", candidate);
    ++found;
  }
  for (const char* prefix : {"packing.", "ring_switch."}) add_product(entries, prefix, kGadget27);
  return Settings(entries);
}

}  // namespace bootlace
