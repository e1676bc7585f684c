// Leveled operations, each spread over threads by limb. They track scales and levels; noise is the caller's concern.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "scheme/bgv_keys.h"

namespace bootlace {

/// A product before relinearisation: the factors of 1, s and s^2.
struct BgvProduct {
  std::array<RnsPoly, 3> parts;
  u64 scale = 1;
};

class BgvEvaluator {
 public:
  BgvEvaluator(const BgvContext& context, Workers& workers) : context_(&context), workers_(&workers) {}

  [[nodiscard]] const BgvContext& context() const noexcept { return *context_; }
  [[nodiscard]] Workers& workers() const noexcept { return *workers_; }

  /// a * b + addend at a level that all of them have. The addend may be null, and must have the product's scale.
  [[nodiscard]] BgvProduct product(const BgvCiphertext& a, const BgvCiphertext& b, std::size_t level,
                                   const BgvCiphertext* addend = nullptr) const;

  /// Relinearises and drops the top primes, with one division for both.
  [[nodiscard]] BgvCiphertext relinearize(const BgvProduct& product, const BgvSwitchKey& key, std::size_t drop) const;

  /// Applies the key's automorphism, which rotates the rows or swaps them.
  [[nodiscard]] BgvCiphertext rotate(const BgvCiphertext& ciphertext, const BgvSwitchKey& key) const;

  /// Divides the noise by the top prime, down to the floor that rounding leaves.
  [[nodiscard]] BgvCiphertext drop_prime(BgvCiphertext ciphertext) const;

  struct Multiple {
    const BgvCiphertext* ciphertext;
    i64 factor;
  };

  /// A sum of multiples at a level that all of them have. It takes the first one's scale.
  [[nodiscard]] BgvCiphertext combine(const std::vector<Multiple>& terms, std::size_t level) const;

  /// Multiplies the slots by values below t in size. The plaintext takes up the change to the scale asked for.
  [[nodiscard]] BgvCiphertext multiply_slots(const BgvCiphertext& ciphertext, std::span<const i32> slots,
                                             u64 scale) const;

  /// Adds values below t in size to the slots.
  void add_slots(BgvCiphertext& ciphertext, std::span<const i32> slots) const;

  /// The plaintext of giant step k and baby step i, as coefficients.
  using Diagonals = std::function<Limb(std::size_t k, std::size_t i)>;

  /// The sum over k of rotate^k(the sum over i of diagonal(k, i) * babies[i]), by Horner's rule, so that one key serves
  /// all giant steps. Liu and Wang, Algorithm 1. The babies have one level and one scale.
  [[nodiscard]] BgvCiphertext linear_map(std::span<const BgvCiphertext* const> babies, std::size_t giants,
                                         const BgvSwitchKey& giant_step, const Diagonals& diagonal) const;

  /// One part's coefficients as fractions of the modulus, from -1/2 to 1/2, with the message moved to the high bits as
  /// in BFV. A coefficient m then has the phase m/t if the scale is `high_bits_scale(level)`.
  [[nodiscard]] std::vector<double> to_fractions(const RnsPoly& part) const;
  [[nodiscard]] u64 high_bits_scale(std::size_t level) const noexcept;

 private:
  /// (parts[0], parts[1]) plus `switched` times the key's old secret, without its top `drop` primes.
  [[nodiscard]] BgvCiphertext switch_key(std::array<const RnsPoly*, 2> parts, const RnsPoly& switched,
                                         const BgvSwitchKey& key, std::size_t drop) const;

  /// Divides by the product of the primes of `basis` past the first `kept`, keeping the phase's class modulo t.
  void divide(std::array<RnsPoly, 2>& parts, std::span<const std::size_t> basis, std::size_t kept) const;

  const BgvContext* context_;
  Workers* workers_;
};

}  // namespace bootlace
