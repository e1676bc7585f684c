// The BFV engine's client key, and its factory.
#include <utility>

#include "engine/bfv/bfv_engine.h"

namespace bootlace {
namespace {

using SharedContext = BfvEngine::SharedContext;

SharedContext new_context(const Settings& settings, const Target& target) {
  return std::make_shared<const BfvContext>(settings, leveled_context(settings, target), target);
}

class BfvSecret final : public EngineSecret {
 public:
  BfvSecret(SharedContext context, SecretKey lwe_key, SecretKey ring_key)
      : context_(std::move(context)), lwe_key_(std::move(lwe_key)), ring_key_(std::move(ring_key)) {}

  [[nodiscard]] const SecretKey& ciphertext_key() const noexcept override { return lwe_key_; }

  [[nodiscard]] std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const override {
    return BfvEngine::generate(context_, lwe_key_, ring_key_, prng, workers);
  }

  /// The leveled computation is exact, so the decision is made on the sample rounded to t.
  [[nodiscard]] std::vector<u32> decision_phases(const Engine& /*engine*/,
                                                 std::span<const u32> samples) const override {
    const u32 t = context_->plaintext_modulus();
    std::vector<u32> phases;
    for (std::size_t at = 0; at + lwe_key_.size() < samples.size(); at += lwe_key_.size() + 1) {
      i64 phase = round_to_plain(samples[at + lwe_key_.size()], t);
      for (std::size_t j = 0; j < lwe_key_.size(); ++j) phase -= i64{round_to_plain(samples[at + j], t)} * lwe_key_[j];
      phases.push_back(static_cast<u32>((phase % t << kTorusBits) / t));
    }
    return phases;
  }

  void write(ByteSink& sink) const override {
    sink.write(std::as_bytes(std::span(lwe_key_)));
    sink.write(std::as_bytes(std::span(ring_key_)));
  }

 private:
  SharedContext context_;
  SecretKey lwe_key_;
  SecretKey ring_key_;
};

std::unique_ptr<EngineSecret> generate_secret(const Settings& settings, const Target& target, Prng& prng) {
  const SharedContext context = new_context(settings, target);
  SecretKey lwe_key = context->key_weight == 0 ? sample_key(prng, context->lwe_key, context->dimension)
                                               : sample_sparse_key(prng, context->key_weight, context->dimension);
  return std::make_unique<BfvSecret>(context, std::move(lwe_key),
                                     sample_key(prng, KeyDistribution::kTernary, context->slots()));
}

std::unique_ptr<EngineSecret> read_secret(const Settings& settings, const Target& target, ByteSource& source) {
  const SharedContext context = new_context(settings, target);
  SecretKey lwe_key = read_key(source, context->lwe_key, context->dimension);
  return std::make_unique<BfvSecret>(context, std::move(lwe_key),
                                     read_key(source, KeyDistribution::kTernary, context->slots()));
}

std::unique_ptr<Engine> read_engine(const Settings& settings, const Target& target, ByteSource& source,
                                    Workers& workers) {
  return BfvEngine::read(new_context(settings, target), source, workers);
}

}  // namespace

constinit const EngineFactory kBfvFactory{"bfv", generate_secret, read_secret, read_engine};

}  // namespace bootlace
