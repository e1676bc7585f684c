#include "engine/rgsw/ginx.h"

#include <utility>

namespace bootlace {
namespace {

std::size_t signs_of(KeyDistribution distribution) noexcept {
  return distribution == KeyDistribution::kTernary ? 2 : 1;
}

}  // namespace

GinxKey::GinxKey(const GadgetRing& context, std::size_t dimension, GadgetRows rows)
    : context_(&context), dimension_(dimension), signs_(rows.groups() / (2 * dimension)), rows_(std::move(rows)) {}

GinxKey GinxKey::generate(const GadgetRing& context, const SecretKey& lwe_key, KeyDistribution distribution,
                          const SecretKey& ring_key, double error_stddev, Prng& prng, Workers& workers) {
  GinxKey key(context, lwe_key.size(),
              GadgetRows(context, 2 * signs_of(distribution) * lwe_key.size(), prng.next_seed()));
  const RlweKey encryptor(context.ring(), ring_key, error_stddev);
  const SecretStreams streams(prng);
  workers.for_each(key.dimension_ * key.signs_, [&](std::size_t index) {
    const i64 s = i64{lwe_key[index / key.signs_]} * (index % key.signs_ == 0 ? 1 : -1);
    const i64 bit = (s + 1) >> 1;  // [s = 1], without a branch.
    Prng errors = streams.stream(index);
    SecretVector<i64> message(context.degree());
    for (std::size_t i = 0; i < message.size(); ++i) message[i] = -bit * ring_key[i];
    key.rows_.encrypt_group(2 * index, encryptor, message, errors);
    std::fill(message.begin(), message.end(), 0);
    message[0] = bit;
    key.rows_.encrypt_group(2 * index + 1, encryptor, message, errors);
  });
  return key;
}

GinxKey GinxKey::read(const GadgetRing& context, std::size_t dimension, KeyDistribution distribution,
                      ByteSource& source, Workers& workers) {
  return {context, dimension, GadgetRows::read(context, 2 * signs_of(distribution) * dimension, source, workers)};
}

// The paper multiplies by X^a - 1 after the transform. Doing so before the decomposition gives the same message with
// half the variance, and needs no table of monomials. With D the digits of (X^a - 1) * acc, a step is
//
//   acc += round((D * K+ - X^-a * D * K-) / P)
//
// since X^-a - 1 = -X^-a * (X^a - 1). A binary key has no K-. Either way it takes 2d + 2 transforms.
void GinxKey::rotate(std::span<const u32> samples, Polys& accumulators, Workers& workers) const {
  const RingKernel& kernel = context_->kernel();
  const Gadget& gadget = context_->gadget();
  const std::size_t terms = 2 * gadget.digits;
  const std::size_t count = samples.size() / (dimension_ + 1);
  Polys digits(kernel, terms);
  Polys products(kernel, 2 * signs_);
  for (std::size_t i = 0; i < dimension_; ++i) {
    if (i % 16 == 0) workers.checkpoint();
    const std::size_t group = 2 * signs_ * i;
    const std::size_t next = group + 2 * signs_;
    Lookahead ahead{rows_.group(next), rows_.group(std::min(next + 2 * signs_, rows_.groups()))};
    for (std::size_t k = 0; k < count; ++k) {
      const std::size_t exponent = samples[k * (dimension_ + 1) + i];
      if (exponent == 0) continue;
      for (std::size_t part = 0; part < 2; ++part) {
        kernel.decompose_difference(accumulators[2 * k + part], exponent, gadget, digits[part * gadget.digits]);
        for (std::size_t j = 0; j < gadget.digits; ++j) kernel.forward(digits[part * gadget.digits + j], ahead);
      }
      for (std::size_t sign = 0; sign < signs_; ++sign) {
        kernel.multiply(digits[0], rows_.group(group + 2 * sign), terms, 2, products[2 * sign]);
      }
      for (std::size_t part = 0; part < 2; ++part) {
        if (signs_ == 2) kernel.subtract_rotated(products[2 + part], 2 * context_->degree() - exponent, products[part]);
        kernel.inverse(products[part], ahead);
        kernel.accumulate(products[part], gadget, accumulators[2 * k + part]);
      }
    }
  }
}

}  // namespace bootlace
