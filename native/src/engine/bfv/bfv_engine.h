// The BFV engine: N samples at once, decrypted and mapped through a table inside one leveled ciphertext.
// Liu and Wang, "Amortized functional bootstrapping in less than 7ms", Algorithms 2 to 4.
#pragma once

#include <memory>

#include "engine/bfv/extraction_key.h"
#include "engine/bfv/phase_key.h"
#include "engine/bfv/slots_to_coefficients.h"
#include "engine/bfv/table_polynomial.h"
#include "engine/engine.h"

namespace bootlace {

class BfvEngine final : public Engine {
 public:
  using SharedContext = std::shared_ptr<const BfvContext>;

  static std::unique_ptr<BfvEngine> generate(const SharedContext& context, const SecretKey& lwe_key,
                                             const SecretKey& ring_key, Prng& prng, Workers& workers);
  static std::unique_ptr<BfvEngine> read(const SharedContext& context, ByteSource& source, Workers& workers);

  BfvEngine(SharedContext context, PhaseKey phase, BgvSwitchKey square, SlotsToCoefficients decoding,
            ExtractionKey extraction);

  [[nodiscard]] const BfvContext& context() const noexcept { return *context_; }
  [[nodiscard]] std::size_t dimension() const noexcept override { return context_->dimension; }

  /// Takes at most N samples.
  [[nodiscard]] Runs bootstrap(const Batch& batch, Workers& workers) const override;

  void write(ByteSink& sink) const override;

  /// Scheme switching (section 8.1), the first half of a bootstrap: slot i gets t times the table's entry for sample i,
  /// and the rest get zero. Needs a single decoding stage, under which slots and outputs have one order.
  [[nodiscard]] BgvCiphertext to_slots(std::span<const u32> samples, const Table& table, u64 scale,
                                       Workers& workers) const;

  /// The second half: samples of the first `count` slots, each with the phase factor * value / t.
  [[nodiscard]] Runs to_samples(const BgvCiphertext& ciphertext, u64 factor, std::size_t count, Workers& workers) const;

 private:
  /// The powers of each sample's phase less its shift, or of the square of that.
  [[nodiscard]] BgvPowers powers_of(const BgvEvaluator& evaluator, std::span<const u32> samples,
                                    std::span<const u32> shifts, bool squared) const;

  /// Adds a sample's result, to the last run if that ends with the sample before.
  void append(Runs& runs, std::span<const u32> switched, std::size_t sample, bool follows) const;

  SharedContext context_;  // First, so that it outlives the limbs of the keys.
  PhaseKey phase_;
  BgvSwitchKey square_;
  SlotsToCoefficients decoding_;
  ExtractionKey extraction_;
  mutable PolynomialCache polynomials_;
};

extern const EngineFactory kBfvFactory;

}  // namespace bootlace
