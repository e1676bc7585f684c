// Homomorphic decoding. Liu and Wang, "Amortized functional bootstrapping in less than 7ms", section 4.4.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "engine/bfv/bfv_context.h"

namespace bootlace {

/// Moves each slot's value into a coefficient.
///
/// In one stage this is the paper's matrix U, whose N diagonals are too many to keep. But U is an NTT, so its layers of
/// butterflies can be grouped into two or three sparse stages, each of which costs modulus. Their bit reversal is left
/// to the caller's choice of slots.
class SlotsToCoefficients {
 public:
  /// Generates or reads the key for an exponent.
  using KeySource = std::function<BgvSwitchKey(std::size_t exponent)>;

  /// The context must outlive this.
  SlotsToCoefficients(const BfvContext& context, const KeySource& key_for, Workers& workers);

  /// The slot whose value ends in an output's coefficient. With one stage, that is its own index.
  [[nodiscard]] std::size_t slot_for(std::size_t output) const noexcept;

  /// Keeps level and scale. A stage of d diagonals multiplies the noise by t * sqrt(d * N / 12).
  /// A single stage can also multiply the values, at no cost in noise.
  [[nodiscard]] BgvCiphertext apply(const BgvEvaluator& evaluator, BgvCiphertext ciphertext, u64 factor = 1) const;

  void write(ByteSink& sink) const;

 private:
  /// The butterflies that join halves of `step` columns, and wider ones up to blocks of `block` columns. In the first
  /// stage they follow the one that joins the two rows. Its diagonals lie at multiples of the step.
  struct Stage {
    std::size_t step = 1;
    std::size_t block = 1;
    std::size_t back = 0;    ///< The offset of the first diagonal.
    std::size_t rows = 1;    ///< 2 if it also takes the swapped rows.
    std::size_t babies = 1;  ///< Rotations by one step, for each of those.
    std::size_t giants = 1;
    std::vector<u32> powers;         ///< An output takes a slot times its own root to this power.
    std::vector<BgvSwitchKey> keys;  ///< To the first diagonal, by one step, by `babies` steps, and any swap.
    std::vector<Limb> plaintexts;    ///< By giant step, then baby step. Empty for a single stage.
  };

  [[nodiscard]] std::vector<u32> input_powers(const Stage& stage) const;

  /// The plaintext of a giant step and a baby step, from some factor times each power of psi.
  [[nodiscard]] Limb diagonal(const Stage& stage, std::span<const u32> roots, std::size_t giant,
                              std::size_t baby) const;

  const BfvContext* context_;
  std::vector<u32> exponents_;  // By slot.
  std::vector<Stage> stages_;
};

}  // namespace bootlace
