// Ciphertexts and keys of leveled RNS encryption.
//
// Messages sit in the low bits, as in BGV, so that a product needs no second basis. Liu and Wang, "Amortized functional
// bootstrapping in less than 7ms", section 4.6, allow this in place of BFV.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "math/sampling.h"
#include "scheme/bgv_context.h"
#include "scheme/bytes.h"
#include "scheme/workers.h"

namespace bootlace {

/// parts[0] + parts[1] * s = scale * message + t * error. Dropping a prime divides the scale by it, modulo t.
/// The first limbs alone are a ciphertext with the same message, scale and error.
struct BgvCiphertext {
  std::array<RnsPoly, 2> parts;
  u64 scale = 1;

  [[nodiscard]] std::size_t level() const noexcept { return parts[0].size(); }

  void keep_primes(std::size_t most) {
    for (RnsPoly& part : parts) part.resize(std::min(most, part.size()));
  }
};

/// A secret as spectra under every prime of a context, which must outlive it.
class BgvSecret {
 public:
  BgvSecret(const BgvContext& context, const SecretKey& key, double error_stddev);

  [[nodiscard]] const double* spectrum(std::size_t prime) const noexcept { return spectra_[prime].data(); }
  [[nodiscard]] const Gaussian& error() const noexcept { return error_; }

  struct Opened {
    std::vector<i32> slots;
    double log2_largest;  ///< Of the coefficients of the phase, message and error together.
  };

  [[nodiscard]] Opened decrypt(const BgvContext& context, const BgvCiphertext& ciphertext) const;

 private:
  Gaussian error_;
  RnsPoly spectra_;
};

/// An encryption whose parts[1] follows from a seed.
class SeededBgv {
 public:
  /// Writes the spectrum of the message under a prime, or returns false where it is zero.
  using Message = std::function<bool(std::size_t prime, double* spectrum)>;

  static SeededBgv encrypt(const BgvContext& context, const BgvSecret& secret, std::size_t level,
                           const Message& message, Prng& prng, Workers& workers);

  /// Has the scale 1.
  static SeededBgv encrypt_slots(const BgvContext& context, const BgvSecret& secret, std::size_t level,
                                 std::span<const i32> slots, Prng& prng, Workers& workers);
  static SeededBgv read(const BgvContext& context, std::size_t level, ByteSource& source, Workers& workers);

  /// The seed, then each limb of parts[0] as its values at psi, psi^3 and so on.
  void write(const BgvContext& context, ByteSink& sink) const;

  [[nodiscard]] const BgvCiphertext& ciphertext() const& noexcept { return ciphertext_; }
  [[nodiscard]] BgvCiphertext ciphertext() && noexcept { return std::move(ciphertext_); }

 private:
  SeededBgv(const BgvContext& context, std::size_t level, const Seed& seed);
  void expand_mask(const BgvContext& context, std::size_t limb);

  Seed seed_;
  BgvCiphertext ciphertext_;
};

/// Liu and Wang's level-specific keys (section 4.5): a key has only the primes that its own switches need.
struct SwitchShape {
  std::size_t level;         ///< The highest that the key serves.
  std::size_t raising;       ///< So many of the next primes make up P.
  std::size_t digit_primes;  ///< Primes in each digit.
};

/// Hybrid key switching: Han and Ki, "Better bootstrapping for approximate homomorphic encryption". Row i encrypts P
/// times the old key under the primes of digit i, and zero under the rest, so one key serves its level and all below.
class BgvSwitchKey {
 public:
  /// The exponent that stands for s^2, where any other stands for s(X^exponent).
  static constexpr std::size_t kSquare = 0;

  static BgvSwitchKey generate(const BgvContext& context, const BgvSecret& secret, std::size_t exponent,
                               const SwitchShape& shape, Prng& prng, Workers& workers);
  static BgvSwitchKey read(const BgvContext& context, std::size_t exponent, const SwitchShape& shape,
                           ByteSource& source, Workers& workers);
  void write(const BgvContext& context, ByteSink& sink) const;

  [[nodiscard]] const SwitchShape& shape() const noexcept { return shape_; }
  [[nodiscard]] std::vector<std::size_t> raising_primes() const {
    return BgvContext::basis(shape_.level, shape_.level + shape_.raising);
  }
  [[nodiscard]] const std::vector<u32>& automorphism() const noexcept { return automorphism_; }
  [[nodiscard]] const double* limb(std::size_t digit, std::size_t part, std::size_t prime) const noexcept {
    return rows_[digit].ciphertext().parts[part][prime].data();
  }

 private:
  BgvSwitchKey(const BgvContext& context, std::size_t exponent, const SwitchShape& shape);

  SwitchShape shape_;
  std::vector<u32> automorphism_;
  std::vector<SeededBgv> rows_;
};

}  // namespace bootlace
