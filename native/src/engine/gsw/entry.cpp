#include "engine/gsw/entry.h"

#include <cmath>

#include "math/require.h"

namespace bootlace {
namespace {

i64 rescale(i64 value, i64 from, i64 to) noexcept {
  const i128 doubled = 2 * i128{value} * to + (value < 0 ? -from : from);
  return center(static_cast<i64>(doubled / (2 * i128{from})), to);
}

i64 to_modulus(u32 word, i64 q) noexcept { return rescale(static_cast<i32>(word), i64{1} << kTorusBits, q); }

/// Rounds a mask to p, and returns by how much each word fell short, in units of 2^-32 of a step.
std::vector<i64> round_mask(std::span<const u32> mask, u32 p, std::vector<u32>& out) {
  std::vector<i64> lost;
  for (const u32 word : mask) {
    out.push_back(round_to_plain(word, p));
    lost.push_back(static_cast<i32>(word * p));
  }
  return lost;
}

/// A binary key has mean 1/2, so half of the mask's rounding is known to all. Taking it off halves the added variance.
u32 round_body(u32 body, i64 lost, u32 p) noexcept {
  const i64 rounded = (i64{body} * p - lost / 2 + (i64{1} << 31)) >> kTorusBits;
  return static_cast<u32>((rounded % p + p) % p);
}

}  // namespace

EntryKey EntryKey::generate(const GswContext& context, const SecretKey& resting, const SecretKey& z, Prng& prng,
                            Workers& workers) {
  EntryKey key(context);
  if (!context.amortized()) {
    key.switch_ = LweKeySwitchKey::generate(context.entry_switch, *context.target, resting, z,
                                            Gaussian(context.error_stddev), prng, workers);
    return key;
  }
  // A sample under z(X^k) splits into k ordinary ones under z, which the security estimate can rate.
  const GadgetRing& ring = context.packing[0];
  SecretKey spread(ring.degree());
  for (std::size_t i = 0; i < z.size(); ++i) spread[i * (spread.size() / z.size())] = z[i];
  const bool switches = context.packing.size() > 1;
  const SecretKey packing_key = switches ? sample_key(prng, KeyDistribution::kTernary, ring.degree()) : spread;

  GadgetRows& rows = key.packing_.emplace_back(ring, context.dimension, prng.next_seed());
  const RlweKey encryptor(ring.ring(), packing_key, context.error_stddev);
  const SecretStreams streams(prng);
  workers.for_each(context.dimension, [&](std::size_t i) {
    Prng errors = streams.stream(i);
    rows.encrypt_group(i, encryptor, secret_monomial(ring.degree(), -resting[i], 0), errors);
  });
  if (switches) {
    const RlweKey to(context.packing[1].ring(), spread, context.error_stddev);
    key.packing_.push_back(rlwe_key_switch_key(context.packing[1], packing_key, to, prng));
  }
  return key;
}

EntryKey EntryKey::read(const GswContext& context, ByteSource& source, Workers& workers) {
  EntryKey key(context);
  if (!context.amortized()) key.switch_ = LweKeySwitchKey::read(context.entry_switch, *context.target, source, workers);
  for (const GadgetRing& ring : context.packing) {
    key.packing_.push_back(GadgetRows::read(ring, key.packing_.empty() ? context.dimension : 1, source, workers));
  }
  return key;
}

void EntryKey::write(ByteSink& sink) const {
  if (switch_) switch_->write(sink);
  for (const GadgetRows& rows : packing_) rows.write(sink);
}

std::vector<u32> EntryKey::pack(std::span<const u32> samples, Workers& workers) const {
  const GadgetRing& ring = context_->packing[0];
  const std::size_t n = context_->dimension;
  const std::size_t count = samples.size() / (n + 1);
  const std::size_t degree = ring.degree();
  const std::size_t gap = degree / context_->terms;
  require(count <= context_->terms, "a batch has at most N samples");
  i64 q = ring.gadget().modulus;

  std::vector<i64> sample(2 * degree);
  const auto column = std::span(sample).last(degree);
  Polys work(ring.kernel(), 3);  // The sum, and then a column of the masks.
  ExternalProduct product(ring, 2);
  for (std::size_t i = n + 1; i-- > 0;) {
    if (i % 64 == 0) workers.checkpoint();
    for (std::size_t j = 0; j < count; ++j) column[j * gap] = to_modulus(samples[j * (n + 1) + i], q);
    ring.kernel().pack(column, work[i == n ? 1 : 2]);
    if (i == n) continue;
    product.cut(0, work[2]);
    product.multiply(packing_[0].group(i), 1);
    for (std::size_t part = 0; part < 2; ++part) product.add_to(part, work[part]);
  }
  ring.kernel().unpack(work[0], q, std::span(sample).first(degree));
  ring.kernel().unpack(work[1], q, column);

  if (packing_.size() > 1) {
    const i64 smaller = context_->packing[1].gadget().modulus;
    for (i64& value : sample) value = rescale(value, q, smaller);
    sample = apply_rows(context_->packing[1], packing_[1], sample);
    q = smaller;
  }
  std::vector<u32> packed;
  for (std::size_t i = 0; i < sample.size(); i += gap) {
    packed.push_back(static_cast<u32>(std::llround(static_cast<double>(sample[i]) / static_cast<double>(q) * 0x1p32)));
  }
  return packed;
}

Exponents EntryKey::apply(std::span<const u32> samples, Workers& workers) const {
  const auto p = static_cast<u32>(context_->ring.degree());
  const std::size_t n = context_->terms;
  const std::size_t count = samples.size() / (context_->dimension + 1);
  Exponents exponents;
  if (switch_) {
    std::vector<u32> small(count * (n + 1));
    switch_->apply(samples, small);
    for (std::size_t at = 0; at < small.size(); at += n + 1) {
      i64 sum = 0;
      for (const i64 lost : round_mask(std::span(small).subspan(at, n), p, exponents.masks)) sum += lost;
      exponents.bodies.push_back(round_body(small[at + n], sum, p));
    }
    return exponents;
  }
  const std::vector<u32> packed = pack(samples, workers);
  const std::vector<i64> lost = round_mask(std::span(packed).first(n), p, exponents.masks);
  i64 sum = 0;  // Coefficient j of `lost` times 1 + X + ... + X^(N - 1), modulo X^N + 1.
  for (const i64 value : lost) sum -= value;
  for (std::size_t j = 0; j < count; ++j) {
    sum += 2 * lost[j];
    exponents.bodies.push_back(round_body(packed[n + j], sum, p));
  }
  return exponents;
}

std::vector<u32> exponent_phases(const GswContext& context, const Exponents& exponents, const SecretKey& z) {
  const auto p = static_cast<i64>(context.ring.degree());
  const std::size_t n = z.size();
  const Reducer reduce(p);
  std::vector<u32> phases;
  for (std::size_t j = 0; j < exponents.bodies.size(); ++j) {
    i64 phase = exponents.bodies[j];
    for (std::size_t i = 0; i < n; ++i) {
      const i64 word = exponents.masks[context.amortized() ? (j + n - i) % n : j * n + i];
      phase -= (context.amortized() && i > j ? -word : word) * z[i];
    }
    phases.push_back(static_cast<u32>(to_residue(reduce(phase), p)));
  }
  return phases;
}

}  // namespace bootlace
