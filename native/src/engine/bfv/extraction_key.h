// From coefficients back to LWE samples. Liu and Wang, "Amortized functional bootstrapping in less than 7ms", sections
// 4.4 to 4.6.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/bfv/bfv_context.h"

namespace bootlace {

/// Ring key switches, each of which serves many samples. A target is a subring key s(X^k), not the paper's zero-padded
/// one: a sample under it splits into k ordinary samples of a k times smaller degree, which the security estimate can
/// rate. The last switch needs a small modulus, and its noise grows with its degree, which an intermediate one lowers.
class ExtractionKey {
 public:
  static ExtractionKey generate(const BfvContext& context, const SecretKey& ring_key, const SecretKey& lwe_key,
                                Prng& prng);
  static ExtractionKey read(const BfvContext& context, ByteSource& source, Workers& workers);
  void write(ByteSink& sink) const;

  /// A ciphertext with its high-bits scale -> mask and body under the LWE key's subring key, on the torus.
  [[nodiscard]] std::vector<u32> switch_down(const BfvContext& context, const BgvEvaluator& evaluator,
                                             const BgvCiphertext& ciphertext) const;

  /// Starts a run with the mask of an output.
  [[nodiscard]] static std::vector<u32> mask_of(const BfvContext& context, std::span<const u32> switched,
                                                std::size_t output);

  [[nodiscard]] static u32 body_of(const BfvContext& context, std::span<const u32> switched,
                                   std::size_t output) noexcept {
    return switched[context.slots() + context.coefficient_for(output)];
  }

 private:
  ExtractionKey() = default;

  std::vector<GadgetRows> switches_;
};

}  // namespace bootlace
