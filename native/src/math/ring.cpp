#include "math/ring.h"

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

RingTables with_partner(RingTables tables, u64 partner) {
  tables.partner = partner;
  return tables;
}

}  // namespace

Ring::Ring(std::size_t degree, std::span<const u64> primes, const Target& target, u64 partner)
    : Ring(with_partner(ring_tables(degree, primes), partner), target) {}

Ring::Ring(const RingTables& tables, const Target& target)
    : degree_(tables.degree),
      modulus_(static_cast<i64>(tables.modulus)),
      root_(tables.root_powers[1]),
      inverse_degree_(tables.inverse_degree(), tables.modulus),
      kernel_(target.new_ring_kernel(tables)) {}

void Ring::evaluate(std::span<i64> values) const {
  Polys work(*kernel_, 1);
  to_spectrum(values, work[0]);
  std::vector<i64> by_position(degree_);
  kernel_->unpack(work[0], modulus_, by_position);
  for (std::size_t i = 0; i < degree_; ++i) values[kernel_->exponent_at(i) / 2] = by_position[i];
}

void Ring::interpolate(std::span<i64> values) const {
  require_size(values.size(), degree_, "the spectrum");
  std::vector<i64> by_position(degree_);
  for (std::size_t i = 0; i < degree_; ++i) {
    by_position[i] = inverse_degree_.times(values[kernel_->exponent_at(i) / 2], modulus_);
  }
  Polys work(*kernel_, 1);
  kernel_->pack(by_position, work[0]);
  to_coefficients(work[0], values);
}

void Ring::to_spectrum(std::span<const i64> coefficients, Poly spectrum) const {
  require_size(coefficients.size(), degree_, "the polynomial");
  Lookahead nothing;
  kernel_->pack(coefficients, spectrum);
  kernel_->forward(spectrum, nothing);
}

void Ring::to_multiplier(std::span<const i64> coefficients, Poly multiplier) const {
  to_spectrum(coefficients, multiplier);
  kernel_->make_multiplier(multiplier);
}

void Ring::multiply(std::span<const i64> coefficients, ConstPoly multiplier, std::span<i64> product) const {
  Polys work(*kernel_, 2, Contents::kSecret);
  to_spectrum(coefficients, work[0]);
  kernel_->multiply(work[0], multiplier, 1, 1, work[1]);
  to_coefficients(work[1], product);
}

void Ring::multiply(std::span<const i64> left, std::span<const i64> right, std::span<i64> product) const {
  Polys multiplier(*kernel_, 1, Contents::kSecret);
  to_multiplier(right, multiplier[0]);
  multiply(left, multiplier[0], product);
}

void Ring::to_coefficients(Poly product, std::span<i64> coefficients) const {
  require_size(coefficients.size(), degree_, "the result");
  Lookahead nothing;
  kernel_->inverse(product, nothing);
  kernel_->unpack(product, modulus_, coefficients);
}

}  // namespace bootlace
