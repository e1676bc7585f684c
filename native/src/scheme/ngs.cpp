#include "scheme/ngs.h"

#include <array>
#include <cmath>

#include "math/require.h"
#include "math/roots.h"
#include "scheme/rlwe.h"

namespace bootlace {
namespace {

/// About one secret in Q / N has no inverse, and Q is at least 2N.
constexpr int kMaxDraws = 200;

KeyDistribution range_of(const NgsShape& shape) noexcept {
  return shape.beta == 1 ? KeyDistribution::kTernary : KeyDistribution::kGaussian;
}

}  // namespace

SecretKey NgsKey::draw(const GadgetRing& context, const NgsShape& shape, const Target& target, Prng& prng) {
  for (int attempt = 0; attempt < kMaxDraws; ++attempt) {
    SecretKey f_prime = sample_key(prng, KeyDistribution::kTernary, context.degree());
    if (shape.beta > 1) {
      const Gaussian wide(static_cast<double>(shape.beta) * std::sqrt(2.0 / 3));
      for (i8& coefficient : f_prime) coefficient = static_cast<i8>(wide(prng));
    }
    if (NgsKey(context, shape, target, f_prime).invertible()) return f_prime;
  }
  throw std::invalid_argument("no NTRU secret has an inverse under this modulus");
}

SecretKey NgsKey::read(const GadgetRing& context, const NgsShape& shape, const Target& target, ByteSource& source) {
  SecretKey f_prime = read_key(source, range_of(shape), context.degree());
  if (!NgsKey(context, shape, target, f_prime).invertible()) throw FormatError("the NTRU secret has no inverse");
  return f_prime;
}

NgsKey::NgsKey(const GadgetRing& context, const NgsShape& shape, const Target& target, const SecretKey& f_prime)
    : shape_(shape), modulus_(context.key_modulus()), direct_(&context.ring()), f_(f_prime.size()) {
  require_size(f_prime.size(), context.degree(), "the NTRU secret");
  if (context.method() == ProductMethod::kLifted) {
    const std::array prime{ntt_prime_below(u64{1} << kMaxModulusBits, context.degree())};
    require(i128{modulus_} * modulus_ / 2 < prime[0] / context.degree(), "the modulus is too large to lift");
    wide_.emplace(context.degree(), prime, target);
  }
  const Reducer reduce(modulus_);
  for (std::size_t i = 0; i < f_.size(); ++i) f_[i] = reduce(shape.plain_modulus * f_prime[i] + (i == 0 ? 1 : 0));
  invert();
}

void NgsKey::multiply(std::span<const i64> left, std::span<const i64> right, std::span<i64> out) const {
  (wide_ ? *wide_ : *direct_).multiply(left, right, out);
  if (wide_) std::transform(out.begin(), out.end(), out.begin(), Reducer(modulus_));
}

// h(X) * h(-X) is a polynomial in X^2, so log N such steps take f to its norm, a constant, and the conjugates on the
// way multiply to norm / f. Euler's theorem inverts the norm. It is all ring products, so it needs no NTT modulo Q and
// never branches on the secret.
void NgsKey::invert() {
  const std::size_t degree = f_.size();
  SecretVector<i64> norm = f_;
  SecretVector<i64> conjugate(degree);
  inverse_.assign(degree, 0);
  inverse_[0] = 1;
  for (std::size_t gap = 1; gap < degree; gap *= 2) {
    for (std::size_t i = 0; i < degree; ++i) conjugate[i] = (i & gap) == 0 ? norm[i] : -norm[i];
    multiply(inverse_, conjugate, inverse_);
    multiply(norm, conjugate, norm);
  }
  for (u64 exponent = shape_.totient - 1; exponent != 0; exponent >>= 1, multiply(norm, norm, norm)) {
    if ((exponent & 1) != 0) multiply(inverse_, norm, inverse_);
  }
  multiply(f_, inverse_, norm);
  norm[0] -= 1;
  i64 differences = 0;
  for (const i64 coefficient : norm) differences |= coefficient;
  invertible_ = differences == 0;
}

void NgsKey::encrypt(std::span<const i64> message, Prng& prng, std::span<i64> out) const {
  require_size(message.size(), f_.size(), "the message");
  SecretVector<i64> quotient(f_.size());
  for (i64& g : quotient) g = sample_ternary(prng, shape_.beta);
  multiply(quotient, inverse_, quotient);
  for (std::size_t i = 0; i < quotient.size(); ++i) out[i] = center(quotient[i] + message[i], modulus_);
}

void NgsKey::phase(std::span<const i64> ciphertext, i64 q, std::span<i64> out) const {
  multiply(ciphertext, f_, out);
  std::transform(out.begin(), out.end(), out.begin(), Reducer(q));
}

void NgsKey::encrypt_vector(const GadgetRing& context, std::span<const i64> message, Prng& prng, Multipliers& rows,
                            std::size_t first) const {
  require_size(message.size(), f_.size(), "the message");
  SecretVector<i64> weighted(message.size());
  std::vector<i64> row(f_.size());
  for (std::size_t digit = 0; digit < context.gadget().digits; ++digit) {
    for (std::size_t i = 0; i < message.size(); ++i) weighted[i] = context.weight(digit).times(message[i], modulus_);
    encrypt(weighted, prng, row);
    rows.store(first + digit, row);
  }
}

std::vector<i64> ngs_product(const GadgetRing& context, const Multipliers& rows, std::span<const i64> scalar) {
  require_size(scalar.size(), context.degree(), "the NTRU ciphertext");
  Polys work(context.kernel(), 2);
  context.kernel().pack(scalar, work[0]);
  ExternalProduct product(context, 1);
  product.cut(0, work[0]);
  product.multiply(rows.from(0), 1);
  product.add_to(0, work[1]);
  std::vector<i64> result(scalar.size());
  context.kernel().unpack(work[1], context.gadget().modulus, result);
  return result;
}

void extract_ngs_sample(std::span<const i64> scalar, i64 q, i64 plain_modulus, std::span<u32> out) {
  const ShoupFactor minus_t(static_cast<u64>(q - plain_modulus % q), static_cast<u64>(q));
  std::vector<i64> rlwe(2 * scalar.size());
  for (std::size_t i = 0; i < scalar.size(); ++i) rlwe[i] = minus_t.times(scalar[i], q);
  rlwe[scalar.size()] = scalar[0];
  extract_sample(rlwe, q, out);
}

}  // namespace bootlace
