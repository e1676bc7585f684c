// RGSW ciphertexts and their external products, after Li et al., "Faster bootstrapping via modulus raising and
// composite NTT". One Gadget describes all of them:
//
//   gadget decomposition (section 2.5)   P = 1, digits cover Q
//   modulus raising (Definition 1)       P > 1, one digit
//   hybrid (Definition 2)                P > 1, digits cover Q
//   approximate decomposition            P = 1, and dropped low bits play the part of P
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scheme/bytes.h"
#include "scheme/rlwe.h"
#include "scheme/workers.h"

namespace bootlace {

/// A ring modulo PQ, with the gadget that its products use.
class GadgetRing {
 public:
  GadgetRing(std::size_t degree, std::span<const u64> primes, const Gadget& gadget, const Target& target);

  [[nodiscard]] const Ring& ring() const noexcept { return ring_; }
  [[nodiscard]] const RingKernel& kernel() const noexcept { return ring_.kernel(); }
  [[nodiscard]] const Gadget& gadget() const noexcept { return gadget_; }
  [[nodiscard]] std::size_t degree() const noexcept { return ring_.degree(); }

  /// P times the weight of a digit, modulo PQ.
  [[nodiscard]] const ShoupFactor& weight(std::size_t digit) const noexcept { return weights_[digit]; }

 private:
  Ring ring_;
  Gadget gadget_;
  std::vector<ShoupFactor> weights_;
};

/// RLWE samples modulo PQ, held as multipliers, whose masks come from one seed. A group of d rows encrypts one message
/// at each digit's weight. An RGSW ciphertext of m is two groups, of -m * s and of m; a key-switching key is one.
class GadgetRows {
 public:
  /// All zero until each group is encrypted. Threads may do so for different groups at once.
  GadgetRows(const GadgetRing& context, std::size_t groups, const Seed& seed);

  void encrypt_group(std::size_t group, const RlweKey& key, std::span<const i64> message, Prng& prng);

  /// The seed, then every body as coefficients.
  void write(ByteSink& sink) const;
  static GadgetRows read(const GadgetRing& context, std::size_t groups, ByteSource& source, Workers& workers);

  [[nodiscard]] std::size_t groups() const noexcept { return groups_; }

  /// Mask and body of each row in turn, through all later groups.
  [[nodiscard]] ConstPoly group(std::size_t group) const noexcept { return rows_[2 * group * digits()]; }

 private:
  [[nodiscard]] std::size_t digits() const noexcept { return context_->gadget().digits; }

  /// Expands a group's masks and stores each with the body that `body_of(digit, mask, body)` writes.
  template <class BodyOf>
  void fill_group(std::size_t group, BodyOf body_of);

  const GadgetRing* context_;
  std::size_t groups_;
  Seed seed_;
  Polys rows_;
};

/// RGSW(message), for any centred message polynomial.
GadgetRows encrypt_rgsw(const GadgetRing& context, const RlweKey& key, std::span<const i64> message, Prng& prng);

/// A key that turns samples under `from` into samples under `to`.
GadgetRows rlwe_key_switch_key(const GadgetRing& context, const SecretKey& from, const RlweKey& to, Prng& prng);

/// Applies rows to a sample modulo Q: an external product for two groups, a key switch for one.
std::vector<i64> apply_rows(const GadgetRing& context, const GadgetRows& rows, std::span<const i64> sample);

}  // namespace bootlace
