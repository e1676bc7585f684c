// Plain twins of the kernels, and the statistics that noise tests share.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <span>
#include <vector>

#include "kernel/modular.h"
#include "math/sampling.h"

namespace bootlace {

using Values = std::vector<i64>;

inline Prng test_prng(u64 number) { return {Seed{1}, number}; }

inline i64 centred_mod(i128 x, i64 q) { return center(static_cast<i64>(x % q), q); }

inline Values random_values(Prng& prng, i64 q, std::size_t count) {
  Values values(count);
  sample_uniform(prng, q, values);
  return values;
}

/// One coefficient of a negacyclic product, by the schoolbook.
inline i64 product_coefficient(std::span<const i64> a, std::span<const i64> b, std::size_t k, i64 q) {
  const std::size_t n = a.size();
  i128 sum = 0;
  for (std::size_t i = 0; i < n; ++i) sum += i128{a[i]} * (i <= k ? b[k - i] : -b[n + k - i]) % q;
  return centred_mod(sum, q);
}

/// Of samples divided by their predicted deviation.
class Moments {
 public:
  void add(double z) {
    ++count_;
    sum_ += z;
    squares_ += z * z;
  }

  /// Six standard errors each way, which independent normal samples pass for all but one seed in 10^8.
  void expect_standard() const {
    expect_centred();
    EXPECT_NEAR(squares_ / count_, 1, 6 * std::sqrt(2 / count_));
  }

  void expect_centred() const { EXPECT_NEAR(sum_ / count_, 0, 6 * std::sqrt(1 / count_)); }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace bootlace
