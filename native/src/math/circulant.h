// The circulant ring Z_Q[X]/(X^p - 1) in double-CRT form, for a prime p and a product Q of primes below 2^48.
// Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited", section 2.5.
//
// The paper pads to a power of two above 2p. Here a spectrum is the values at the p-th roots of unity themselves, by
// Rader's algorithm: with g a generator modulo p, the values at w^(g^t) are a cyclic convolution of the coefficients of
// X^(g^-t) with fixed factors. So a spectrum has p words, products stay spectra, and automorphisms only shift them.
//
// With p - 1 = r * M, for an odd r and a power of two M, word (t mod r) * M + (t mod M) of a limb is for t. That makes
// the convolution r cyclic transforms of length M each way. Word p - 1 is the constant coefficient, or the value at 1.
// Coefficients stay in this order too, since nothing but sums and products of single words is done with them.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "math/rns.h"

namespace bootlace {

class CirculantRing {
 public:
  /// p - 1 must be a multiple of 128, with an odd part of at most 15, and each prime 1 mod 2p(p - 1).
  CirculantRing(std::size_t p, std::span<const u64> primes, const Target& target);

  [[nodiscard]] std::size_t degree() const noexcept { return p_; }
  [[nodiscard]] std::size_t levels() const noexcept { return primes_.size(); }
  [[nodiscard]] u64 prime(std::size_t limb) const noexcept { return primes_[limb].value; }

  /// The words of a limb: p, and zeros up to a whole grain.
  [[nodiscard]] std::size_t words() const noexcept { return p_ - 1 + LimbKernel::kLimbGrain; }

  /// g^t modulo p, for any t, and its inverse function on the units.
  [[nodiscard]] u32 power(std::size_t t) const noexcept { return powers_[t % (p_ - 1)]; }
  [[nodiscard]] u32 logarithm(u32 unit) const noexcept { return logarithms_[unit]; }

  /// The word that holds the coefficient of X^exponent.
  [[nodiscard]] std::size_t word_of(std::size_t exponent) const noexcept {
    return exponent == 0 ? p_ - 1 : word_at(p_ - 1 - logarithms_[exponent]);
  }

  /// The word of a spectrum that holds the value at w^exponent.
  [[nodiscard]] std::size_t word_of_value(std::size_t exponent) const noexcept {
    return exponent == 0 ? p_ - 1 : word_at(logarithms_[exponent]);
  }

  /// Holds anything until it is written.
  [[nodiscard]] Limb new_limb(Contents contents = Contents::kPublic) const { return {pool_, contents}; }

  /// Coefficients below 2^47 -> their spectrum, loose. `work` is a limb; `out` may be `in`.
  void forward(std::size_t limb, const double* in, double* out, double* work) const;

  /// A centred spectrum -> its coefficients times a factor, centred. The same holds for `work` and `out`.
  void inverse(std::size_t limb, const double* in, u64 factor, double* out, double* work) const;

  /// out = the sum of factor * limb over loose limbs, centred. `out` may be one of them.
  void combine(std::size_t limb, std::initializer_list<RnsPrime::Term> terms, double* out) const;

  [[nodiscard]] const LimbKernel& kernel(std::size_t limb) const noexcept { return *primes_[limb].kernel; }

  /// The spectrum of a(X^(g^t)). Not in place.
  void automorphism(const double* spectrum, std::size_t t, double* out) const noexcept;

  /// The centred spectra, under so many primes, of p coefficients below 2^47 in their natural order.
  [[nodiscard]] RnsPoly from_integers(std::span<const i64> coefficients, std::size_t level, Contents contents) const;

  /// The same for torus words, each times floor(Q / 2^32).
  [[nodiscard]] RnsPoly from_torus(std::span<const u32> coefficients, std::size_t level, Contents contents) const;

  /// The coefficients, in their natural order, as fractions of Q from -1/2 to 1/2. Good to 2^-50.
  void to_fractions(const RnsPoly& polynomial, std::span<double> out, Contents contents) const;

  /// The product of the first `level` primes, leaving out that of one limb, modulo that one.
  [[nodiscard]] u64 cofactor(std::size_t limb, std::size_t level) const noexcept;

 private:
  struct Prime {
    u64 value;
    std::unique_ptr<LimbKernel> kernel;  // Cyclic, of length M.
    Buffer forward_factors;              // The transforms of the fixed factors, over M.
    Buffer inverse_factors;
  };

  [[nodiscard]] std::size_t word_at(std::size_t t) const noexcept { return t % rows_ * width_ + t % width_; }
  [[nodiscard]] Prime new_prime(u64 value, const Target& target) const;
  void convolve(const Prime& prime, const Buffer& factors, const double* in, double* out, double* work) const;

  std::size_t p_;
  std::size_t width_;  // M.
  std::size_t rows_;   // r.
  std::vector<u32> powers_;
  std::vector<u32> logarithms_;
  std::vector<Prime> primes_;
  mutable LimbPool pool_;
};

}  // namespace bootlace
