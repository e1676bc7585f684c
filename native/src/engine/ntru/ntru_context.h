// The parameters of the NTRU engine, with the tables that follow from them.
#pragma once

#include <array>

#include "engine/rotating_engine.h"
#include "scheme/ngs.h"

namespace bootlace {

/// Its ring key is f', so ciphertexts are ordinary LWE samples. Under f = 1 + t * f' itself, a fresh one modulo a power
/// of two would give away the low bits of its error.
class NtruContext final : public RotationScheme {
 public:
  NtruContext(const Settings& settings, const Target& chosen_target);

  [[nodiscard]] const GadgetRing& accumulator_ring() const noexcept override { return rings[0]; }
  void check_table(const Table& table) const override;
  [[nodiscard]] SecretKey draw_ring_key(Prng& prng) const override {
    return NgsKey::draw(rings[0], shape, *target, prng);
  }
  [[nodiscard]] SecretKey read_ring_key(ByteSource& source) const override {
    return NgsKey::read(rings[0], shape, *target, source);
  }
  [[nodiscard]] std::unique_ptr<BlindRotation> generate(const SecretKey& ring_secret, const SecretKey& lwe_secret,
                                                        Prng& prng, Workers& workers) const override;
  [[nodiscard]] std::unique_ptr<BlindRotation> read(ByteSource& source, Workers& workers) const override;

  /// Which of the two gadgets a coefficient of the LWE key has.
  [[nodiscard]] std::size_t base_of(std::size_t coefficient) const noexcept {
    return coefficient < first_steps ? 0 : 1;
  }

  /// The rows of all coefficients before this one, which may be n.
  [[nodiscard]] std::size_t first_row(std::size_t coefficient) const noexcept {
    const std::size_t early = std::min(coefficient, first_steps);
    return early * rings[0].gadget().digits + (coefficient - early) * rings[1].gadget().digits;
  }

  std::array<GadgetRing, 2> rings;  ///< One ring, with the bases B1 and B2.
  std::size_t first_steps;          ///< n1.
  NgsShape shape;
};

}  // namespace bootlace
