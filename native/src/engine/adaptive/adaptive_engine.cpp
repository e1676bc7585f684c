#include "engine/adaptive/adaptive_engine.h"

#include <algorithm>
#include <utility>

namespace bootlace {
namespace {

constexpr std::string_view kSingle = "single.";
constexpr std::string_view kBatch = "batch.";

std::size_t crossover_of(const Settings& settings) { return settings.number<std::size_t>("crossover", 1, 1 << 20); }

/// A stored secret in memory.
class SecretBytes final : public ByteSink, public ByteSource {
 public:
  /// Forgets so many of the first bytes written.
  explicit SecretBytes(std::size_t skipped) : position_(skipped) {}

  void write(std::span<const std::byte> bytes) override { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

  void read(std::span<std::byte> bytes) override {
    require(bytes.size() <= rest().size(), "a secret ends early");
    std::copy_n(rest().begin(), bytes.size(), bytes.begin());
    position_ += bytes.size();
  }

  [[nodiscard]] std::span<const std::byte> rest() const noexcept { return std::span(bytes_).subspan(position_); }

 private:
  SecretVector<std::byte> bytes_;
  std::size_t position_;
};

/// A stored secret that starts with a given ciphertext key, and goes on in another source.
class WithKey final : public ByteSource {
 public:
  WithKey(const SecretKey& key, ByteSource& rest) : key_(std::as_bytes(std::span(key))), rest_(&rest) {}

  void read(std::span<std::byte> bytes) override {
    const std::size_t own = std::min(bytes.size(), key_.size());
    std::copy_n(key_.begin(), own, bytes.begin());
    key_ = key_.subspan(own);
    if (own < bytes.size()) rest_->read(bytes.subspan(own));
  }

 private:
  std::span<const std::byte> key_;
  ByteSource* rest_;
};

class AdaptiveEngine final : public Engine {
 public:
  AdaptiveEngine(std::unique_ptr<Engine> single, std::unique_ptr<Engine> batch, std::size_t crossover)
      : single_(std::move(single)), batch_(std::move(batch)), crossover_(crossover) {
    require(single_->dimension() == batch_->dimension(), "the two engines must take samples of one dimension");
  }

  [[nodiscard]] const Engine& single() const noexcept { return *single_; }
  [[nodiscard]] std::size_t dimension() const noexcept override { return single_->dimension(); }

  [[nodiscard]] Runs bootstrap(const Batch& batch, Workers& workers) const override {
    return (batch.outputs() < crossover_ ? single_ : batch_)->bootstrap(batch, workers);
  }

  void write(ByteSink& sink) const override {
    single_->write(sink);
    batch_->write(sink);
  }

 private:
  std::unique_ptr<Engine> single_;
  std::unique_ptr<Engine> batch_;
  std::size_t crossover_;
};

/// Stored as the first engine's secret, and then the second one's without the key that they share.
class AdaptiveSecret final : public EngineSecret {
 public:
  AdaptiveSecret(const Settings& settings, const Target& target, std::unique_ptr<EngineSecret> single, ByteSource& rest)
      : single_(std::move(single)), crossover_(crossover_of(settings)) {
    WithKey source(single_->ciphertext_key(), rest);
    batch_ = find_engine("bfv").read_secret(settings.under(kBatch), target, source);
    require_size(batch_->ciphertext_key().size(), single_->ciphertext_key().size(), "the shared key");
  }

  [[nodiscard]] const SecretKey& ciphertext_key() const noexcept override { return single_->ciphertext_key(); }

  [[nodiscard]] std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const override {
    auto single = single_->new_engine(prng, workers);
    return std::make_unique<AdaptiveEngine>(std::move(single), batch_->new_engine(prng, workers), crossover_);
  }

  /// Those of the engine for few samples, which adds more noise.
  [[nodiscard]] std::vector<u32> decision_phases(const Engine& engine, std::span<const u32> samples) const override {
    return single_->decision_phases(dynamic_cast<const AdaptiveEngine&>(engine).single(), samples);
  }

  void write(ByteSink& sink) const override {
    single_->write(sink);
    SecretBytes second(ciphertext_key().size());
    batch_->write(second);
    sink.write(second.rest());
  }

 private:
  std::unique_ptr<EngineSecret> single_;
  std::unique_ptr<EngineSecret> batch_;
  std::size_t crossover_;
};

std::unique_ptr<EngineSecret> generate_secret(const Settings& settings, const Target& target, Prng& prng) {
  const auto batch = find_engine("bfv").generate_secret(settings.under(kBatch), target, prng);
  SecretBytes rest(batch->ciphertext_key().size());
  batch->write(rest);
  return std::make_unique<AdaptiveSecret>(
      settings, target, find_engine("rgsw").generate_secret(settings.under(kSingle), target, prng), rest);
}

std::unique_ptr<EngineSecret> read_secret(const Settings& settings, const Target& target, ByteSource& source) {
  return std::make_unique<AdaptiveSecret>(
      settings, target, find_engine("rgsw").read_secret(settings.under(kSingle), target, source), source);
}

std::unique_ptr<Engine> read_engine(const Settings& settings, const Target& target, ByteSource& source,
                                    Workers& workers) {
  auto single = find_engine("rgsw").read_engine(settings.under(kSingle), target, source, workers);
  auto batch = find_engine("bfv").read_engine(settings.under(kBatch), target, source, workers);
  return std::make_unique<AdaptiveEngine>(std::move(single), std::move(batch), crossover_of(settings));
}

}  // namespace

constinit const EngineFactory kAdaptiveFactory{"adaptive", generate_secret, read_secret, read_engine};

}  // namespace bootlace
