// Polynomials modulo a product of primes, as one limb for each.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kernel/target.h"

namespace bootlace {

/// Recycles limbs, since mapping and clearing new ones would cost as much as the arithmetic on them.
class LimbPool {
 public:
  explicit LimbPool(std::size_t degree) : bytes_(degree * sizeof(double)) { spare_.reserve(kMaxSpare); }

  [[nodiscard]] Buffer take();
  void give(Buffer buffer, Contents contents) noexcept;

 private:
  static constexpr std::size_t kMaxSpare = 256;

  std::size_t bytes_;
  std::mutex mutex_;
  std::vector<Buffer> spare_;
};

/// N doubles from a pool, which must outlive it. A new limb holds whatever public data its last user left.
class Limb {
 public:
  Limb() = default;
  Limb(LimbPool& pool, Contents contents) : pool_(&pool), contents_(contents), buffer_(pool.take()) {}
  Limb(Limb&& other) noexcept { *this = std::move(other); }
  Limb& operator=(Limb&& other) noexcept;
  ~Limb();

  [[nodiscard]] double* data() noexcept { return reinterpret_cast<double*>(buffer_.data()); }
  [[nodiscard]] const double* data() const noexcept { return reinterpret_cast<const double*>(buffer_.data()); }

 private:
  LimbPool* pool_ = nullptr;
  Contents contents_ = Contents::kPublic;
  Buffer buffer_;
};

/// Limbs for the first primes of a basis, unless stated otherwise as centred spectra.
using RnsPoly = std::vector<Limb>;

/// One prime of a basis, with operations on whole limbs.
class RnsPrime {
 public:
  RnsPrime(std::size_t degree, u64 prime, const Target& target);

  [[nodiscard]] u64 value() const noexcept { return prime_; }
  [[nodiscard]] u64 root() const noexcept { return root_; }
  [[nodiscard]] const LimbKernel& kernel() const noexcept { return *kernel_; }

  [[nodiscard]] u64 times(u64 a, u64 b) const noexcept { return mul_mod(a, b, prime_); }
  [[nodiscard]] u64 inverse_of(u64 x) const noexcept { return pow_mod(x % prime_, prime_ - 2, prime_); }
  [[nodiscard]] u64 negated(u64 x) const noexcept { return (prime_ - x % prime_) % prime_; }
  [[nodiscard]] i64 centred(u64 x) const noexcept {
    return center(static_cast<i64>(x % prime_), static_cast<i64>(prime_));
  }

  struct Term {
    const double* limb;
    u64 factor;
  };

  /// out = the sum of factor * limb over loose limbs, centred.
  void combine(const std::vector<Term>& terms, double* out) const;

  /// out = addend + the sum of loose[t] * centred[t], where the addend may be null.
  void dot(const std::vector<const double*>& loose, const std::vector<const double*>& centred, const double* addend,
           double* out) const noexcept {
    kernel_->dot(loose, centred, addend, out, degree_);
  }

  /// Small coefficients -> their spectrum, loose.
  void to_spectrum(const double* coefficients, double* out) const noexcept;

  /// A centred spectrum -> its coefficients times a factor, centred.
  void to_coefficients(const double* spectrum, u64 factor, double* out) const;

 private:
  RnsPrime(const RingTables& tables, const Target& target);

  std::size_t degree_;
  u64 prime_;
  u64 root_;
  std::unique_ptr<LimbKernel> kernel_;
};

}  // namespace bootlace
