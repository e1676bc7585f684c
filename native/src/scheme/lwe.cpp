#include "scheme/lwe.h"

#include "math/require.h"

namespace bootlace {

void expand_mask(const Seed& seed, u64 row, int modulus_bits, std::span<u32> mask) {
  require(modulus_bits >= 1 && modulus_bits <= kTorusBits, "an LWE modulus must have from 1 to 32 bits");
  Prng(seed, row).fill(std::as_writable_bytes(mask));
  const u32 kept = ~u32{0} << (kTorusBits - modulus_bits);
  for (u32& word : mask) word &= kept;
}

u32 mask_product(std::span<const u32> mask, const SecretKey& key) noexcept {
  u32 sum = 0;
  for (std::size_t i = 0; i < key.size(); ++i) sum += mask[i] * static_cast<u32>(i32{key[i]});
  return sum;
}

u32 encrypt_body(std::span<const u32> mask, const SecretKey& key, u32 message, i64 error, int modulus_bits) noexcept {
  const int shift = kTorusBits - modulus_bits;
  const u32 rounded = (message + ((u32{1} << shift) >> 1)) >> shift;
  return mask_product(mask, key) + ((rounded + static_cast<u32>(error)) << shift);
}

u32 phase(std::span<const u32> sample, const SecretKey& key) noexcept {
  return sample.back() - mask_product(sample, key);
}

void switch_modulus(std::span<u32> sample, int bits, KeyDistribution key, MaskGrid grid) noexcept {
  const int shift = kTorusBits - bits;
  i64 lost = 0;
  for (u32& word : sample.first(sample.size() - 1)) {
    const int coarse = shift + grid.spacing_bits;
    const u32 steps = (word - (grid.first << shift) + (u32{1} << (coarse - 1))) >> coarse;
    const u32 rounded = (steps << grid.spacing_bits) + grid.first;
    lost += static_cast<i32>(word - (rounded << shift));
    word = rounded;
  }
  const i64 expected = key == KeyDistribution::kBinary ? lost / 2 : 0;
  sample.back() = (sample.back() - static_cast<u32>(expected)) >> shift;
}

}  // namespace bootlace
