#include "scheme/clwe.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

SecretVector<i64> times_one_minus_x(std::span<const i64> values) {
  SecretVector<i64> differences(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) differences[i] = values[i] - values[(i == 0 ? values.size() : i) - 1];
  return differences;
}

}  // namespace

RnsPoly zero_polynomial(const CirculantRing& ring, std::size_t level) {
  RnsPoly zero;
  while (zero.size() < level) std::fill_n(zero.emplace_back(ring.new_limb()).data(), ring.words(), 0);
  return zero;
}

RnsPoly copy_of(const CirculantRing& ring, const RnsPoly& polynomial, std::size_t level) {
  RnsPoly copy;
  for (std::size_t limb = 0; limb < level; ++limb) {
    std::copy_n(polynomial[limb].data(), ring.words(), copy.emplace_back(ring.new_limb()).data());
  }
  return copy;
}

Clwe copy_of(const CirculantRing& ring, const Clwe& sample) {
  return {{copy_of(ring, sample.parts[0], sample.level()), copy_of(ring, sample.parts[1], sample.level())}};
}

RnsPoly automorphism(const CirculantRing& ring, const RnsPoly& polynomial, std::size_t t, Contents contents) {
  RnsPoly image;
  for (const Limb& limb : polynomial)
    ring.automorphism(limb.data(), t, image.emplace_back(ring.new_limb(contents)).data());
  return image;
}

RnsPoly expand_circulant_mask(const CirculantRing& ring, const Seed& seed, u64 row, std::size_t level) {
  RnsPoly mask;
  std::vector<i64> values(ring.words());
  for (std::size_t limb = 0; limb < level; ++limb) {
    Prng stream(seed, row * ring.levels() + limb);
    sample_uniform(stream, static_cast<i64>(ring.prime(limb)), std::span(values).first(ring.degree() - 1));
    std::copy(values.begin(), values.end(), mask.emplace_back(ring.new_limb()).data());
  }
  return mask;
}

void drop_prime(const CirculantRing& ring, Clwe& sample) {
  require(sample.level() >= 2, "a ciphertext's last prime cannot be dropped");
  const std::size_t last = sample.level() - 1;
  Limb extended = ring.new_limb();
  Limb work = ring.new_limb();
  for (RnsPoly& part : sample.parts) {
    ring.inverse(last, part[last].data(), 1, part[last].data(), work.data());
    for (std::size_t limb = 0; limb < last; ++limb) {
      const u64 q = ring.prime(limb);
      const u64 inverse = inverse_mod(ring.prime(last), q);
      ring.forward(limb, part[last].data(), extended.data(), work.data());
      ring.combine(limb, {{part[limb].data(), inverse}, {extended.data(), q - inverse}}, part[limb].data());
    }
    part.pop_back();
  }
}

void extract_circulant_sample(const CirculantRing& ring, const Clwe& sample, std::span<u32> out) {
  const std::size_t p = ring.degree();
  require_size(out.size(), p + 1, "the extracted sample");
  const auto to_torus = [](double fraction) { return static_cast<u32>(std::llround(fraction * 0x1p32)); };
  std::vector<double> fractions(p);
  ring.to_fractions(sample.parts[0], fractions, Contents::kPublic);
  for (std::size_t i = 0; i < p; ++i) out[i] = to_torus(fractions[i == 0 ? 0 : p - i]);
  ring.to_fractions(sample.parts[1], fractions, Contents::kPublic);
  out[p] = to_torus(fractions[0]);
}

ClweKey::ClweKey(const CirculantRing& ring, const SecretKey& ternary, double error_stddev)
    : ring_(&ring), error_(error_stddev) {
  const SecretVector<i64> secret = times_one_minus_x(SecretVector<i64>(ternary.begin(), ternary.end()));
  spectrum_ = ring.from_integers(secret, ring.levels(), Contents::kSecret);
  for (const i64 coefficient : secret) coefficients_.push_back(static_cast<i8>(coefficient));
}

RnsPoly ClweKey::multiply(const RnsPoly& polynomial) const {
  RnsPoly product;
  for (std::size_t limb = 0; limb < polynomial.size(); ++limb) {
    const double* left = polynomial[limb].data();
    const double* right = spectrum_[limb].data();
    ring_->kernel(limb).dot({&left, 1}, {&right, 1}, nullptr,
                            product.emplace_back(ring_->new_limb(Contents::kSecret)).data(), ring_->words());
  }
  return product;
}

Clwe ClweKey::encrypt_zero(RnsPoly mask, Prng& prng) const {
  SecretVector<i64> drawn(ring_->degree());
  for (i64& value : drawn) value = error_(prng);
  const RnsPoly error = ring_->from_integers(times_one_minus_x(drawn), mask.size(), Contents::kSecret);
  RnsPoly body;
  for (std::size_t limb = 0; limb < mask.size(); ++limb) {
    const double* left = mask[limb].data();
    const double* right = spectrum_[limb].data();
    ring_->kernel(limb).dot({&left, 1}, {&right, 1}, error[limb].data(), body.emplace_back(ring_->new_limb()).data(),
                            ring_->words());
  }
  return {{std::move(mask), std::move(body)}};
}

Clwe ClweKey::encrypt(std::span<const u32> message, std::size_t level, Prng& prng) const {
  require(level >= 1 && level <= ring_->levels(), "the count of primes is out of range");
  i64 sum = 0;
  for (const u32 word : message) sum += static_cast<i32>(word);
  require(sum == 0, "the coefficients must add up to zero, since a circulant ciphertext shows their sum");
  const RnsPoly scaled = ring_->from_torus(message, level, Contents::kSecret);
  Clwe sample = encrypt_zero(expand_circulant_mask(*ring_, prng.next_seed(), 0, level), prng);
  for (std::size_t limb = 0; limb < level; ++limb) {
    double* body = sample.parts[1][limb].data();
    ring_->combine(limb, {{body, 1}, {scaled[limb].data(), 1}}, body);
  }
  return sample;
}

RnsPoly ClweKey::phase(const Clwe& sample) const {
  RnsPoly result = multiply(sample.parts[0]);
  for (std::size_t limb = 0; limb < result.size(); ++limb) {
    double* own = result[limb].data();
    ring_->combine(limb, {{sample.parts[1][limb].data(), 1}, {own, ring_->prime(limb) - 1}}, own);
  }
  return result;
}

}  // namespace bootlace
