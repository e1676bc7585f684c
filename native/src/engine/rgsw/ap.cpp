// AP blind rotation. Li et al., "Faster bootstrapping via modulus raising and composite NTT", Algorithm 9.
#include <bit>
#include <vector>

#include "engine/rgsw/rotation_method.h"

namespace bootlace {
namespace {

/// For each coefficient s of the LWE key, each digit of a mask word and each value v > 0 of that digit,
/// RGSW(X^(v * weight * s)). Equation 7; a digit of zero needs no product.
class Ap final : public RotationMethod {
 public:
  Ap(const GadgetRing& ring, std::size_t dimension, int base_bits, int digits) : ring_(&ring), dimension_(dimension) {
    const int bits = std::countr_zero(2 * ring.degree());
    require(ring.lanes() == 1 && (digits - 1) * base_bits < bits, "AP takes one lane, and digits that lie within 2N");
    spacing_bits_ = std::max(0, bits - digits * base_bits);
    for (int shift = spacing_bits_; shift < bits; shift += base_bits) {
      const u32 largest = (u32{1} << std::min(base_bits, bits - shift)) - 1;
      digits_.push_back({shift, largest, exponents_.size()});
      for (u32 value = 1; value <= largest; ++value) exponents_.push_back(value << shift);
    }
  }

  [[nodiscard]] MaskGrid mask_grid() const noexcept override { return {spacing_bits_, 0}; }

  [[nodiscard]] std::size_t groups() const noexcept override { return 2 * dimension_ * exponents_.size(); }

  void encrypt(const Secrets& secrets, GadgetRows& rows, Workers& workers) const override {
    workers.for_each(groups() / 2, [&](std::size_t index) {
      const i64 exponent = i64{exponents_[index % exponents_.size()]} * secrets.lwe[index / exponents_.size()];
      Prng errors = secrets.errors.stream(index);
      rows.encrypt_rgsw(index, secrets.encryptor, secret_monomial(ring_->degree(), 1, exponent), errors);
    });
  }

  // Values seldom share a key element, so each runs on its own, and fetches its next element during a product.
  void rotate(const GadgetRows& rows, std::span<const Rotand> tile, Polys& accumulators,
              Workers& workers) const override {
    ExternalProduct product(*ring_, 2);
    for (std::size_t k = 0; k < tile.size(); ++k) {
      const std::vector<std::size_t> factors = factors_of(tile[k].mask);
      for (std::size_t step = 0; step < factors.size(); ++step) {
        if (step % 64 == 0) workers.checkpoint();
        if (step + 1 < factors.size()) product.look_ahead(rows.ahead(2 * factors[step + 1], 2));
        multiply_accumulator(product, rows, factors[step], accumulators, 2 * k);
      }
    }
  }

 private:
  struct Digit {
    int shift;
    u32 largest;
    std::size_t first_exponent;
  };

  [[nodiscard]] std::vector<std::size_t> factors_of(std::span<const u32> mask) const {
    std::vector<std::size_t> factors;
    for (std::size_t i = 0; i < dimension_; ++i) {
      for (const Digit& digit : digits_) {
        const u32 value = (mask[i] >> digit.shift) & digit.largest;
        if (value != 0) factors.push_back(i * exponents_.size() + digit.first_exponent + value - 1);
      }
    }
    return factors;
  }

  const GadgetRing* ring_;
  std::size_t dimension_;
  int spacing_bits_ = 0;  // log2 of 2N / q.
  std::vector<Digit> digits_;
  std::vector<u32> exponents_;  // Of one coefficient's ciphertexts, in order.
};

}  // namespace

std::unique_ptr<RotationMethod> new_ap(const GadgetRing& ring, std::size_t dimension, int base_bits, int digits) {
  return std::make_unique<Ap>(ring, dimension, base_bits, digits);
}

}  // namespace bootlace
