#include "scheme/gsw_automorphisms.h"

#include <algorithm>
#include <utility>

#include "math/require.h"

namespace bootlace {

Automorphisms::Automorphisms(const CirculantRing& ring, const AutomorphismShape& shape, SeededRows switches,
                             SeededGsws minus_key)
    : ring_(&ring),
      shape_(shape),
      powers_(keyed_powers(ring, shape)),
      switches_(std::move(switches)),
      minus_key_(std::move(minus_key)) {}

std::vector<std::size_t> Automorphisms::keyed_powers(const CirculantRing& ring, const AutomorphismShape& shape) {
  const std::size_t order = ring.degree() - 1;
  require(shape.cosets >= 1 && order % shape.cosets == 0 && shape.base_bits >= 1 && shape.base_bits <= 16,
          "the automorphisms' digits must fit p - 1");
  std::vector<std::size_t> powers;
  for (std::size_t t = 1; t < shape.cosets; ++t) powers.push_back(t);
  for (std::size_t weight = shape.cosets; weight < order; weight <<= shape.base_bits) {
    for (std::size_t t = weight; t < std::min(order, weight << shape.base_bits); t += weight) powers.push_back(t);
  }
  return powers;
}

Automorphisms Automorphisms::generate(const ClweKey& key, const AutomorphismShape& shape, Prng& prng,
                                      Workers& workers) {
  const CirculantRing& ring = key.ring();
  const std::vector<std::size_t> powers = keyed_powers(ring, shape);
  const RnsPoly minus_key = negated(ring, key.spectrum());
  const auto image = [&](std::size_t t) { return automorphism(ring, minus_key, t, Contents::kSecret); };
  auto switches = SeededRows::generate(
      key, powers.size(), [&](std::size_t i) { return image(powers[i]); }, prng, workers);
  return {ring, shape, std::move(switches), SeededGsws::generate(key, 1, image, prng, workers)};
}

Automorphisms Automorphisms::read(const CirculantRing& ring, const AutomorphismShape& shape, ByteSource& source,
                                  Workers& workers) {
  auto switches = SeededRows::read(ring, keyed_powers(ring, shape).size(), source, workers);
  return {ring, shape, std::move(switches), SeededGsws::read(ring, 1, source, workers)};
}

void Automorphisms::write(ByteSink& sink) const {
  sink.write(std::as_bytes(std::span(switches_.seed)));
  for (const CrtRows& rows : switches_.groups) write_bodies(*ring_, rows, sink);
  minus_key_.write(*ring_, sink);
}

Clwe Automorphisms::apply_power(Clwe sample, std::size_t t) const {
  for (std::size_t above = shape_.cosets; t != 0; above <<= shape_.base_bits) {
    const std::size_t part = t % above;
    if (part == 0) continue;
    t -= part;
    for (RnsPoly& polynomial : sample.parts) polynomial = automorphism(*ring_, polynomial, part, Contents::kPublic);
    const auto key = std::lower_bound(powers_.begin(), powers_.end(), part) - powers_.begin();
    sample = switch_key(*ring_, sample, switches_.groups[static_cast<std::size_t>(key)]);
  }
  return sample;
}

Clwe Automorphisms::apply(Clwe sample, u32 unit) const {
  require(unit >= 1 && unit < ring_->degree(), "an automorphism's power must be from 1 to p - 1");
  return apply_power(std::move(sample), ring_->logarithm(unit));
}

Gsw Automorphisms::apply(const Gsw& ciphertext, u32 unit) const {
  CrtRows rows;
  for (const Clwe& row : ciphertext.for_body) rows.push_back(apply(copy_of(*ring_, row), unit));
  return complete_gsw(*ring_, std::move(rows), ciphertext.alpha, minus_key_[0]);
}

std::vector<ExponentTerm> Automorphisms::ordered(std::span<const ExponentTerm> terms) const {
  std::vector<ExponentTerm> kept;
  for (const ExponentTerm& term : terms) {
    require(term.scalar < ring_->degree(), "a scalar must be below p");
    if (term.scalar != 0) kept.push_back(term);
  }
  std::stable_sort(kept.begin(), kept.end(), [&](const ExponentTerm& left, const ExponentTerm& right) {
    return ring_->logarithm(left.scalar) % shape_.cosets > ring_->logarithm(right.scalar) % shape_.cosets;
  });
  return kept;
}

void Automorphisms::chain(std::span<Clwe> samples, std::span<const ExponentTerm> terms, Workers& workers) const {
  const std::size_t order = ring_->degree() - 1;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    workers.checkpoint();
    const std::size_t before = ring_->logarithm(terms[i == 0 ? 0 : i - 1].scalar);
    const std::size_t step = (before + order - ring_->logarithm(terms[i].scalar)) % order;
    // All samples take each key in turn, while it is in cache.
    for (Clwe& sample : samples) sample = apply_power(std::move(sample), step);
    for (Clwe& sample : samples) sample = external_product(*ring_, sample, *terms[i].power);
  }
}

// The chain starts from rows of X^0 without noise, whose scale is ours to choose. So only the rows that outlast the
// shrinking are computed, and at the scale that it turns into 1.
Gsw Automorphisms::scalar_product(std::span<const ExponentTerm> terms, std::size_t level, bool shrinks,
                                  Workers& workers) const {
  require(level >= (shrinks ? 2 : 1) && level <= ring_->levels(), "the count of primes is out of range");
  std::vector<u64> alpha(level, 1);
  CrtRows rows;
  for (std::size_t digit = 0; digit < (shrinks ? level - 1 : level); ++digit) {
    const u64 q = ring_->prime(digit);
    if (shrinks) alpha[digit] = ring_->prime(level - 1) % q;
    rows.push_back({{zero_polynomial(*ring_, level), zero_polynomial(*ring_, level)}});
    std::fill_n(rows.back().parts[1][digit].data(), ring_->degree(),
                static_cast<double>(center(static_cast<i64>(alpha[digit]), static_cast<i64>(q))));
  }
  const std::vector<ExponentTerm> kept = ordered(terms);
  chain(rows, kept, workers);
  if (!kept.empty()) {
    for (Clwe& row : rows) row = apply(std::move(row), kept.back().scalar);
  }
  Gsw result = complete_gsw(*ring_, std::move(rows), std::move(alpha), minus_key_[0]);
  if (shrinks) shrink(*ring_, result);
  return result;
}

Clwe Automorphisms::rotate(const RnsPoly& polynomial, std::span<const ExponentTerm> terms, Workers& workers) const {
  const std::vector<ExponentTerm> kept = ordered(terms);
  const std::size_t opening = kept.empty() ? 0 : ring_->degree() - 1 - ring_->logarithm(kept[0].scalar);
  Clwe sample{
      {zero_polynomial(*ring_, polynomial.size()), automorphism(*ring_, polynomial, opening, Contents::kPublic)}};
  chain({&sample, 1}, kept, workers);
  return sample;
}

}  // namespace bootlace
