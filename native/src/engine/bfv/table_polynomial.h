// Tables as polynomials modulo t. Liu and Wang, "Amortized functional bootstrapping in less than 7ms", Lemma 4.1.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/engine.h"

namespace bootlace {

/// A table as a polynomial on Z_t, of the phase less a shift.
///
/// A table that is symmetric about some point is shifted there, which makes its polynomial even (section 4.5). Every
/// gate is such a table, and all become the same one, so that a batch can mix them (Algorithm 3).
struct TablePolynomial {
  /// Without `centred`, the shift is zero.
  TablePolynomial(const Table& table, u32 t, bool centred);

  u32 shift = 0;  ///< On the torus.
  bool even = false;
  std::vector<u32> coefficients;
};

/// The t coefficients of the polynomial with these values at 0 to t - 1, for a prime t. It takes time t * (log t + m),
/// where m is the odd part of t - 1.
std::vector<u32> interpolate(std::span<const u32> values);

/// The polynomials of the tables that were used last. Safe to share between threads.
class PolynomialCache {
 public:
  static constexpr std::size_t kCapacity = 32;

  explicit PolynomialCache(u32 t) : t_(t) {}

  std::shared_ptr<const TablePolynomial> get(const Table& table, bool centred);

 private:
  struct Entry {
    Table table;
    bool centred;
    std::shared_ptr<const TablePolynomial> polynomial;
  };

  u32 t_;
  std::mutex mutex_;
  std::list<Entry> entries_;  // The latest first.
};

}  // namespace bootlace
