// The blind rotations of the RGSW engine. Each one's key is a run of gadget rows, in an order of its own.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/rotating_engine.h"
#include "scheme/rgsw.h"

namespace bootlace {

class RotationMethod {
 public:
  /// What a key is made from.
  struct Secrets {
    const SecretKey& lwe;
    const SecretKey& ring;
    const RlweKey& encryptor;
    const SecretStreams& errors;
  };

  virtual ~RotationMethod() = default;

  [[nodiscard]] virtual MaskGrid mask_grid() const noexcept { return {}; }

  /// Of rows in a key.
  [[nodiscard]] virtual std::size_t groups() const noexcept = 0;

  virtual void encrypt(const Secrets& secrets, GadgetRows& rows, Workers& workers) const = 0;

  /// Multiplies accumulator k, the polynomials 2k and 2k + 1, by X^<a, s> for the mask a of value k.
  /// Each comes with a mask of zero, and there are as many as fill the lanes.
  virtual void rotate(const GadgetRows& rows, std::span<const Rotand> tile, Polys& accumulators,
                      Workers& workers) const = 0;
};

/// For a binary or ternary key of so many coefficients. The ring must outlive each of these.
std::unique_ptr<RotationMethod> new_ginx(const GadgetRing& ring, std::size_t dimension, KeyDistribution distribution);

/// For any key. Masks are cut into so many digits, from the top.
std::unique_ptr<RotationMethod> new_ap(const GadgetRing& ring, std::size_t dimension, int base_bits, int digits);

/// For any key, with automorphism keys for `window` powers of the generator.
std::unique_ptr<RotationMethod> new_lmk(const GadgetRing& ring, std::size_t dimension, std::size_t window);

/// Replaces the RLWE sample at `first` with its product with RGSW ciphertext number `index`.
inline void multiply_accumulator(ExternalProduct& product, const GadgetRows& rows, std::size_t index,
                                 Polys& accumulators, std::size_t first) noexcept {
  for (std::size_t part = 0; part < 2; ++part) product.cut(part, accumulators[first + part]);
  product.multiply(rows.group(2 * index), 2);
  accumulators.clear(first, 2);
  for (std::size_t part = 0; part < 2; ++part) product.add_to(part, accumulators[first + part]);
}

}  // namespace bootlace
