#include "engine/rotating_engine.h"

#include <bit>
#include <utility>

#include "math/roots.h"
#include "scheme/rlwe.h"

namespace bootlace {
namespace {

/// Samples that share each pass over the keys. More would push their accumulators out of the second-level cache.
constexpr std::size_t kMaxTile = 8;

class RotatingEngine final : public Engine {
 public:
  RotatingEngine(SharedScheme scheme, LweKeySwitchKey key_switch, std::unique_ptr<BlindRotation> rotation)
      : scheme_(std::move(scheme)), key_switch_(std::move(key_switch)), rotation_(std::move(rotation)) {}

  [[nodiscard]] std::size_t dimension() const noexcept override { return scheme_->degree(); }

  [[nodiscard]] Runs bootstrap(const Batch& batch, Workers& workers) const override {
    const GadgetRing& ring = scheme_->accumulator_ring();
    const std::size_t count = batch.outputs();
    const std::size_t lanes = ring.lanes();
    require(lanes > 0, "a product has at least one lane");
    batch.check(dimension());
    std::vector<TestPolynomial> tables;
    for (const Table& table : batch.tables) {
      scheme_->check_table(table);
      for (std::size_t lane = 0; lane < lanes; ++lane)
        tables.emplace_back(table, dimension(), ring.gadget(lane).modulus);
    }

    // Tiles shrink toward the end, so that threads finish together even if one runs slower. Each starts in lane 0.
    std::vector<std::size_t> starts{0};
    while (starts.back() < count) {
      const std::size_t share = (count - starts.back() - 1) / workers.threads() / lanes * lanes + lanes;
      starts.push_back(std::min(count, starts.back() + std::min(kMaxTile, share)));
    }
    Runs out(count, std::vector<u32>(dimension() + 1));
    workers.for_each(starts.size() - 1, [&](std::size_t tile) {
      bootstrap_tile(batch, tables, starts[tile], starts[tile + 1] - starts[tile], out, workers);
      workers.finished(starts[tile + 1] - starts[tile]);
    });
    return out;
  }

  void write(ByteSink& sink) const override {
    key_switch_.write(sink);
    rotation_->write(sink);
  }

  /// The samples under the small key and modulo 2N, as the blind rotation takes them.
  [[nodiscard]] std::vector<u32> switched(std::span<const u32> samples) const {
    const std::size_t words = scheme_->lwe_dimension() + 1;
    std::vector<u32> result(samples.size() / (dimension() + 1) * words);
    key_switch_.apply(samples, result);
    for (std::size_t at = 0; at < result.size(); at += words) {
      switch_modulus(std::span(result).subspan(at, words), std::countr_zero(2 * dimension()), scheme_->lwe_key,
                     scheme_->mask_grid());
    }
    return result;
  }

 private:
  void bootstrap_tile(const Batch& batch, std::span<const TestPolynomial> tables, std::size_t first, std::size_t size,
                      Runs& out, Workers& workers) const {
    const std::size_t degree = dimension();
    const std::size_t n = scheme_->lwe_dimension();
    const std::size_t lanes = scheme_->accumulator_ring().lanes();
    std::vector<u32> samples;
    for (const u32 index : batch.sample_of.subspan(first, size)) {
      const auto sample = batch.samples.subspan(index * (degree + 1), degree + 1);
      samples.insert(samples.end(), sample.begin(), sample.end());
    }
    const std::vector<u32> small = switched(samples);
    std::vector<Rotand> tile;
    for (std::size_t k = 0; k < size; ++k) {
      const auto sample = std::span(small).subspan(k * (n + 1), n + 1);
      const TestPolynomial& table = tables[batch.table_of[first + k] * lanes + k % lanes];
      tile.push_back({sample.first(n), std::vector<i64>(degree), table.offset, out[first + k]});
      rotate(table.coefficients, (2 * degree - sample.back()) % (2 * degree), tile.back().start);
    }
    rotation_->rotate(tile, workers);
  }

  SharedScheme scheme_;
  LweKeySwitchKey key_switch_;
  std::unique_ptr<BlindRotation> rotation_;
};

class RotatingSecret final : public EngineSecret {
 public:
  RotatingSecret(SharedScheme scheme, SecretKey ring_key, SecretKey lwe_key)
      : scheme_(std::move(scheme)), ring_key_(std::move(ring_key)), lwe_key_(std::move(lwe_key)) {}

