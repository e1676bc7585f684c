// The linear part of decryption, for a whole batch. Liu and Wang, "Amortized functional bootstrapping in less than
// 7ms", section 4.3 and Algorithm 1, with the stored rotations of section 4.5.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/bfv/bfv_context.h"

namespace bootlace {

/// Encryptions of minus the LWE key, repeated along the rows, at every multiple of the giant count as a rotation.
class PhaseKey {
 public:
  static PhaseKey generate(const BfvContext& context, const BgvSecret& secret, const SecretKey& lwe_key, Prng& prng,
                           Workers& workers);
  static PhaseKey read(const BfvContext& context, ByteSource& source, Workers& workers);
  void write(const BfvContext& context, ByteSink& sink) const;

  /// One level below the top: minus <mask, key> modulo t in each slot, from the mask of that slot, or null for zero.
  [[nodiscard]] BgvCiphertext apply(const BfvContext& context, std::span<const u32* const> masks,
                                    Workers& workers) const;

 private:
  explicit PhaseKey(BgvSwitchKey step) : step_(std::move(step)) {}

  BgvSwitchKey step_;  // Rotates by one slot.
  std::vector<SeededBgv> rotations_;
};

}  // namespace bootlace
