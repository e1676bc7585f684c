// LWE samples on the torus Z / 2^32, the form in which ciphertexts pass between Java and every engine.
// A sample of dimension n is n mask words and then the body b. Its phase is b - <mask, key>.
#pragma once

#include <cstddef>
#include <span>

#include "math/sampling.h"

namespace bootlace {

inline constexpr int kTorusBits = 32;

/// A torus word rounded to the nearest of t values, from 0 to t - 1.
constexpr u32 round_to_plain(u32 word, u32 t) noexcept {
  const auto rounded = static_cast<u32>((u64{word} * t + (u64{1} << 31)) >> kTorusBits);
  return rounded == t ? 0 : rounded;
}

/// Mask number `row` of a seed: uniform modulo 2^modulus_bits, held in the top bits of each word.
void expand_mask(const Seed& seed, u64 row, int modulus_bits, std::span<u32> mask);

/// <mask, key> over the key's length.
u32 mask_product(std::span<const u32> mask, const SecretKey& key) noexcept;

/// The body that encrypts a message under a mask. The error, too, is in units of 2^(32 - modulus_bits).
/// The message is rounded to those, since nothing would hide its lower bits.
u32 encrypt_body(std::span<const u32> mask, const SecretKey& key, u32 message, i64 error, int modulus_bits) noexcept;

u32 phase(std::span<const u32> sample, const SecretKey& key) noexcept;

/// The values that a mask word may take: `first` plus a multiple of 2^spacing_bits.
struct MaskGrid {
  int spacing_bits = 0;
  u32 first = 0;
};

/// Rescales a sample in place to the modulus 2^bits, leaving plain residues. Li et al., section 2.7.3.
///
/// Mask words round to the grid. A binary key has mean 1/2, so half of the sum of their rounding errors is known to all
/// and is taken off the body, which halves the added variance. The body is then floored: a resulting phase p stands
/// for the interval [p, p + 1), and so the edges between table entries lie exactly halfway between messages.
void switch_modulus(std::span<u32> sample, int bits, KeyDistribution key, MaskGrid grid = {}) noexcept;

}  // namespace bootlace
