// From LWE samples on the torus to samples modulo p under the binary key z, whose phases become exponents.
// Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited", Algorithm 4 and Algorithm 15, lines 1 and 2.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/gsw/gsw_context.h"
#include "scheme/rgsw.h"

namespace bootlace {

/// If the engine is amortized, one RLWE sample of degree N with a body for each input. Otherwise a mask for each.
struct Exponents {
  std::vector<u32> masks;
  std::vector<u32> bodies;
};

class EntryKey {
 public:
  static EntryKey generate(const GswContext& context, const SecretKey& resting, const SecretKey& z, Prng& prng,
                           Workers& workers);
  static EntryKey read(const GswContext& context, ByteSource& source, Workers& workers);
  void write(ByteSink& sink) const;

  /// Takes up to N samples if the engine is amortized.
  [[nodiscard]] Exponents apply(std::span<const u32> samples, Workers& workers) const;

 private:
  explicit EntryKey(const GswContext& context) : context_(&context) {}

  /// A mask and a body of degree N on the torus, under z.
  [[nodiscard]] std::vector<u32> pack(std::span<const u32> samples, Workers& workers) const;

  const GswContext* context_;
  std::vector<GadgetRows> packing_;
  std::optional<LweKeySwitchKey> switch_;
};

/// The phases of exponents, modulo p.
std::vector<u32> exponent_phases(const GswContext& context, const Exponents& exponents, const SecretKey& z);

}  // namespace bootlace
