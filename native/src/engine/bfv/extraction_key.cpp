#include "engine/bfv/extraction_key.h"

#include <cmath>

namespace bootlace {
namespace {

/// Switches, in place, the sample that is made of every `stride`-th coefficient. All are fractions of the modulus.
void switch_piece(const GadgetRing& ring, const GadgetRows& rows, double* mask, double* body, std::size_t stride) {
  const std::size_t degree = ring.degree();
  const Gadget& gadget = ring.gadget();
  const auto q = static_cast<double>(gadget.modulus);
  std::vector<i64> rest(degree);
  for (std::size_t i = 0; i < degree; ++i) rest[i] = std::llround(mask[i * stride] * q);

  // Digits from the top, with ties away from zero. The kernel's own have mean -1/2, which in a small base would give
  // neighbouring outputs a common bias.
  Polys digits(ring.kernel(), gadget.digits);
  std::vector<i64> values(degree);
  for (std::size_t j = gadget.digits; j-- > 0;) {
    const int shift = static_cast<int>(j) * gadget.base_bits;
    for (std::size_t i = 0; i < degree; ++i) {
      values[i] = (std::abs(rest[i]) + ((i64{1} << shift) >> 1)) >> shift;
      if (rest[i] < 0) values[i] = -values[i];
      rest[i] -= values[i] << shift;
    }
    ring.ring().to_spectrum(values, digits[j]);
  }
  Polys products(ring.kernel(), 2);
  ring.kernel().multiply(digits[0], rows.group(0)[0], gadget.digits, 2, products[0]);

  Lookahead nothing;
  for (std::size_t part = 0; part < 2; ++part) {
    ring.kernel().inverse(products[part], nothing);
    ring.kernel().unpack(products[part], gadget.modulus, values);
    double* out = part == 0 ? mask : body;
    for (std::size_t i = 0; i < degree; ++i) {
      out[i * stride] = static_cast<double>(values[i]) / q + (part == 0 ? 0 : body[i * stride]);
    }
  }
}

}  // namespace

ExtractionKey ExtractionKey::generate(const BfvContext& context, const SecretKey& ring_key, const SecretKey& lwe_key,
                                      Prng& prng) {
  ExtractionKey key;
  SecretKey from = ring_key;
  for (std::size_t step = 0; step < context.switches.size(); ++step) {
    const GadgetRing& ring = context.switches[step];
    const SecretKey to = step + 1 == context.switches.size()
                             ? lwe_key
                             : sample_key(prng, KeyDistribution::kTernary, context.switches[step + 1].degree());
    SecretKey spread(ring.degree());
    for (std::size_t i = 0; i < to.size(); ++i) spread[i * (spread.size() / to.size())] = to[i];
    key.switches_.push_back(rlwe_key_switch_key(ring, from, RlweKey(ring.ring(), spread, context.error_stddev), prng));
    from = to;
  }
  return key;
}

ExtractionKey ExtractionKey::read(const BfvContext& context, ByteSource& source, Workers& workers) {
  ExtractionKey key;
  for (const GadgetRing& ring : context.switches) key.switches_.push_back(GadgetRows::read(ring, 1, source, workers));
  return key;
}

void ExtractionKey::write(ByteSink& sink) const {
  for (const GadgetRows& rows : switches_) rows.write(sink);
}

std::vector<u32> ExtractionKey::switch_down(const BfvContext& context, const BgvEvaluator& evaluator,
                                            const BgvCiphertext& ciphertext) const {
  std::vector<double> body = evaluator.to_fractions(ciphertext.parts[0]);
  std::vector<double> mask = evaluator.to_fractions(ciphertext.parts[1]);
  for (double& fraction : mask) fraction = -fraction;
  for (std::size_t step = 0; step < switches_.size(); ++step) {
    const std::size_t pieces = context.slots() / context.switches[step].degree();
    evaluator.workers().for_each(pieces, [&](std::size_t piece) {
      switch_piece(context.switches[step], switches_[step], &mask[piece], &body[piece], pieces);
    });
  }
  std::vector<u32> switched;
  for (const std::vector<double>* part : {&mask, &body}) {
    for (const double fraction : *part) {
      switched.push_back(static_cast<u32>(std::llround(std::ldexp(fraction, context.output_bits)))
                         << (32 - context.output_bits));
    }
  }
  return switched;
}

std::vector<u32> ExtractionKey::mask_of(const BfvContext& context, std::span<const u32> switched, std::size_t output) {
  const std::size_t degree = context.slots();
  const std::size_t stride = degree / context.dimension;
  const std::size_t coefficient = context.coefficient_for(output);
  std::vector<u32> mask(context.dimension);
  for (std::size_t j = 0; j < mask.size(); ++j) {
    mask[j] = j * stride <= coefficient ? switched[coefficient - j * stride]
                                        : 0 - switched[degree + coefficient - j * stride];
  }
  return mask;
}

}  // namespace bootlace
