// GINX blind rotation. Li et al., "Faster bootstrapping via modulus raising and composite NTT", Algorithms 1, 3, 4, 5
// and 8, which differ only in their product.
#include <array>

#include "engine/rgsw/rotation_method.h"

namespace bootlace {
namespace {

/// For each coefficient of the LWE key, RGSW([s = 1]), and for a ternary key then RGSW([s = -1]). Equation 4.
class Ginx final : public RotationMethod {
 public:
  Ginx(const GadgetRing& ring, std::size_t dimension, KeyDistribution distribution)
      : ring_(&ring), dimension_(dimension), signs_(distribution == KeyDistribution::kTernary ? 2 : 1) {
    require(distribution != KeyDistribution::kGaussian, "GINX takes a binary or ternary key");
    require(ring.lanes() == 1 || signs_ == 1, "a packed product takes a binary key");
  }

  [[nodiscard]] std::size_t groups() const noexcept override { return 2 * signs_ * dimension_; }

  void encrypt(const Secrets& secrets, GadgetRows& rows, Workers& workers) const override {
    workers.for_each(dimension_ * signs_, [&](std::size_t index) {
      const i64 s = i64{secrets.lwe[index / signs_]} * (index % signs_ == 0 ? 1 : -1);
      const i64 bit = (s + 1) >> 1;  // [s = 1], without a branch.
      Prng errors = secrets.errors.stream(index);
      rows.encrypt_rgsw(index, secrets.encryptor, secret_monomial(ring_->degree(), bit, 0), errors);
    });
  }

  // All accumulators go through each key element together, so that it is fetched from memory once.
  void rotate(const GadgetRows& rows, std::span<const Rotand> tile, Polys& accumulators,
              Workers& workers) const override {
    ExternalProduct product(*ring_, 2);
    for (std::size_t i = 0; i < dimension_; ++i) {
      if (i % 16 == 0) workers.checkpoint();
      product.look_ahead(rows.ahead(2 * signs_ * (i + 1), 2 * signs_));
      for (std::size_t k = 0; k < tile.size(); k += ring_->lanes()) {
        const bool paired = ring_->lanes() == 2 && k + 1 < tile.size();
        const std::array<u32, 2> exponents{tile[k].mask[i], paired ? tile[k + 1].mask[i] : 0};
        if (exponents[0] != 0 || exponents[1] != 0) step(product, rows, 2 * signs_ * i, exponents, accumulators, k);
      }
    }
  }

 private:
  // The paper multiplies by X^a - 1 after the transform. Doing so before the decomposition gives the same message with
  // half the variance, and needs no table of monomials. With D the digits of (X^a - 1) * acc, a step is
  //
  //   acc += round((D * K+ - X^-a * D * K-) / P)
  //
  // since X^-a - 1 = -X^-a * (X^a - 1). A binary key has no K-. Either way it takes 2d + 2 transforms.
  void step(ExternalProduct& product, const GadgetRows& rows, std::size_t group, const std::array<u32, 2>& exponents,
            Polys& accumulators, std::size_t first) const noexcept {
    const std::size_t lanes = ring_->lanes();
    for (std::size_t part = 0; part < 2; ++part) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        product.cut_difference(part, accumulators[2 * (first + lane) + part], exponents[lane], lane);
      }
    }
    product.multiply(rows.group(group), 2);
    if (signs_ == 2) product.subtract_rotated(rows.group(group + 2), 2, 2 * ring_->degree() - exponents[0]);
    for (std::size_t part = 0; part < 2; ++part) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        product.add_to(part, accumulators[2 * (first + lane) + part], lane);
    }
  }

  const GadgetRing* ring_;
  std::size_t dimension_;
  std::size_t signs_;  // RGSW ciphertexts for each coefficient.
};

}  // namespace

std::unique_ptr<RotationMethod> new_ginx(const GadgetRing& ring, std::size_t dimension, KeyDistribution distribution) {
  return std::make_unique<Ginx>(ring, dimension, distribution);
}

}  // namespace bootlace
