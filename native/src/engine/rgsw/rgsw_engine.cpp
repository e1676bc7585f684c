#include "engine/rgsw/rgsw_engine.h"

#include <bit>
#include <utility>

#include "engine/rgsw/ginx.h"
#include "engine/rgsw/rgsw_context.h"
#include "math/require.h"

namespace bootlace {
namespace {

using SharedContext = std::shared_ptr<const RgswContext>;

/// Samples that share each pass over the keys. More would push their accumulators out of the second-level cache.
constexpr std::size_t kMaxTile = 8;

/// A table as a blind rotation reads it: X^-p * polynomial has the entry for phase p, less the offset, as its constant.
struct TestPolynomial {
  std::vector<i64> coefficients;
  u32 offset = 0;

  /// X^N = -1 makes opposite slots opposite in sign, so their entries must have one sum, which is twice the offset.
  TestPolynomial(const Table& table, std::size_t degree, i64 q) : coefficients(degree) {
    require(table.size() >= 2 && table.size() <= degree && std::has_single_bit(table.size()),
            "a table must have a power of two of slots, from 2 to the ring degree");
    const std::size_t half = table.size() / 2;
    offset = (table[0] + table[half]) / 2;
    for (std::size_t i = 0; i < half; ++i) {
      require(table[i] + table[i + half] == 2 * offset, "opposite slots of a table must have one even sum");
    }
    for (std::size_t i = 0; i < degree; ++i) {
      const auto entry = static_cast<i32>(table[(i * half + degree / 2) / degree] - offset);
      coefficients[i] = center(static_cast<i64>((i128{entry} * q + (i128{1} << 31)) >> kTorusBits), q);
    }
  }
};

class RgswEngine final : public Engine {
 public:
  RgswEngine(SharedContext context, LweKeySwitchKey key_switch, GinxKey rotation)
      : context_(std::move(context)), key_switch_(std::move(key_switch)), rotation_(std::move(rotation)) {}

  [[nodiscard]] std::size_t dimension() const noexcept override { return context_->ring.degree(); }

  [[nodiscard]] Runs bootstrap(const Batch& batch, Workers& workers) const override {
    const std::size_t count = batch.outputs();
    const std::size_t words = dimension() + 1;
    batch.check(dimension());
    std::vector<TestPolynomial> tables;
    for (const Table& table : batch.tables) tables.emplace_back(table, dimension(), context_->ring.gadget().modulus);

    // Tiles shrink toward the end, so that threads finish together even if one runs slower.
    std::vector<std::size_t> starts{0};
    while (starts.back() < count) {
      starts.push_back(starts.back() + std::min(kMaxTile, (count - starts.back() - 1) / workers.threads() + 1));
    }
    Runs out(count);
    workers.for_each(starts.size() - 1, [&](std::size_t tile) {
      const std::size_t first = starts[tile];
      const std::size_t size = starts[tile + 1] - first;
      std::vector<u32> samples;
      for (const u32 index : batch.sample_of.subspan(first, size)) {
        const auto sample = batch.samples.subspan(index * words, words);
        samples.insert(samples.end(), sample.begin(), sample.end());
      }
      bootstrap_tile(samples, tables, batch.table_of.subspan(first, size), std::span(out).subspan(first, size),
                     workers);
      workers.finished(size);
    });
    return out;
  }

  void write(ByteSink& sink) const override {
    key_switch_.write(sink);
    rotation_.write(sink);
  }

  /// The samples under the small key and modulo 2N, as the blind rotation takes them.
  [[nodiscard]] std::vector<u32> switched(std::span<const u32> samples) const {
    const std::size_t words = context_->key_switch.to_dimension + 1;
    std::vector<u32> result(samples.size() / (dimension() + 1) * words);
    key_switch_.apply(samples, result);
    for (std::size_t at = 0; at < result.size(); at += words) {
      switch_modulus(std::span(result).subspan(at, words), std::countr_zero(2 * dimension()), context_->lwe_key);
    }
    return result;
  }

