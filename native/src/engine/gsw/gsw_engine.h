// The GSW engine: many values share one inverse NTT in the exponent. Guimaraes, Pereira and van Leeuwen, "Amortized
// bootstrapping revisited", Algorithm 15 with Remarks 1 and 3, and the non-amortized method of section 5.1.
#pragma once

#include <memory>

#include "engine/engine.h"
#include "engine/gsw/entry.h"

namespace bootlace {

extern const EngineFactory kGswFactory;

/// A table that the server cannot read. A circulant sample shows the sum of its coefficients, so it holds the table
/// less its mean, and the mean comes apart.
struct HiddenTable {
  Clwe centred;
  std::vector<u32> mean;  ///< An LWE sample under the key that ciphertexts rest under.
};

class GswEngine final : public Engine {
 public:
  GswEngine(std::shared_ptr<const GswContext> context, EntryKey entry, SeededGsws key, Automorphisms automorphisms,
            LweKeySwitchKey exit);

  [[nodiscard]] std::size_t dimension() const noexcept override { return context_->dimension; }
  [[nodiscard]] Runs bootstrap(const Batch& batch, Workers& workers) const override;
  void write(ByteSink& sink) const override;

  /// Bootstraps each sample to a GSW ciphertext of X^phase, and multiplies the table by that. Remark 3.
  [[nodiscard]] Runs look_up(const HiddenTable& table, std::span<const u32> samples, Workers& workers) const;

  [[nodiscard]] const EntryKey& entry() const noexcept { return entry_; }

 private:
  /// From samples under s, end to end, to the key that ciphertexts rest under.
  [[nodiscard]] Runs switch_back(std::span<const u32> extracted, Workers& workers) const;

  std::shared_ptr<const GswContext> context_;
  EntryKey entry_;
  SeededGsws key_;
  Automorphisms automorphisms_;
  LweKeySwitchKey exit_;
};

class GswSecret final : public EngineSecret {
 public:
  GswSecret(std::shared_ptr<const GswContext> context, SecretKey resting, SecretKey z, SecretKey ternary);

  [[nodiscard]] const SecretKey& ciphertext_key() const noexcept override { return resting_; }
  [[nodiscard]] std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const override;
  [[nodiscard]] std::vector<u32> decision_phases(const Engine& engine, std::span<const u32> samples) const override;
  void write(ByteSink& sink) const override;

  /// The context must outlive the result.
  [[nodiscard]] HiddenTable hide(const Table& table, Prng& prng) const;

  [[nodiscard]] const std::shared_ptr<const GswContext>& context() const noexcept { return context_; }

 private:
  std::shared_ptr<const GswContext> context_;
  SecretKey resting_;
  SecretKey z_;
  SecretKey ternary_;  // s'.
};

/// The polynomial whose product with X^y has, as its constant, the entry of the slot nearest to y + shift.
/// Algorithm 14, line 1, for every exponent: a slot need not be a whole number of them.
SecretVector<u32> test_polynomial(const Table& table, std::size_t p, std::size_t shift);

}  // namespace bootlace
