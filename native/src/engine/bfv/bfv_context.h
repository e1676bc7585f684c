// The parameters of the BFV engine, with the tables that follow from them.
#pragma once

#include <memory>
#include <vector>

#include "engine/settings.h"
#include "scheme/bgv_context.h"
#include "scheme/bgv_polynomial.h"
#include "scheme/rgsw.h"

namespace bootlace {

std::shared_ptr<const BgvContext> leveled_context(const Settings& settings, const Target& target);

struct BfvContext {
  BfvContext(const Settings& settings, std::shared_ptr<const BgvContext> chain, const Target& target);

  [[nodiscard]] std::size_t slots() const noexcept { return leveled->degree(); }
  [[nodiscard]] u32 plaintext_modulus() const noexcept { return static_cast<u32>(leveled->plain().value()); }

  /// For the rotations of the inner product, which only the special primes can raise.
  [[nodiscard]] SwitchShape phase_keys() const noexcept {
    return {top_level, leveled->prime_count() - top_level, digit_primes};
  }

  /// The inner product's prime is free by then, and each product drops another, so digits can be wider.
  [[nodiscard]] SwitchShape square_key() const noexcept {
    return {top_level - 1, leveled->prime_count() - top_level + 1, digit_primes + 1};
  }

  [[nodiscard]] SwitchShape decoding_keys() const noexcept {
    return {decoding_level, decoding_level + 1, decoding_level};
  }

  /// The coefficient that holds an output. Outputs in a row have masks that are rotations of each other, n at a time.
  [[nodiscard]] std::size_t coefficient_for(std::size_t output) const noexcept {
    return output / dimension + output % dimension * (slots() / dimension);
  }

  std::shared_ptr<const BgvContext> leveled;
  PolynomialShape polynomial;
  std::size_t top_level;
  std::size_t digit_primes;
  std::size_t decoding_level;
  std::size_t decoding_stages;
  std::size_t dimension;
  KeyDistribution lwe_key;
  std::size_t key_weight;  ///< Or 0 if the LWE key's weight is not fixed.

  /// The ring of each key switch on the way out. The first has degree N, and each switches to the next one's degree.
  std::vector<GadgetRing> switches;
  int output_bits;  ///< Outputs are rounded to this many, which shortens their stored form.
  double error_stddev;
};

}  // namespace bootlace
