#include "scheme/gadget_ring.h"

#include <bit>
#include <cmath>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

std::vector<u64> dividing(std::span<const u64> primes, i64 modulus) {
  std::vector<u64> factors;
  for (const u64 prime : primes) {
    if (static_cast<u64>(modulus) % prime == 0) factors.push_back(prime);
  }
  return factors;
}

/// The residue modulo `whole` that is 1 modulo a factor of it, and 0 modulo the rest.
u64 unit_of(u64 factor, u64 whole) noexcept { return whole / factor * inverse_mod(whole / factor, factor); }

}  // namespace

GadgetRing::GadgetRing(std::size_t degree, std::span<const u64> primes, std::vector<Gadget> gadgets,
                       ProductMethod method, const Target& target)
    : method_(method),
      ring_(degree, primes, target),
      gadgets_(std::move(gadgets)),
      key_modulus_(method == ProductMethod::kLifted ? gadgets_.at(0).modulus : ring_.modulus()) {
  check();
  const auto q = static_cast<u64>(gadget().modulus);
  const auto p = static_cast<u64>(gadget().divisor);
  if (method == ProductMethod::kRnsDigits) {
    digit_moduli_ = dividing(primes, gadget().modulus);
    require(digit_moduli_.size() == gadget().digits && digit_moduli_[0] > 256, "each digit needs a prime above 256");
  } else if (method == ProductMethod::kRnsLimbs) {
    require(gadget().digits == 1 && p > 1024 && q > 1024, "RNS limbs take one digit, and moduli above 1024");
    split_.emplace_back(degree, dividing(primes, gadget().modulus), target, p);
    split_.emplace_back(degree, dividing(primes, gadget().divisor), target, q);
    inverse_divisor_ = inverse_mod(p, q);
  } else if (method == ProductMethod::kPacked) {
    for (const Gadget& lane : gadgets_) {
      lane_units_.push_back(unit_of(static_cast<u64>(lane.modulus * lane.divisor), static_cast<u64>(key_modulus_)));
    }
  }
  for (std::size_t j = 0; j < gadget().digits; ++j) weights_.emplace_back(weight_of(j), static_cast<u64>(key_modulus_));
}

void GadgetRing::check() const {
  require(lanes() == (method_ == ProductMethod::kPacked ? 2 : 1), "a packed product has two lanes, and others one");
  i64 rest = key_modulus_;
  for (const Gadget& lane : gadgets_) {
    require(lane.modulus > 1 && lane.divisor > 0 && rest % (i128{lane.modulus} * lane.divisor) == 0,
            "the ring's modulus must be P times Q");
    rest /= lane.modulus * lane.divisor;
    require(lane.digits >= 1 && lane.digits <= Gadget::kMaxDigits && lane.digits == gadget().digits,
            "a gadget has from 1 to 16 digits, and as many in each lane");
    const auto bits = static_cast<i64>(std::bit_width(static_cast<u64>(lane.modulus)));
    const i64 top_weight = lane.dropped_bits + static_cast<i64>(lane.digits - 1) * lane.base_bits;
    require(lane.dropped_bits >= 0 && lane.base_bits >= 1 && lane.base_bits <= bits && top_weight < bits,
            "every digit must lie within Q");
  }
  require(rest == 1, "the ring's modulus must be P times Q");
  if (method_ == ProductMethod::kLifted) {
    // A coefficient sums 2dN products, at most, of a digit of up to B / 2 and a key's coefficient below Q / 2.
    const auto terms = static_cast<double>(gadget().digits * degree());
    require(std::ldexp(terms * static_cast<double>(key_modulus_), gadget().base_bits) <
                static_cast<double>(ring_.modulus()),
            "the modulus to lift to must hold a whole product");
  }
}

u64 GadgetRing::weight_of(std::size_t digit) const {
  const auto whole = static_cast<u64>(key_modulus_);
  if (method_ == ProductMethod::kRnsDigits) {
    return static_cast<u64>(gadget().divisor) * unit_of(digit_moduli_[digit], static_cast<u64>(gadget().modulus));
  }
  u64 weight = 0;
  for (std::size_t lane = 0; lane < lanes(); ++lane) {
    const Gadget& own = gadget(lane);
    const u64 in_lane = static_cast<u64>(own.divisor) << (own.dropped_bits + static_cast<int>(digit) * own.base_bits);
    weight = (weight + mul_mod(in_lane, lanes() == 1 ? 1 : lane_units_[lane], whole)) % whole;
  }
  return weight;
}

Multipliers::Multipliers(const GadgetRing& context, std::size_t count) : context_(&context) {
  for (std::size_t limb = 0; limb < context.limbs(); ++limb) limbs_.emplace_back(context.kernel(), count);
}

void Multipliers::store(std::size_t index, std::span<const i64> coefficients) {
  if (limbs_.size() == 1) return context_->ring().to_multiplier(coefficients, limbs_[0][index]);
  std::vector<i64> residues(coefficients.size());
  for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
    const Ring& ring = context_->limb(limb);
    std::transform(coefficients.begin(), coefficients.end(), residues.begin(), Reducer(ring.modulus()));
    ring.to_multiplier(residues, limbs_[limb][index]);
  }
}

void Multipliers::load(std::size_t index, std::span<i64> coefficients) const {
  std::vector<i64> one(coefficients.size());
  one[0] = 1;
  context_->limb(0).multiply(one, limbs_[0][index], coefficients);
  if (limbs_.size() == 1) return;
  // Garner's formula: x = x_P + P * ((x_Q - x_P) / P mod Q).
  std::vector<i64> modulo_p(coefficients.size());
  context_->limb(1).multiply(one, limbs_[1][index], modulo_p);
  const i64 q = context_->gadget().modulus;
  const Reducer reduce(q);
  const ShoupFactor inverse(context_->inverse_divisor(), static_cast<u64>(q));
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    coefficients[i] =
        modulo_p[i] + context_->gadget().divisor * inverse.times(reduce(coefficients[i] - modulo_p[i]), q);
  }
}

}  // namespace bootlace
