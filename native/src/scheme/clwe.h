// Circulant LWE. Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited", sections 2.2 and 2.8.
// A sample is (a, b) modulo X^p - 1, with phase b - a * s. Masks, secrets and errors all vanish at X = 1, so a sample
// shows its message's value there: only messages with a public sum of coefficients may be encrypted (Lemma 12).
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "math/circulant.h"
#include "math/sampling.h"

namespace bootlace {

/// Centred spectra under the first primes of a ring: the mask, and then the body.
struct Clwe {
  std::array<RnsPoly, 2> parts;

  [[nodiscard]] std::size_t level() const noexcept { return parts[0].size(); }
};

RnsPoly zero_polynomial(const CirculantRing& ring, std::size_t level);
RnsPoly copy_of(const CirculantRing& ring, const RnsPoly& polynomial, std::size_t level);
Clwe copy_of(const CirculantRing& ring, const Clwe& sample);

/// a(X^(g^t)), with the contents of the input.
RnsPoly automorphism(const CirculantRing& ring, const RnsPoly& polynomial, std::size_t t, Contents contents);

/// Uniform among the spectra that vanish at 1, from streams `row * levels + limb` of a seed.
RnsPoly expand_circulant_mask(const CirculantRing& ring, const Seed& seed, u64 row, std::size_t level);

/// Divides by the last prime, rounding to nearest, and drops it. Algorithm 1.
void drop_prime(const CirculantRing& ring, Clwe& sample);

/// The constant coefficient as an LWE sample on the torus, under the p coefficients of s. Algorithm 14, lines 4 to 7.
void extract_circulant_sample(const CirculantRing& ring, const Clwe& sample, std::span<u32> out);

/// The secret s = (1 - X) * s', for a ternary s'. The ring must outlive it.
class ClweKey {
 public:
  ClweKey(const CirculantRing& ring, const SecretKey& ternary, double error_stddev);

  [[nodiscard]] const CirculantRing& ring() const noexcept { return *ring_; }
  [[nodiscard]] const SecretKey& coefficients() const noexcept { return coefficients_; }
  [[nodiscard]] const RnsPoly& spectrum() const noexcept { return spectrum_; }

  /// polynomial * s, as a secret.
  [[nodiscard]] RnsPoly multiply(const RnsPoly& polynomial) const;

  /// (mask, mask * s + (1 - X) * e), for a fresh Gaussian e.
  [[nodiscard]] Clwe encrypt_zero(RnsPoly mask, Prng& prng) const;

  /// Scales torus words, which must add up to zero as signed numbers, to the modulus of so many primes.
  [[nodiscard]] Clwe encrypt(std::span<const u32> message, std::size_t level, Prng& prng) const;

  /// The phase, as a secret.
  [[nodiscard]] RnsPoly phase(const Clwe& sample) const;

 private:
  const CirculantRing* ring_;
  Gaussian error_;
  SecretKey coefficients_;
  RnsPoly spectrum_;
};

}  // namespace bootlace
