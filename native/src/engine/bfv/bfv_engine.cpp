#include "engine/bfv/bfv_engine.h"

#include <algorithm>
#include <utility>

#include "math/require.h"

namespace bootlace {
namespace {

/// The polynomials of a batch's tables, and the shift that each sample enters with.
///
/// A sample with several tables has one phase for all. So if their shifts differ, the batch goes without any.
class Polynomials {
 public:
  Polynomials(const Batch& batch, std::size_t samples, PolynomialCache& cache, Workers& workers) : shifts(samples) {
    for (const bool centred : {true, false}) {
      by_table.clear();
      for (const Table& table : batch.tables) {
        workers.checkpoint();
        by_table.push_back(cache.get(table, centred));
      }
      bool agree = true;
      for (std::size_t i = 0; i < batch.outputs(); ++i) shifts[batch.sample_of[i]] = by_table[batch.table_of[i]]->shift;
      for (std::size_t i = 0; i < batch.outputs(); ++i) {
        agree = agree && shifts[batch.sample_of[i]] == by_table[batch.table_of[i]]->shift;
      }
      if (agree) break;
    }
    for (const auto& polynomial : by_table) {
      const auto same = [&](const auto& other) { return other->coefficients == polynomial->coefficients; };
      first_equal.push_back(
          static_cast<std::size_t>(std::find_if(by_table.begin(), by_table.end(), same) - by_table.begin()));
      even = even && polynomial->even;
    }
  }

