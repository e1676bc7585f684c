// Polynomials of high degree on every slot, by Paterson and Stockmeyer's method in three levels.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "scheme/bgv_evaluator.h"

namespace bootlace {

struct PolynomialShape {
  std::size_t baby_bits;
  std::size_t giant_bits;
  std::size_t leaves;

  [[nodiscard]] std::size_t degree() const noexcept { return leaves << (baby_bits + giant_bits); }
  [[nodiscard]] std::size_t tree_height() const noexcept { return std::bit_width(leaves - 1); }

  /// Primes that a leaf drops: one for its scalar products, and one for any products with giants.
  [[nodiscard]] std::size_t leaf_primes() const noexcept { return giant_bits == 0 ? 1 : 2; }

  [[nodiscard]] std::size_t levels() const noexcept { return baby_bits + giant_bits + leaf_primes() + tree_height(); }
};

/// The powers of one ciphertext, which any number of polynomials share. With B babies and G giants, a leaf is
///
///   the sum over j < G of x^(Bj) * (the sum over 1 <= i <= B of c[Bj + i] * x^i)
///
/// and a binary tree joins the leaves. The inner sums of all leaves are one matrix product, and a leaf is relinearised
/// once. Each power is computed at the lowest level that serves its readers.
class BgvPowers {
 public:
  /// The evaluator and the key must outlive this.
  BgvPowers(const BgvEvaluator& evaluator, const BgvSwitchKey& square_key, BgvCiphertext x,
            const PolynomialShape& shape);

  /// Takes degree() + 1 coefficients below t. The result is levels() below x, and has the scale asked for.
  [[nodiscard]] BgvCiphertext evaluate(std::span<const u32> coefficients, u64 scale) const;

 private:
  /// Fills powers[2] to powers[2^bits] from powers[1]. Only the last keeps more than `needed` primes.
  void fill_powers(std::vector<BgvCiphertext>& powers, std::size_t bits, std::size_t needed) const;

  /// The scales that the leaves' products need for the root to have this one.
  [[nodiscard]] std::vector<u64> leaf_scales(u64 root) const;

  /// The leaves, before relinearisation, each with the given scale.
  [[nodiscard]] std::vector<BgvProduct> leaves(std::span<const u32> coefficients, std::span<const u64> scales) const;

  /// The scalars of all leaves, with a row for each inner sum.
  struct Scalars {
    std::vector<double> whole;
    std::vector<double> halves;  ///< Two rows for each, of high and low digits, for primes too wide for whole ones.
  };

  [[nodiscard]] bool takes_whole_scalars(std::size_t limb) const noexcept;

  /// All leaves under one prime, for some columns.
  void leaf_columns(const Scalars& scalars, std::size_t limb, std::size_t first, std::size_t end,
                    std::vector<BgvProduct>& out) const;

  [[nodiscard]] const BgvCiphertext& baby(std::size_t i) const noexcept {
    return i < babies_.size() - 1 ? babies_[i] : giants_[1];
  }

  /// x^(BG * 2^height).
  [[nodiscard]] const BgvCiphertext& tree_power(std::size_t height) const noexcept {
    return height == 0 ? giants_.back() : squares_[height - 1];
  }

  const BgvEvaluator* evaluator_;
  const BgvSwitchKey* square_key_;
  PolynomialShape shape_;
  std::size_t leaf_level_;
  std::vector<BgvCiphertext> babies_;  // x^i by i; the last has moved to giants_[1].
  std::vector<BgvCiphertext> giants_;  // x^(Bj) by j.
  std::vector<BgvCiphertext> squares_;
};

}  // namespace bootlace
