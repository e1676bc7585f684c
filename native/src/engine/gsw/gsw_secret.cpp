// The client key of the GSW engine, and the engine's factory.
#include <algorithm>
#include <utility>

#include "engine/gsw/gsw_engine.h"
#include "engine/gsw/inverse_ntt.h"

namespace bootlace {

GswSecret::GswSecret(std::shared_ptr<const GswContext> context, SecretKey resting, SecretKey z, SecretKey ternary)
    : context_(std::move(context)), resting_(std::move(resting)), z_(std::move(z)), ternary_(std::move(ternary)) {}

std::unique_ptr<Engine> GswSecret::new_engine(Prng& prng, Workers& workers) const {
  const GswContext& c = *context_;
  const ClweKey key(c.ring, ternary_, c.error_stddev);
  const SecretVector<u32> exponents = key_exponents(c, z_);
  auto entry = EntryKey::generate(c, resting_, z_, prng, workers);
  auto powers = SeededGsws::generate(
      key, c.terms, [&](std::size_t i) { return secret_power(c.ring, exponents[i]); }, prng, workers);
  auto automorphisms = Automorphisms::generate(key, c.automorphisms, prng, workers);
  auto exit = LweKeySwitchKey::generate(c.exit_switch, *c.target, key.coefficients(), resting_,
                                        Gaussian(c.error_stddev), prng, workers);
  return std::make_unique<GswEngine>(context_, std::move(entry), std::move(powers), std::move(automorphisms),
                                     std::move(exit));
}

std::vector<u32> GswSecret::decision_phases(const Engine& engine, std::span<const u32> samples) const {
  Workers workers(1);
  const Exponents exponents = dynamic_cast<const GswEngine&>(engine).entry().apply(samples, workers);
  std::vector<u32> phases = exponent_phases(*context_, exponents, z_);
  for (u32& phase : phases) phase = static_cast<u32>((u64{phase} << kTorusBits) / context_->ring.degree());
  return phases;
}

void GswSecret::write(ByteSink& sink) const {
  for (const SecretKey* key : {&resting_, &z_, &ternary_}) sink.write(std::as_bytes(std::span(*key)));
}

// Entries are halved while they are centred, which keeps their differences within a signed word, and so the sum exact.
HiddenTable GswSecret::hide(const Table& table, Prng& prng) const {
  const GswContext& c = *context_;
  const auto p = static_cast<i64>(c.ring.degree());
  SecretVector<u32> halves = test_polynomial(table, c.ring.degree(), 0);
  i64 sum = 0;
  for (u32& word : halves) sum += word >>= 1;
  const auto remainder = static_cast<i64>(to_residue(Reducer(p)(sum), p));
  const auto mean = static_cast<u32>(static_cast<u64>(sum - remainder) * inverse_mod_word(static_cast<u64>(p)));
  for (std::size_t i = 0; i < halves.size(); ++i) {
    halves[i] -= mean + static_cast<u32>(static_cast<u64>(static_cast<i64>(i) - remainder) >> 63);
  }
  HiddenTable hidden{ClweKey(c.ring, ternary_, c.error_stddev).encrypt(halves, c.top_level(), prng),
                     std::vector<u32>(c.dimension + 1)};
  for (RnsPoly& part : hidden.centred.parts) {
    for (std::size_t limb = 0; limb < part.size(); ++limb)
      c.ring.combine(limb, {{part[limb].data(), 2}}, part[limb].data());
  }
  const auto mask = std::span(hidden.mean).first(c.dimension);
  const int bits = c.exit_switch.modulus_bits;
  expand_mask(prng.next_seed(), 0, bits, mask);
  hidden.mean.back() = encrypt_body(mask, resting_, 2 * mean, Gaussian(c.error_stddev)(prng), bits);
  return hidden;
}

namespace {

/// `draw(distribution, size)` gives each of the three keys in turn.
template <class Draw>
std::unique_ptr<EngineSecret> new_secret(const Settings& settings, const Target& target, Draw draw) {
  auto context = std::make_shared<const GswContext>(settings, target);
  SecretKey resting = draw(KeyDistribution::kTernary, context->dimension);
  SecretKey z = draw(KeyDistribution::kBinary, context->terms);
  SecretKey ternary = draw(KeyDistribution::kTernary, context->ring.degree());
  return std::make_unique<GswSecret>(std::move(context), std::move(resting), std::move(z), std::move(ternary));
}

std::unique_ptr<EngineSecret> generate_secret(const Settings& settings, const Target& target, Prng& prng) {
  return new_secret(settings, target,
                    [&](KeyDistribution kind, std::size_t size) { return sample_key(prng, kind, size); });
}

std::unique_ptr<EngineSecret> read_secret(const Settings& settings, const Target& target, ByteSource& source) {
  return new_secret(settings, target,
                    [&](KeyDistribution kind, std::size_t size) { return read_key(source, kind, size); });
}

std::unique_ptr<Engine> read_engine(const Settings& settings, const Target& target, ByteSource& source,
                                    Workers& workers) {
  const auto context = std::make_shared<const GswContext>(settings, target);
  auto entry = EntryKey::read(*context, source, workers);
  auto powers = SeededGsws::read(context->ring, context->terms, source, workers);
  auto automorphisms = Automorphisms::read(context->ring, context->automorphisms, source, workers);
  auto exit = LweKeySwitchKey::read(context->exit_switch, target, source, workers);
  return std::make_unique<GswEngine>(context, std::move(entry), std::move(powers), std::move(automorphisms),
                                     std::move(exit));
}

}  // namespace

constinit const EngineFactory kGswFactory{"gsw", generate_secret, read_secret, read_engine};

}  // namespace bootlace
