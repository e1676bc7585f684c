// The loops over polynomials that every instruction set provides.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "kernel/buffer.h"
#include "kernel/modular.h"

namespace bootlace {

/// Z_q[X]/(X^N + 1) with a root of unity: all that a kernel needs to lay out its own tables.
struct RingTables {
  std::size_t degree;
  u64 modulus;
  std::vector<u64> root_powers;  ///< psi^i for i < 2N, where psi^N = -1.
  u64 partner = 0;               ///< The modulus of a ring that shares polynomials, and so words, with this one.
  bool cyclic = false;           ///< Makes the transforms those of X^N - 1, with the value at 1 in position 0.

  /// i with its log2(N) bits reversed.
  [[nodiscard]] std::size_t reversed(std::size_t i) const noexcept {
    std::size_t result = 0;
    for (std::size_t bit = 1; bit < degree; bit <<= 1, i >>= 1) result = 2 * result + (i & 1);
    return result;
  }

  /// The twiddle of a block of butterflies. Block 1 is the whole polynomial; block k splits into 2k and 2k + 1.
  [[nodiscard]] u64 twiddle(std::size_t block, bool inverse) const noexcept {
    const std::size_t exponent = reversed(cyclic ? block - std::bit_floor(block) : block);
    return root_powers[inverse ? (2 * degree - exponent) % (2 * degree) : exponent];
  }

  /// N^-1 mod q, valid because q = 1 mod N.
  [[nodiscard]] u64 inverse_degree() const noexcept { return modulus - (modulus - 1) / degree; }
};

/// How an external product cuts a ciphertext into digits and scales its result back. The ring's modulus is P * Q.
/// Digit j has weight 2^(dropped_bits + j * base_bits), and the top digit takes all that is left.
struct Gadget {
  static constexpr std::size_t kMaxDigits = 16;

  i64 modulus;  ///< Q, the modulus of the ciphertext.
  i64 divisor;  ///< P, or 1 where the modulus is not raised.
  int dropped_bits;
  int base_bits;
  std::size_t digits;
};

/// Memory that the caller will read soon. Transforms fetch it a line or two at a time, behind their arithmetic.
struct Lookahead {
  const std::byte* next = nullptr;
  const std::byte* end = nullptr;

  template <std::size_t kLines>
  void fetch() noexcept {
    if (static_cast<std::size_t>(end - next) < kLines * kCacheLine) return;
    for (std::size_t line = 0; line < kLines; ++line, next += kCacheLine) {
      __builtin_prefetch(next, /*rw=*/0, /*locality=*/2);
    }
  }
};

/// A polynomial in a kernel's own word type and order. Consecutive ones lie `stride()` bytes apart.
using Poly = std::byte*;
using ConstPoly = const std::byte*;

/// One ring on one instruction set. Kernels differ in words, order and laziness, and agree on all that `unpack` gives.
///
/// A polynomial is in one of these states, and each operation names those that it takes and leaves:
///   small       coefficients of at most 0.51 times their modulus
///   spectrum    values at the odd powers of psi, unreduced
///   multiplier  a spectrum, reduced, with 1/N and the kernel's own constants folded in
///   product     a sum of spectra times multipliers
///   loose       coefficients, unreduced
class RingKernel {
 public:
  static constexpr std::size_t kMaxTerms = 2 * Gadget::kMaxDigits;

  RingKernel(const RingKernel&) = delete;
  RingKernel& operator=(const RingKernel&) = delete;
  virtual ~RingKernel() = default;

  /// One cache line more than the words take. It keeps operands out of each other's cache sets, and is scratch space.
  [[nodiscard]] std::size_t stride() const noexcept { return stride_; }

  /// "int32", "double" or "int64".
  [[nodiscard]] virtual std::string_view word_type() const noexcept = 0;

  /// The odd e for which a spectrum holds the value at psi^e in this position.
  [[nodiscard]] virtual std::size_t exponent_at(std::size_t position) const noexcept = 0;

  /// N centred values -> small. Values given by position also serve as a product.
  virtual void pack(std::span<const i64> values, Poly out) const noexcept = 0;

  /// small, spectrum or loose -> N values, centred modulo `modulus`, which is q or a gadget's Q.
  virtual void unpack(ConstPoly in, i64 modulus, std::span<i64> values) const noexcept = 0;

  /// small -> spectrum. Li et al., Algorithm 6.
  virtual void forward(Poly poly, Lookahead& ahead) const noexcept = 0;

  /// product -> loose, without the factor 1/N. Li et al., Algorithm 7.
  virtual void inverse(Poly poly, Lookahead& ahead) const noexcept = 0;

  /// spectrum -> multiplier.
  virtual void make_multiplier(Poly poly) const noexcept = 0;

  /// products[c] = sum over t of spectra[t] * multipliers[t * columns + c], for 1 or 2 columns and up to kMaxTerms.
  virtual void multiply(ConstPoly spectra, ConstPoly multipliers, std::size_t terms, std::size_t columns,
                        Poly products) const noexcept = 0;

  /// product -= X^exponent * other, for two products and an exponent below 2N.
  virtual void subtract_rotated(ConstPoly other, std::size_t exponent, Poly product) const noexcept = 0;

  /// The signed digits of a small polynomial modulo Q, each small. Dropped bits round halves to even, since a
  /// mean error would meet the key's lowest frequency, and make the noise depend on the luck of that one value.
  virtual void decompose(ConstPoly in, const Gadget& gadget, Poly digits) const noexcept = 0;

  /// The same for (X^exponent - 1) * in, with an exponent below 2N. Writes to the scratch space of `in`.
  virtual void decompose_difference(Poly in, std::size_t exponent, const Gadget& gadget,
                                    Poly digits) const noexcept = 0;

  /// sum += round(loose / P) modulo Q; the sum is small before and after.
  virtual void accumulate(ConstPoly loose, const Gadget& gadget, Poly sum) const noexcept = 0;

  /// small or loose -> the centred residues modulo any odd number that the words hold. May work in place.
  /// The modulus must be above 256, and above 1024 for a loose polynomial.
  virtual void residues(ConstPoly in, i64 modulus, Poly out) const noexcept = 0;

  /// sum += factor * in modulo q, for a residue in [0, q). All three polynomials are small.
  virtual void add_multiple(ConstPoly in, u64 factor, Poly sum) const noexcept = 0;

  /// out(X^power) = in(X), for an odd power: coefficient i is that of X^(i * power) in the input. Not in place.
  virtual void gather(ConstPoly in, std::size_t power, Poly out) const noexcept = 0;

 protected:
  RingKernel(std::size_t degree, std::size_t word_bytes) noexcept
      : stride_((degree * word_bytes + 2 * kCacheLine - 1) / kCacheLine * kCacheLine) {}

 private:
  std::size_t stride_;
};

}  // namespace bootlace
