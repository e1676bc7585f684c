#include "engine/gsw/gsw_engine.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/gsw/inverse_ntt.h"

namespace bootlace {

SecretVector<u32> test_polynomial(const Table& table, std::size_t p, std::size_t shift) {
  require(table.size() >= 2 && table.size() <= p, "a table must have from 2 to p slots");
  SecretVector<u32> coefficients(p);
  for (std::size_t y = 0; y < p; ++y) {
    coefficients[(p - y) % p] = table[(2 * ((y + shift) % p) * table.size() + p) / (2 * p) % table.size()];
  }
  return coefficients;
}

GswEngine::GswEngine(std::shared_ptr<const GswContext> context, EntryKey entry, SeededGsws key,
                     Automorphisms automorphisms, LweKeySwitchKey exit)
    : context_(std::move(context)),
      entry_(std::move(entry)),
      key_(std::move(key)),
      automorphisms_(std::move(automorphisms)),
      exit_(std::move(exit)) {}

Runs GswEngine::bootstrap(const Batch& batch, Workers& workers) const {
  const CirculantRing& ring = context_->ring;
  const std::size_t words = ring.degree() + 1;
  batch.check(dimension());
  const Exponents exponents = entry_.apply(batch.samples, workers);
  std::vector<u32> extracted(batch.outputs() * words);
  const auto last = [&](std::size_t output, std::span<const ExponentTerm> terms) {
    const auto table =
        test_polynomial(batch.tables[batch.table_of[output]], ring.degree(), exponents.bodies[batch.sample_of[output]]);
    const Clwe rotated =
        automorphisms_.rotate(ring.from_torus(table, context_->top_level(), Contents::kPublic), terms, workers);
    extract_circulant_sample(ring, rotated, std::span(extracted).subspan(output * words, words));
    workers.finished(1);
  };
  decrypt_in_exponent(*context_, key_, automorphisms_, exponents, batch.sample_of, last, workers);
  return switch_back(extracted, workers);
}

Runs GswEngine::look_up(const HiddenTable& table, std::span<const u32> samples, Workers& workers) const {
  const CirculantRing& ring = context_->ring;
  const std::size_t words = ring.degree() + 1;
  require(table.mean.size() == dimension() + 1 && table.centred.level() == context_->top_level() &&
              samples.size() % (dimension() + 1) == 0,
          "the table or the batch does not suit the key");
  const Exponents exponents = entry_.apply(samples, workers);
  std::vector<u32> sample_of(exponents.bodies.size());
  std::iota(sample_of.begin(), sample_of.end(), 0);
  std::vector<u32> extracted(sample_of.size() * words);
  const auto last = [&](std::size_t output, std::span<const ExponentTerm> terms) {
    const Gsw power = automorphisms_.scalar_product(terms, context_->top_level(), /*shrinks=*/false, workers);
    Clwe rotated = external_product(ring, table.centred, power);
    const RnsPoly body = secret_power(ring, exponents.bodies[output]);
    for (RnsPoly& part : rotated.parts) {
      for (std::size_t limb = 0; limb < part.size(); ++limb) {
        const double* left = part[limb].data();
        const double* right = body[limb].data();
        ring.kernel(limb).dot({&left, 1}, {&right, 1}, nullptr, part[limb].data(), ring.words());
      }
    }
    extract_circulant_sample(ring, rotated, std::span(extracted).subspan(output * words, words));
    workers.finished(1);
  };
  decrypt_in_exponent(*context_, key_, automorphisms_, exponents, sample_of, last, workers);
  Runs runs = switch_back(extracted, workers);
  for (std::vector<u32>& run : runs)
    std::transform(run.begin(), run.end(), table.mean.begin(), run.begin(), std::plus());
  return runs;
}

Runs GswEngine::switch_back(std::span<const u32> extracted, Workers& workers) const {
  constexpr std::size_t kTile = 16;  // Samples that share a pass over the key, within a tenth of a second.
  const std::size_t words = context_->ring.degree() + 1;
  Runs runs(extracted.size() / words);
  workers.for_each((runs.size() + kTile - 1) / kTile, [&](std::size_t tile) {
    const std::size_t count = std::min(kTile, runs.size() - tile * kTile);
    std::vector<u32> switched(count * (dimension() + 1));
    exit_.apply(extracted.subspan(tile * kTile * words, count * words), switched);
    for (std::size_t k = 0; k < count; ++k) {
      const auto sample = std::span(switched).subspan(k * (dimension() + 1), dimension() + 1);
      runs[tile * kTile + k].assign(sample.begin(), sample.end());
    }
  });
  return runs;
}

void GswEngine::write(ByteSink& sink) const {
  entry_.write(sink);
  key_.write(context_->ring, sink);
  automorphisms_.write(sink);
  exit_.write(sink);
}

}  // namespace bootlace