  std::vector<std::shared_ptr<const TablePolynomial>> by_table;
  std::vector<std::size_t> first_equal;  ///< For each table, the first with the same polynomial.
  std::vector<u32> shifts;
  bool even = true;
};

BgvCiphertext evaluate(const BgvPowers& powers, const TablePolynomial& polynomial, bool squared, u64 scale) {
  std::vector<u32> coefficients;
  for (std::size_t i = 0; i < polynomial.coefficients.size(); i += squared ? 2 : 1) {
    coefficients.push_back(polynomial.coefficients[i]);
  }
  return powers.evaluate(coefficients, scale);
}

}  // namespace

BfvEngine::BfvEngine(SharedContext context, PhaseKey phase, BgvSwitchKey square, SlotsToCoefficients decoding,
                     ExtractionKey extraction)
    : context_(std::move(context)),
      phase_(std::move(phase)),
      square_(std::move(square)),
      decoding_(std::move(decoding)),
      extraction_(std::move(extraction)),
      polynomials_(context_->plaintext_modulus()) {}

std::unique_ptr<BfvEngine> BfvEngine::generate(const SharedContext& context, const SecretKey& lwe_key,
                                               const SecretKey& ring_key, Prng& prng, Workers& workers) {
  require_size(lwe_key.size(), context->dimension, "the LWE key");
  const BgvContext& leveled = *context->leveled;
  const BgvSecret secret(leveled, ring_key, context->error_stddev);
  const auto decoding_key = [&](std::size_t exponent) {
    return BgvSwitchKey::generate(leveled, secret, exponent, context->decoding_keys(), prng, workers);
  };
  auto phase = PhaseKey::generate(*context, secret, lwe_key, prng, workers);
  auto square = BgvSwitchKey::generate(leveled, secret, BgvSwitchKey::kSquare, context->square_key(), prng, workers);
  SlotsToCoefficients decoding(*context, decoding_key, workers);
  return std::make_unique<BfvEngine>(context, std::move(phase), std::move(square), std::move(decoding),
                                     ExtractionKey::generate(*context, ring_key, lwe_key, prng));
}

std::unique_ptr<BfvEngine> BfvEngine::read(const SharedContext& context, ByteSource& source, Workers& workers) {
  const BgvContext& leveled = *context->leveled;
  const auto decoding_key = [&](std::size_t exponent) {
    return BgvSwitchKey::read(leveled, exponent, context->decoding_keys(), source, workers);
  };
  auto phase = PhaseKey::read(*context, source, workers);
  auto square = BgvSwitchKey::read(leveled, BgvSwitchKey::kSquare, context->square_key(), source, workers);
  SlotsToCoefficients decoding(*context, decoding_key, workers);
  return std::make_unique<BfvEngine>(context, std::move(phase), std::move(square), std::move(decoding),
                                     ExtractionKey::read(*context, source, workers));
}

void BfvEngine::write(ByteSink& sink) const {
  phase_.write(*context_, sink);
  square_.write(*context_->leveled, sink);
  decoding_.write(sink);
  extraction_.write(sink);
}

// Every polynomial runs on all slots, from the same powers; each output then takes its result from its own.
Runs BfvEngine::bootstrap(const Batch& batch, Workers& workers) const {
  batch.check(dimension());
  const BgvEvaluator evaluator(*context_->leveled, workers);
  const Polynomials polynomials(batch, batch.samples.size() / (dimension() + 1), polynomials_, workers);
  const BgvPowers powers = powers_of(evaluator, batch.samples, polynomials.shifts, polynomials.even);
  workers.finished(batch.outputs() /
                   2);  // No output is done before the end, so progress goes by the usual share of time.

  std::vector<std::vector<u32>> switched(batch.tables.size());
  Runs runs;
  for (std::size_t i = 0, before = 0; i < batch.outputs(); ++i) {
    const std::size_t table = polynomials.first_equal[batch.table_of[i]];
    if (switched[table].empty()) {
      const u64 scale = evaluator.high_bits_scale(context_->decoding_level);
      BgvCiphertext mapped = evaluate(powers, *polynomials.by_table[table], polynomials.even, scale);
      mapped.keep_primes(context_->decoding_level);
      switched[table] = extraction_.switch_down(*context_, evaluator, decoding_.apply(evaluator, std::move(mapped)));
    }
    append(runs, switched[table], batch.sample_of[i],
           i > 0 && table == before && batch.sample_of[i] == batch.sample_of[i - 1] + 1);
    before = table;
    workers.finished(1 - i % 2);
  }
  return runs;
}

BgvCiphertext BfvEngine::to_slots(std::span<const u32> samples, const Table& table, u64 scale, Workers& workers) const {
  require(context_->decoding_stages == 1, "scheme switching needs a single decoding stage");
  const BgvEvaluator evaluator(*context_->leveled, workers);
  const auto polynomial = polynomials_.get(table, true);
  const std::vector<u32> shifts(samples.size() / (dimension() + 1), polynomial->shift);
  BgvCiphertext result =
      evaluate(powers_of(evaluator, samples, shifts, polynomial->even), *polynomial, polynomial->even, scale);
  std::vector<i32> padding(context_->slots(), -static_cast<i32>(polynomial->coefficients[0]));
  std::fill_n(padding.begin(), shifts.size(), 0);
  evaluator.add_slots(result, padding);
  return result;
}

Runs BfvEngine::to_samples(const BgvCiphertext& ciphertext, u64 factor, std::size_t count, Workers& workers) const {
  require(context_->decoding_stages == 1 && count <= context_->slots(),
          "scheme switching takes one stage and at most N rows");
  const BgvEvaluator evaluator(*context_->leveled, workers);
  const RnsPrime& plain = context_->leveled->plain();
  // A copy at the decoding level. The stage's factor also brings it to the scale that extraction needs.
  BgvCiphertext lowest = evaluator.combine({{&ciphertext, 1}}, context_->decoding_level);
  const u64 rescale = plain.times(evaluator.high_bits_scale(lowest.level()), plain.inverse_of(lowest.scale));
  const std::vector<u32> switched = extraction_.switch_down(
      *context_, evaluator, decoding_.apply(evaluator, std::move(lowest), plain.times(factor, rescale)));
  Runs runs;
  for (std::size_t i = 0; i < count; ++i) append(runs, switched, i, i > 0);
  return runs;
}

BgvPowers BfvEngine::powers_of(const BgvEvaluator& evaluator, std::span<const u32> samples, std::span<const u32> shifts,
                               bool squared) const {
  require(shifts.size() <= context_->slots(), "a batch has more samples than the ring has slots");
  std::vector<const u32*> masks(context_->slots());
  std::vector<i32> bodies(context_->slots());
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const std::size_t slot = decoding_.slot_for(i);
    masks[slot] = &samples[i * (dimension() + 1)];
    bodies[slot] =
        static_cast<i32>(round_to_plain(masks[slot][dimension()] - shifts[i], context_->plaintext_modulus()));
  }
  BgvCiphertext x = phase_.apply(*context_, masks, evaluator.workers());
  evaluator.add_slots(x, bodies);
  PolynomialShape shape = context_->polynomial;
  if (squared) {
    x = evaluator.relinearize(evaluator.product(x, x, x.level()), square_, 1);
    --shape.baby_bits;
  }
  return {evaluator, square_, std::move(x), shape};
}

void BfvEngine::append(Runs& runs, std::span<const u32> switched, std::size_t sample, bool follows) const {
  if (!follows || sample % dimension() == 0) runs.push_back(ExtractionKey::mask_of(*context_, switched, sample));
  runs.back().push_back(ExtractionKey::body_of(*context_, switched, sample));
}

}  // namespace bootlace
