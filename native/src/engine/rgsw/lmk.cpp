// LMK blind rotation: Li et al., "Faster bootstrapping via modulus raising and composite NTT", section 4.4.1, with the
// key's coefficients sorted by their masks, and keys for a window of automorphisms.
//
// Every odd residue modulo 2N is +-5^k. In the order -5^(N/2 - 1), ..., -1, 5^(N/2 - 1), ..., 1, each is 5 times the
// next, except that -1 is -5 times it. So an accumulator that is multiplied by X^s at a residue's place, and then moves
// on to the end by automorphisms, has been multiplied by X^(residue * s).
#include <algorithm>
#include <cstring>
#include <vector>

#include "engine/rgsw/rotation_method.h"
#include "math/roots.h"

namespace bootlace {
namespace {

constexpr std::size_t kGenerator = 5;

/// RGSW(X^s) for each coefficient of the LWE key, and then a key switch for X -> X^-5 and each X -> X^(5^k), k >= 1.
class Lmk final : public RotationMethod {
 public:
  Lmk(const GadgetRing& ring, std::size_t dimension, std::size_t window)
      : ring_(&ring), dimension_(dimension), place_of_(ring.degree()) {
    const std::size_t degree = ring.degree();
    require(ring.lanes() == 1 && window <= degree / 2, "LMK takes one lane, and a window of at most N / 2");
    for (std::size_t k = 0, power = 1; k < degree / 2; ++k, power = power * kGenerator % (2 * degree)) {
      place_of_[power / 2] = static_cast<u32>(degree - 1 - k);
      place_of_[degree - 1 - power / 2] = static_cast<u32>(degree / 2 - 1 - k);
    }
    const std::size_t inverse = inverse_mod(kGenerator, 2 * degree);
    inverse_powers_.push_back(2 * degree - inverse);
    for (std::size_t k = 1; k <= window; ++k) inverse_powers_.push_back(pow_mod(inverse, k, 2 * degree));
  }

  [[nodiscard]] MaskGrid mask_grid() const noexcept override { return {1, 1}; }

  [[nodiscard]] std::size_t groups() const noexcept override { return 2 * dimension_ + inverse_powers_.size(); }

  void encrypt(const Secrets& secrets, GadgetRows& rows, Workers& workers) const override {
    const std::size_t degree = ring_->degree();
    workers.for_each(dimension_ + inverse_powers_.size(), [&](std::size_t index) {
      Prng errors = secrets.errors.stream(index);
      if (index < dimension_) {
        return rows.encrypt_rgsw(index, secrets.encryptor, secret_monomial(degree, 1, secrets.lwe[index]), errors);
      }
      SecretVector<i64> negated_image(degree);
      for (std::size_t i = 0; i < degree; ++i) {
        const std::size_t source = i * inverse_powers_[index - dimension_];
        negated_image[i] = i64{secrets.ring[source % degree]} * ((source & degree) == 0 ? -1 : 1);
      }
      rows.encrypt_group(dimension_ + index, secrets.encryptor, negated_image, errors);
    });
  }

  void rotate(const GadgetRows& rows, std::span<const Rotand> tile, Polys& accumulators,
              Workers& workers) const override {
    ExternalProduct product(*ring_, 2);
    Polys spare(ring_->kernel(), 2);
    for (std::size_t k = 0; k < tile.size(); ++k) {
      std::vector<std::pair<u32, u32>> order;  // Of places, with the coefficient that each is for.
      for (u32 i = 0; i < dimension_; ++i) order.emplace_back(place_of_[tile[k].mask[i] / 2], i);
      std::sort(order.begin(), order.end());

      // The automorphisms to come multiply to the first residue. While the mask is zero, undoing them needs no key.
      ring_->kernel().gather(accumulators[2 * k + 1], tile[k].mask[order[0].second], spare[0]);
      std::memcpy(accumulators[2 * k + 1], spare[0], ring_->kernel().stride());
      for (std::size_t step = 0; step < dimension_; ++step) {
        if (step % 32 == 0) workers.checkpoint();
        const bool last = step + 1 == dimension_;
        if (!last) product.look_ahead(rows.ahead(2 * std::size_t{order[step + 1].second}, 2));
        multiply_accumulator(product, rows, order[step].second, accumulators, 2 * k);
        const std::size_t end = last ? ring_->degree() - 1 : order[step + 1].first;
        for (std::size_t place = order[step].first; place < end;) {
          const std::size_t move = move_from(place, end);
          apply_automorphism(product, rows, move, spare, accumulators, 2 * k);
          place += std::max<std::size_t>(move, 1);
        }
      }
    }
  }

 private:
  /// The index of the longest automorphism toward a later place: 0 for the change of sign, else the places it moves.
  [[nodiscard]] std::size_t move_from(std::size_t place, std::size_t end) const noexcept {
    const std::size_t minus_one = ring_->degree() / 2 - 1;
    return std::min((place <= minus_one ? std::min(end, minus_one) : end) - place, inverse_powers_.size() - 1);
  }

  void apply_automorphism(ExternalProduct& product, const GadgetRows& rows, std::size_t index, Polys& spare,
                          Polys& accumulators, std::size_t first) const noexcept {
    const RingKernel& kernel = ring_->kernel();
    for (std::size_t part = 0; part < 2; ++part) {
      kernel.gather(accumulators[first + part], inverse_powers_[index], spare[part]);
    }
    product.cut(0, spare[0]);
    product.multiply(rows.group(2 * dimension_ + index), 1);
    accumulators.clear(first);
    std::memcpy(accumulators[first + 1], spare[1], kernel.stride());
    for (std::size_t part = 0; part < 2; ++part) product.add_to(part, accumulators[first + part]);
  }

  const GadgetRing* ring_;
  std::size_t dimension_;
  std::vector<u32> place_of_;                // For the residue 2i + 1.
  std::vector<std::size_t> inverse_powers_;  // Of the automorphisms that have keys, as `gather` takes them.
};

}  // namespace

std::unique_ptr<RotationMethod> new_lmk(const GadgetRing& ring, std::size_t dimension, std::size_t window) {
  return std::make_unique<Lmk>(ring, dimension, window);
}

}  // namespace bootlace
