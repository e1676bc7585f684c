// RGSW ciphertexts and RLWE key-switching keys, as rows for an external product.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scheme/bytes.h"
#include "scheme/external_product.h"
#include "scheme/rlwe.h"
#include "scheme/workers.h"

namespace bootlace {

/// RLWE samples modulo PQ, held as multipliers, whose masks come from one seed. A group of d rows encrypts one message
/// at each digit's weight. An RGSW ciphertext of m is two groups, of -m * s and of m; a key-switching key is one.
class GadgetRows {
 public:
  /// All zero until each group is encrypted. Threads may do so for different groups at once.
  GadgetRows(const GadgetRing& context, std::size_t groups, const Seed& seed);

  void encrypt_group(std::size_t group, const RlweKey& key, std::span<const i64> message, Prng& prng);

  /// Groups 2 * index and 2 * index + 1 become RGSW(message).
  void encrypt_rgsw(std::size_t index, const RlweKey& key, std::span<const i64> message, Prng& prng);

  /// The seed, then every body as coefficients.
  void write(ByteSink& sink) const;
  static GadgetRows read(const GadgetRing& context, std::size_t groups, ByteSource& source, Workers& workers);

  [[nodiscard]] std::size_t groups() const noexcept { return groups_; }

  /// Mask and body of each row in turn, through all later groups.
  [[nodiscard]] RowView group(std::size_t group) const noexcept { return rows_.from(2 * group * digits()); }

  /// The memory of so many groups, or of those that there are.
  [[nodiscard]] Lookahead ahead(std::size_t first, std::size_t count) const noexcept {
    return {group(std::min(first, groups_))[0], group(std::min(first + count, groups_))[0]};
  }

 private:
  [[nodiscard]] std::size_t digits() const noexcept { return context_->gadget().digits; }

  /// Expands a group's masks and stores each with the body that `body_of(digit, mask, body)` writes.
  template <class BodyOf>
  void fill_group(std::size_t group, BodyOf body_of);

  const GadgetRing* context_;
  std::size_t groups_;
  Seed seed_;
  Multipliers rows_;
};

/// factor * X^exponent, for a secret factor from -1 to 1 and any secret exponent. Neither branches nor indexes.
SecretVector<i64> secret_monomial(std::size_t degree, i64 factor, i64 exponent);

/// RGSW(message), for any centred message polynomial.
GadgetRows encrypt_rgsw(const GadgetRing& context, const RlweKey& key, std::span<const i64> message, Prng& prng);

/// A key that turns samples under `from` into samples under `to`.
GadgetRows rlwe_key_switch_key(const GadgetRing& context, const SecretKey& from, const RlweKey& to, Prng& prng);

/// Applies rows to a sample modulo Q: an external product for two groups, a key switch for one.
std::vector<i64> apply_rows(const GadgetRing& context, const GadgetRows& rows, std::span<const i64> sample);

}  // namespace bootlace
