// The loops of RNS arithmetic that every instruction set provides.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/modular.h"

namespace bootlace {

/// One prime q below 2^48 of an RNS basis. A limb is N integers held in doubles, on a cache-line boundary. Unlike
/// RingKernel's words they are open to the caller, since base conversion reads one prime's limb under another.
///
/// "Centred" values are the exact representatives below q/2, and so the same on every kernel. "Loose" ones are below
/// 2^52 and otherwise the kernel's own. Counts of words are multiples of kLimbGrain.
class LimbKernel {
 public:
  static constexpr int kModulusBits = 48;
  static constexpr std::size_t kLimbGrain = 64;

  using Inputs = std::span<const double* const>;

  virtual ~LimbKernel() = default;

  /// The odd e for which a spectrum holds the value at psi^e in this position. The same for every prime.
  [[nodiscard]] virtual std::size_t exponent_at(std::size_t position) const noexcept = 0;

  /// Coefficients below 2^47 -> a loose spectrum.
  virtual void forward(double* limb) const noexcept = 0;

  /// A centred spectrum -> loose coefficients, without the factor 1/N.
  virtual void inverse(double* limb) const noexcept = 0;

  /// out = the sum of factors[t] * in[t], centred, for loose inputs and centred factors. `out` may be an input.
  virtual void combine(Inputs in, std::span<const i64> factors, double* out, std::size_t count) const noexcept = 0;

  /// out = the sum of loose[t] * centred[t], centred, plus `addend` unless that is null. `out` may be any of them.
  virtual void dot(Inputs loose, Inputs centred, const double* addend, double* out,
                   std::size_t count) const noexcept = 0;

  /// The matrix product out = left * right, centred, all three by rows. `right` is centred. It and `out`
  /// have `width` columns, in rows that lie `stride` apart.
  /// Entries of `left` are integers up to `bound`, with bound * q at most 2^52; it has an even number of rows.
  virtual void matrix_product(const double* left, std::size_t rows, std::size_t inner, i64 bound, const double* right,
                              std::size_t width, std::size_t stride, double* out) const noexcept = 0;
};

}  // namespace bootlace
