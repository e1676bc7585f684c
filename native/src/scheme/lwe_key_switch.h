// LWE key switching. Li et al., section 2.7.2, with signed digits as factors, so one row for each digit suffices.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/target.h"
#include "scheme/bytes.h"
#include "scheme/lwe.h"
#include "scheme/workers.h"

namespace bootlace {

struct KeySwitchShape {
  std::size_t from_dimension;
  std::size_t to_dimension;
  int modulus_bits;  ///< Of the key, which is an LWE instance in the dimension that it switches to.
  int base_bits;
  std::size_t digits;  ///< Taken from the top of each word; what lies below them is rounded away.
};

/// Row i * digits + j encrypts from[i] * 2^(32 - (j + 1) * base_bits) under the target key.
class LweKeySwitchKey {
 public:
  static LweKeySwitchKey generate(const KeySwitchShape& shape, const Target& target, const SecretKey& from,
                                  const SecretKey& to, const Gaussian& error, Prng& prng, Workers& workers);
  static LweKeySwitchKey read(const KeySwitchShape& shape, const Target& target, ByteSource& source, Workers& workers);

  /// The seed of the masks, then each body as a 32-bit word.
  void write(ByteSink& sink) const;

  /// Switches whole samples, taking all of them through each part of the key while it is in cache.
  void apply(std::span<const u32> in, std::span<u32> out) const;

 private:
  LweKeySwitchKey(const KeySwitchShape& shape, const Target& target, const Seed& seed);

  [[nodiscard]] std::size_t rows() const noexcept { return shape_.from_dimension * shape_.digits; }
  [[nodiscard]] bool narrow() const noexcept { return shape_.modulus_bits <= 16; }

  /// Expands every mask, and stores it with the body that `body_of(row, mask)` gives.
  template <class BodyOf>
  void fill(Workers& workers, BodyOf body_of);

  template <class Word>
  void apply_with(AddRows<Word> add_rows, std::span<const u32> in, std::span<u32> out) const;

  KeySwitchShape shape_;
  const Target* target_;
  Seed seed_;
  std::size_t row_bytes_;
  Buffer matrix_;  // The top 16 bits of each word where the modulus allows, else all 32.
};

}  // namespace bootlace