  [[nodiscard]] const SecretKey& ciphertext_key() const noexcept override { return ring_key_; }

  [[nodiscard]] std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const override {
    auto key_switch = LweKeySwitchKey::generate(scheme_->key_switch, *scheme_->target, ring_key_, lwe_key_,
                                                Gaussian(scheme_->error_stddev), prng, workers);
    return std::make_unique<RotatingEngine>(scheme_, std::move(key_switch),
                                            scheme_->generate(ring_key_, lwe_key_, prng, workers));
  }

  [[nodiscard]] std::vector<u32> decision_phases(const Engine& engine, std::span<const u32> samples) const override {
    const std::vector<u32> small = dynamic_cast<const RotatingEngine&>(engine).switched(samples);
    const std::size_t words = lwe_key_.size() + 1;
    require_size(small.size(), samples.size() / (ring_key_.size() + 1) * words, "the switched batch");
    const int shift = kTorusBits - std::countr_zero(2 * ring_key_.size());
    std::vector<u32> phases;
    for (std::size_t at = 0; at < small.size(); at += words) {
      // The middle of the interval that the floored phase stands for.
      phases.push_back((2 * phase(std::span(small).subspan(at, words), lwe_key_) + 1) << (shift - 1));
    }
    return phases;
  }

  void write(ByteSink& sink) const override {
    sink.write(std::as_bytes(std::span(ring_key_)));
    sink.write(std::as_bytes(std::span(lwe_key_)));
  }

 private:
  SharedScheme scheme_;
  SecretKey ring_key_;
  SecretKey lwe_key_;
};

}  // namespace

i64 from_torus(u32 word, i64 q) noexcept {
  return center(static_cast<i64>((i128{static_cast<i32>(word)} * q + (i128{1} << 31)) >> kTorusBits), q);
}

// X^N = -1 makes opposite slots opposite in sign, so their entries must have one sum, which is twice the offset.
TestPolynomial::TestPolynomial(const Table& table, std::size_t degree, i64 q) : coefficients(degree) {
  require(table.size() >= 2 && table.size() <= degree && std::has_single_bit(table.size()),
          "a table must have a power of two of slots, from 2 to the ring degree");
  const std::size_t half = table.size() / 2;
  offset = (table[0] + table[half]) / 2;
  for (std::size_t i = 0; i < half; ++i) {
    require(table[i] + table[i + half] == 2 * offset, "opposite slots of a table must have one even sum");
  }
  for (std::size_t i = 0; i < degree; ++i) {
    coefficients[i] = from_torus(table[(i * half + degree / 2) / degree] - offset, q);
  }
}

RotationScheme::RotationScheme(const Settings& settings, const Target& chosen_target)
    : target(&chosen_target),
      lwe_key(distribution_of(settings, "lwe_key")),
      key_switch{
          .from_dimension = settings.number<std::size_t>("ring_degree", 4, kMaxDegree),
          .to_dimension = settings.number<std::size_t>("lwe_dimension", 1, kMaxDegree),
          .modulus_bits = settings.number("key_switch_modulus_bits", 1, kTorusBits),
          .base_bits = settings.number("key_switch_base_bits", 1, kTorusBits),
          .digits = settings.number<std::size_t>("key_switch_digits", 1, kTorusBits),
      },
      error_stddev(settings.real("error_stddev")) {}

std::unique_ptr<EngineSecret> generate_rotating_secret(const SharedScheme& scheme, Prng& prng) {
  SecretKey ring_key = scheme->draw_ring_key(prng);
  return std::make_unique<RotatingSecret>(scheme, std::move(ring_key),
                                          sample_key(prng, scheme->lwe_key, scheme->lwe_dimension()));
}

std::unique_ptr<EngineSecret> read_rotating_secret(const SharedScheme& scheme, ByteSource& source) {
  SecretKey ring_key = scheme->read_ring_key(source);
  return std::make_unique<RotatingSecret>(scheme, std::move(ring_key),
                                          read_key(source, scheme->lwe_key, scheme->lwe_dimension()));
}

std::unique_ptr<Engine> read_rotating_engine(const SharedScheme& scheme, ByteSource& source, Workers& workers) {
  auto key_switch = LweKeySwitchKey::read(scheme->key_switch, *scheme->target, source, workers);
  return std::make_unique<RotatingEngine>(scheme, std::move(key_switch), scheme->read(source, workers));
}

}  // namespace bootlace
