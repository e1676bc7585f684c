// The parameters of the RGSW engine, with the tables that follow from them.
#pragma once

#include "engine/rgsw/rotation_method.h"

namespace bootlace {

class RgswContext final : public RotationScheme {
 public:
  RgswContext(const Settings& settings, const Target& chosen_target);
  RgswContext(const RgswContext&) = delete;
  RgswContext& operator=(const RgswContext&) = delete;

  [[nodiscard]] const GadgetRing& accumulator_ring() const noexcept override { return ring; }
  [[nodiscard]] MaskGrid mask_grid() const noexcept override { return method->mask_grid(); }
  [[nodiscard]] SecretKey draw_ring_key(Prng& prng) const override { return sample_key(prng, ring_key, degree()); }
  [[nodiscard]] SecretKey read_ring_key(ByteSource& source) const override {
    return read_key(source, ring_key, degree());
  }
  [[nodiscard]] std::unique_ptr<BlindRotation> generate(const SecretKey& ring_secret, const SecretKey& lwe_secret,
                                                        Prng& prng, Workers& workers) const override;
  [[nodiscard]] std::unique_ptr<BlindRotation> read(ByteSource& source, Workers& workers) const override;

  GadgetRing ring;
  KeyDistribution ring_key;
  std::unique_ptr<RotationMethod> method;
};

}  // namespace bootlace
