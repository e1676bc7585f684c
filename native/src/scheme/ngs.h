// NGS, the GSW-like scheme on NTRU. Wu et al., "Bootstrapping optimization techniques for the FINAL scheme".
// The secret is f = 1 + t * f'. A scalar ciphertext is g / f + message, for a fresh small g; its phase is f times it.
// A vector ciphertext has a row g_j / f + P * weight_j * message for each digit, modulo PQ.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "math/sampling.h"
#include "scheme/bytes.h"
#include "scheme/external_product.h"

namespace bootlace {

struct NgsShape {
  i64 plain_modulus;  ///< t. Multiples of Q / t pass through f unchanged.
  u64 beta;           ///< The ellipsoid's factor: f' is this much wider than a ternary key, and g this much narrower.
  u64 totient;        ///< Of the keys' modulus.
};

/// A secret with its inverse. The ring must outlive it.
class NgsKey {
 public:
  /// Draws f' until f has an inverse.
  static SecretKey draw(const GadgetRing& context, const NgsShape& shape, const Target& target, Prng& prng);
  static SecretKey read(const GadgetRing& context, const NgsShape& shape, const Target& target, ByteSource& source);

  NgsKey(const GadgetRing& context, const NgsShape& shape, const Target& target, const SecretKey& f_prime);

  [[nodiscard]] bool invertible() const noexcept { return invertible_; }

  /// out = g / f + message, modulo the keys' modulus.
  void encrypt(std::span<const i64> message, Prng& prng, std::span<i64> out) const;

  /// out = f * ciphertext modulo q, which must divide the keys' modulus.
  void phase(std::span<const i64> ciphertext, i64 q, std::span<i64> out) const;

  /// Stores the vector ciphertext of a message, under the gadget of `context`, from row `first` on.
  void encrypt_vector(const GadgetRing& context, std::span<const i64> message, Prng& prng, Multipliers& rows,
                      std::size_t first) const;

 private:
  /// Modulo the keys' modulus. The spans may be the same.
  void multiply(std::span<const i64> left, std::span<const i64> right, std::span<i64> out) const;
  void invert();

  NgsShape shape_;
  i64 modulus_;
  const Ring* direct_;
  std::optional<Ring> wide_;  // Where the modulus has no NTT: a ring that holds any product over the integers.
  SecretVector<i64> f_;
  SecretVector<i64> inverse_;
  bool invertible_ = false;
};

/// The external product of a scalar ciphertext modulo Q and a vector one.
std::vector<i64> ngs_product(const GadgetRing& context, const Multipliers& rows, std::span<const i64> scalar);

/// The constant coefficient of a scalar ciphertext's phase, as an LWE sample on the torus under the coefficients of f'.
/// As f * c = c + t * c * f', the pair (-t * c, c) is an RLWE sample under f'.
void extract_ngs_sample(std::span<const i64> scalar, i64 q, i64 plain_modulus, std::span<u32> out);

}  // namespace bootlace
