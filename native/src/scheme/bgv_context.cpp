#include "scheme/bgv_context.h"

#include <numeric>
#include <set>

#include "math/require.h"

namespace bootlace {

BgvContext::BgvContext(std::size_t degree, u64 plaintext_modulus, std::span<const u64> primes, const Target& target)
    : degree_(degree),
      plain_(degree, plaintext_modulus, target),
      exponent_at_(degree_),
      position_of_(degree_),
      position_of_slot_(degree_),
      pool_(degree_) {
  require(!primes.empty() && plain_.value() >> 30 == 0, "a chain needs primes, and a plaintext modulus below 2^30");
  std::set<u64> seen{plain_.value()};
  for (const u64 prime : primes) {
    require(seen.insert(prime).second, "the primes of a chain must be distinct");
    primes_.emplace_back(degree_, prime, target);
  }
  for (u32 position = 0; position < degree_; ++position) {
    exponent_at_[position] = static_cast<u32>(plain_.kernel().exponent_at(position));
    position_of_[exponent_at_[position] / 2] = position;
  }
  for (std::size_t column = 0, exponent = 1; column < degree_ / 2; ++column, exponent = 5 * exponent % (2 * degree_)) {
    position_of_slot_[column] = position_of_[exponent / 2];
    position_of_slot_[degree_ / 2 + column] = position_of_[(2 * degree_ - exponent) / 2];
  }
}

std::vector<std::size_t> BgvContext::basis(std::size_t first, std::size_t end) {
  std::vector<std::size_t> indexes(end - first);
  std::iota(indexes.begin(), indexes.end(), first);
  return indexes;
}

u64 BgvContext::product(std::span<const std::size_t> indexes, const RnsPrime& modulo) const noexcept {
  u64 result = 1;
  for (const std::size_t index : indexes) result = modulo.times(result, primes_[index].value());
  return result;
}

u64 BgvContext::plain_product(std::size_t first, std::size_t end) const noexcept {
  u64 result = 1;
  for (std::size_t index = first; index < end; ++index) result = plain_.times(result, primes_[index].value());
  return result;
}

Limb BgvContext::encode(std::span<const i32> slots, Contents contents) const {
  require_size(slots.size(), degree_, "the plaintext");
  Limb limb = new_limb(contents);
  const auto t = static_cast<i64>(plain_.value());
  for (std::size_t slot = 0; slot < degree_; ++slot) {
    limb.data()[position_of_slot_[slot]] = static_cast<double>(center(slots[slot], t));
  }
  plain_.to_coefficients(limb.data(), 1, limb.data());
  return limb;
}

std::vector<i32> BgvContext::decode(const double* coefficients) const {
  Limb limb = new_limb(Contents::kSecret);
  plain_.to_spectrum(coefficients, limb.data());
  plain_.combine({{limb.data(), 1}}, limb.data());
  std::vector<i32> slots(degree_);
  for (std::size_t slot = 0; slot < degree_; ++slot) {
    const auto value = static_cast<i64>(limb.data()[position_of_slot_[slot]]);
    slots[slot] = static_cast<i32>(to_residue(value, static_cast<i64>(plain_.value())));
  }
  return slots;
}

std::vector<u32> BgvContext::automorphism(std::size_t exponent) const {
  std::vector<u32> sources(degree_);
  for (std::size_t position = 0; position < degree_; ++position) {
    sources[position] = position_of_[(exponent_at_[position] * exponent & (2 * degree_ - 1)) / 2];
  }
  return sources;
}

}  // namespace bootlace
