// Polynomials modulo a product of primes, as one limb for each.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kernel/target.h"

namespace bootlace {

/// Recycles limbs, since mapping and clearing new ones would cost as much as the arithmetic on them. They come from
/// slabs on huge pages, which go back to the system once they are empty and enough other limbs are spare.
class LimbPool {
 public:
  explicit LimbPool(std::size_t degree) : bytes_(degree * sizeof(double)) {}

  [[nodiscard]] std::byte* take();
  void give(std::byte* limb, Contents contents) noexcept;

 private:
  static constexpr std::size_t kSlabLimbs = 32;
  static constexpr std::size_t kKeptSpare = 128;

  /// Keeps the same column of many limbs out of one cache set.
  static constexpr std::size_t kPadding = 9 * kCacheLine;

  struct Slab {
    Buffer memory;
    std::size_t taken = 0;
  };
  using Slabs = std::map<const std::byte*, Slab>;

  [[nodiscard]] Slabs::iterator slab_of(const std::byte* limb) noexcept { return std::prev(slabs_.upper_bound(limb)); }

  std::size_t bytes_;
  std::mutex mutex_;
  Slabs slabs_;
  std::vector<std::byte*> spare_;
};

/// N doubles from a pool, which must outlive it. A new limb holds whatever public data its last user left.
class Limb {
 public:
  Limb() = default;
  Limb(LimbPool& pool, Contents contents) : pool_(&pool), contents_(contents), memory_(pool.take()) {}
  Limb(Limb&& other) noexcept { *this = std::move(other); }
  Limb& operator=(Limb&& other) noexcept;
  ~Limb();

  [[nodiscard]] double* data() noexcept { return reinterpret_cast<double*>(memory_); }
  [[nodiscard]] const double* data() const noexcept { return reinterpret_cast<const double*>(memory_); }

 private:
  LimbPool* pool_ = nullptr;
  Contents contents_ = Contents::kPublic;
  std::byte* memory_ = nullptr;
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
