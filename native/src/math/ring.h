// A polynomial ring bound to a kernel.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>

#include "kernel/target.h"

namespace bootlace {

/// A run of polynomials in a kernel's own form, at first all zero.
class Polys {
 public:
  Polys(const RingKernel& kernel, std::size_t count, Contents contents = Contents::kPublic)
      : stride_(kernel.stride()), buffer_(count * stride_, contents) {}

  Poly operator[](std::size_t i) noexcept { return buffer_.data() + i * stride_; }
  ConstPoly operator[](std::size_t i) const noexcept { return buffer_.data() + i * stride_; }

  void clear(std::size_t first, std::size_t count = 1) noexcept { std::memset((*this)[first], 0, count * stride_); }

 private:
  std::size_t stride_;
  Buffer buffer_;
};

/// Z_q[X]/(X^N + 1), for a prime or composite q. All spans hold N centred values. Safe to share between threads.
class Ring {
 public:
  /// Two rings that name each other's modulus as `partner` hold polynomials in the same words.
  Ring(std::size_t degree, std::span<const u64> primes, const Target& target, u64 partner = 0);

  [[nodiscard]] std::size_t degree() const noexcept { return degree_; }
  [[nodiscard]] i64 modulus() const noexcept { return modulus_; }
  [[nodiscard]] u64 root() const noexcept { return root_; }
  [[nodiscard]] const RingKernel& kernel() const noexcept { return *kernel_; }

  /// In place: entry i becomes the value at psi^(2i + 1).
  void evaluate(std::span<i64> values) const;

  /// The inverse of `evaluate`.
  void interpolate(std::span<i64> values) const;

  void to_spectrum(std::span<const i64> coefficients, Poly spectrum) const;
  void to_multiplier(std::span<const i64> coefficients, Poly multiplier) const;

  /// product = coefficients * multiplier. Either may be secret, and the two spans may be the same.
  void multiply(std::span<const i64> coefficients, ConstPoly multiplier, std::span<i64> product) const;
  void multiply(std::span<const i64> left, std::span<const i64> right, std::span<i64> product) const;

 private:
  Ring(const RingTables& tables, const Target& target);

  /// product -> centred coefficients.
  void to_coefficients(Poly product, std::span<i64> coefficients) const;

  std::size_t degree_;
  i64 modulus_;
  u64 root_;
  ShoupFactor inverse_degree_;
  std::unique_ptr<RingKernel> kernel_;
};

}  // namespace bootlace
