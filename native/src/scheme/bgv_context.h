// The ring of leveled RNS encryption: its chain of primes, and the slots of its plaintexts.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "math/rns.h"

namespace bootlace {

/// Slots form two rows of N/2. Slot c of row r, at index r * N/2 + c, is the value at psi^((-1)^r * 5^c) modulo t.
class BgvContext {
 public:
  /// A ciphertext at level L has the first L primes. Those above a key's level raise the modulus of its switches.
  BgvContext(std::size_t degree, u64 plaintext_modulus, std::span<const u64> primes, const Target& target);

  [[nodiscard]] std::size_t degree() const noexcept { return degree_; }
  [[nodiscard]] const RnsPrime& plain() const noexcept { return plain_; }
  [[nodiscard]] std::size_t prime_count() const noexcept { return primes_.size(); }
  [[nodiscard]] const RnsPrime& prime(std::size_t index) const noexcept { return primes_[index]; }

  /// The indexes from `first` up to `end`.
  [[nodiscard]] static std::vector<std::size_t> basis(std::size_t first, std::size_t end);

  /// The product of some primes, modulo another.
  [[nodiscard]] u64 product(std::span<const std::size_t> indexes, const RnsPrime& modulo) const noexcept;

  /// The product of primes from `first` up to `end`, modulo t.
  [[nodiscard]] u64 plain_product(std::size_t first, std::size_t end) const noexcept;

  [[nodiscard]] Limb new_limb(Contents contents = Contents::kPublic) const { return {pool_, contents}; }

  /// The centred coefficients of the plaintext with these slots, which are below t in size.
  [[nodiscard]] Limb encode(std::span<const i32> slots, Contents contents = Contents::kPublic) const;

  /// The slots, from 0 to t - 1, of a plaintext's coefficients.
  [[nodiscard]] std::vector<i32> decode(const double* coefficients) const;

  /// The exponent of a slot. X -> X^that moves the slot to index 0, so for one of row 0 it rotates both rows left.
  [[nodiscard]] std::size_t slot_exponent(std::size_t slot) const noexcept {
    return exponent_at_[position_of_slot_[slot]];
  }

  /// For each position of a spectrum, the one that X -> X^exponent takes its value from.
  [[nodiscard]] std::vector<u32> automorphism(std::size_t exponent) const;

  /// The position of the value at psi^(2i + 1), which is where stored spectra have their entry i.
  [[nodiscard]] std::size_t position_of(std::size_t i) const noexcept { return position_of_[i]; }

 private:
  std::size_t degree_;

  RnsPrime plain_;
  std::vector<RnsPrime> primes_;
  std::vector<u32> exponent_at_;
  std::vector<u32> position_of_;
  std::vector<u32> position_of_slot_;
  mutable LimbPool pool_;
};

}  // namespace bootlace