 private:
  void bootstrap_tile(std::span<const u32> samples, std::span<const TestPolynomial> tables,
                      std::span<const u32> table_of, std::span<std::vector<u32>> out, Workers& workers) const {
    const RingKernel& kernel = context_->ring.kernel();
    const std::size_t degree = dimension();
    const i64 q = context_->ring.gadget().modulus;
    const std::vector<u32> small = switched(samples);
    std::vector<i64> rlwe(2 * degree);
    const auto mask = std::span(rlwe).first(degree);
    const auto body = std::span(rlwe).subspan(degree);

    Polys accumulators(kernel, 2 * table_of.size());
    for (std::size_t k = 0; k < table_of.size(); ++k) {
      const u32 b = small[(k + 1) * (context_->key_switch.to_dimension + 1) - 1];
      rotate(tables[table_of[k]].coefficients, (2 * degree - b) % (2 * degree), body);
      kernel.pack(body, accumulators[2 * k + 1]);
    }
    rotation_.rotate(small, accumulators, workers);
    for (std::size_t k = 0; k < table_of.size(); ++k) {
      kernel.unpack(accumulators[2 * k], q, mask);
      kernel.unpack(accumulators[2 * k + 1], q, body);
      out[k].resize(degree + 1);
      extract_sample(rlwe, q, out[k]);
      out[k].back() += tables[table_of[k]].offset;
    }
  }

  SharedContext context_;
  LweKeySwitchKey key_switch_;
  GinxKey rotation_;
};

class RgswSecret final : public EngineSecret {
 public:
  /// `draw(distribution, size)` gives the ring key and then the LWE key.
  template <class Draw>
  RgswSecret(const Settings& settings, const Target& target, Draw draw)
      : context_(std::make_shared<RgswContext>(settings, target)),
        ring_key_(draw(context_->ring_key, context_->ring.degree())),
        lwe_key_(draw(context_->lwe_key, context_->key_switch.to_dimension)) {}

  [[nodiscard]] const SecretKey& ciphertext_key() const noexcept override { return ring_key_; }

  [[nodiscard]] std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const override {
    const RgswContext& c = *context_;
    auto key_switch = LweKeySwitchKey::generate(c.key_switch, *c.target, ring_key_, lwe_key_, Gaussian(c.error_stddev),
                                                prng, workers);
    auto rotation = GinxKey::generate(c.ring, lwe_key_, c.lwe_key, ring_key_, c.error_stddev, prng, workers);
    return std::make_unique<RgswEngine>(context_, std::move(key_switch), std::move(rotation));
  }

  [[nodiscard]] std::vector<u32> decision_phases(const Engine& engine, std::span<const u32> samples) const override {
    const std::vector<u32> small = dynamic_cast<const RgswEngine&>(engine).switched(samples);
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
  SharedContext context_;
  SecretKey ring_key_;
  SecretKey lwe_key_;
};

std::unique_ptr<EngineSecret> generate_secret(const Settings& settings, const Target& target, Prng& prng) {
  return std::make_unique<RgswSecret>(settings, target, [&](KeyDistribution distribution, std::size_t size) {
    return sample_key(prng, distribution, size);
  });
}

std::unique_ptr<EngineSecret> read_secret(const Settings& settings, const Target& target, ByteSource& source) {
  return std::make_unique<RgswSecret>(settings, target, [&](KeyDistribution distribution, std::size_t size) {
    return read_key(source, distribution, size);
  });
}

std::unique_ptr<Engine> read_engine(const Settings& settings, const Target& target, ByteSource& source,
                                    Workers& workers) {
  auto context = std::make_shared<const RgswContext>(settings, target);
  auto key_switch = LweKeySwitchKey::read(context->key_switch, target, source, workers);
  auto rotation = GinxKey::read(context->ring, context->key_switch.to_dimension, context->lwe_key, source, workers);
  return std::make_unique<RgswEngine>(std::move(context), std::move(key_switch), std::move(rotation));
}

}  // namespace

constinit const EngineFactory kRgswFactory{"rgsw", generate_secret, read_secret, read_engine};

}  // namespace bootlace
