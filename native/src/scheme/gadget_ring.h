// The rings of external products, after Li et al., "Faster bootstrapping via modulus raising and composite NTT".
// A Gadget describes the digits and the scaling:
//
//   gadget decomposition (section 2.5)   P = 1, digits cover Q
//   modulus raising (Definition 1)       P > 1, one digit
//   hybrid (Definition 2)                P > 1, digits cover Q
//   approximate decomposition            P = 1, and dropped low bits play the part of P
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "math/ring.h"

namespace bootlace {

/// How a product is computed. The numbers are those that Java passes.
enum class ProductMethod : u8 {
  kDirect = 0,     ///< In the ring modulo PQ, by one NTT, composite or not.
  kRnsDigits = 1,  ///< The same, with the residues modulo Q's primes as digits. Remark 4.2.
  kRnsLimbs = 2,   ///< Modulo Q and modulo P apart, with one digit. Algorithm 8.
  kPacked = 3,     ///< For two ciphertexts at once, each with a P and Q of its own. Algorithm 5.
  kLifted = 4,     ///< Over the integers, inside a ring with a much larger modulus, for any Q. Section 3.2.
};

/// The ring that keys live in, with the gadget that its products use.
class GadgetRing {
 public:
  GadgetRing(std::size_t degree, std::span<const u64> primes, const Gadget& gadget, const Target& target)
      : GadgetRing(degree, primes, {gadget}, ProductMethod::kDirect, target) {}

  /// Takes one gadget for each lane. The primes are those of all lanes' PQ, or those of the modulus to lift to.
  GadgetRing(std::size_t degree, std::span<const u64> primes, std::vector<Gadget> gadgets, ProductMethod method,
             const Target& target);

  [[nodiscard]] ProductMethod method() const noexcept { return method_; }
  [[nodiscard]] const Ring& ring() const noexcept { return ring_; }
  [[nodiscard]] std::size_t degree() const noexcept { return ring_.degree(); }

  /// That of keys: the ring's, unless it is lifted.
  [[nodiscard]] i64 key_modulus() const noexcept { return key_modulus_; }

  /// The rings that products run in: the ring itself, or those modulo Q and modulo P.
  [[nodiscard]] std::size_t limbs() const noexcept { return split_.empty() ? 1 : split_.size(); }
  [[nodiscard]] const Ring& limb(std::size_t index) const noexcept { return split_.empty() ? ring_ : split_[index]; }

  /// The kernel that holds ciphertexts.
  [[nodiscard]] const RingKernel& kernel() const noexcept { return limb(0).kernel(); }

  /// Ciphertexts that share one product.
  [[nodiscard]] std::size_t lanes() const noexcept { return gadgets_.size(); }
  [[nodiscard]] const Gadget& gadget(std::size_t lane = 0) const noexcept { return gadgets_[lane]; }

  /// For each of several lanes, the residue that is 1 in it and 0 in the others. Empty for one lane.
  [[nodiscard]] std::span<const u64> lane_units() const noexcept { return lane_units_; }

  /// The primes of Q, where digits are residues.
  [[nodiscard]] std::span<const u64> digit_moduli() const noexcept { return digit_moduli_; }

  /// P^-1 mod Q.
  [[nodiscard]] u64 inverse_divisor() const noexcept { return inverse_divisor_; }

  /// P times the weight of a digit, modulo the keys' modulus.
  [[nodiscard]] const ShoupFactor& weight(std::size_t digit) const noexcept { return weights_[digit]; }

 private:
  void check() const;
  [[nodiscard]] u64 weight_of(std::size_t digit) const;

  ProductMethod method_;
  Ring ring_;
  std::vector<Gadget> gadgets_;
  i64 key_modulus_;
  u64 inverse_divisor_ = 1;
  std::vector<Ring> split_;
  std::vector<u64> lane_units_;
  std::vector<u64> digit_moduli_;
  std::vector<ShoupFactor> weights_;
};

/// A run of multipliers, in each limb.
using RowView = std::array<ConstPoly, 2>;

/// Polynomials modulo the keys' modulus, held as the products of a ring read them. At first all zero.
class Multipliers {
 public:
  Multipliers(const GadgetRing& context, std::size_t count);

  /// Both take centred coefficients. Threads may store different polynomials at once.
  void store(std::size_t index, std::span<const i64> coefficients);
  void load(std::size_t index, std::span<i64> coefficients) const;

  [[nodiscard]] RowView from(std::size_t index) const noexcept { return {limbs_.front()[index], limbs_.back()[index]}; }

 private:
  const GadgetRing* context_;
  std::vector<Polys> limbs_;
};

}  // namespace bootlace
