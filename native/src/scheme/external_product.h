// The steps of an external product, for every method of GadgetRing. RGSW and NGS products, RLWE key switches and all
// blind rotations are made of them.
#pragma once

#include <cstddef>
#include <vector>

#include "scheme/gadget_ring.h"

namespace bootlace {

/// Working memory for one thread. A product is `cut` for each part of the input, `multiply`, and `add_to` for each
/// part of the result. With lanes, each `cut` and `add_to` is called for every lane in order before the next.
/// With d digits it takes d transforms for each part cut and one for each part added, in each limb.
class ExternalProduct {
 public:
  /// For results of so many polynomials: 2 for RLWE, 1 for NTRU.
  ExternalProduct(const GadgetRing& context, std::size_t columns);

  /// Names memory for the coming transforms to fetch.
  void look_ahead(Lookahead ahead) noexcept { ahead_ = ahead; }

  /// Takes a small polynomial modulo Q as one part of the input.
  void cut(std::size_t part, ConstPoly in, std::size_t lane = 0) noexcept;

  /// The same for (X^exponent - 1) * in. Writes to the scratch space of `in`.
  void cut_difference(std::size_t part, Poly in, std::size_t exponent, std::size_t lane = 0) noexcept;

  /// Multiplies the digits of the first `parts` by rows.
  void multiply(RowView rows, std::size_t parts) noexcept;

  /// Takes X^exponent times the product with other rows off the result.
  void subtract_rotated(RowView rows, std::size_t parts, std::size_t exponent) noexcept;

  /// Adds one polynomial of the result, divided by P, to a small one modulo Q.
  void add_to(std::size_t column, Poly sum, std::size_t lane = 0) noexcept;

 private:
  /// `decompose(gadget, digits)` writes the digits of the polynomial to cut.
  template <class Decompose>
  void cut_with(std::size_t part, std::size_t lane, Decompose decompose) noexcept;

  void add_from_limbs(std::size_t column, Poly sum) noexcept;

  const GadgetRing* context_;
  const RingKernel* kernel_;
  std::size_t columns_;
  std::size_t digit_count_;
  std::vector<Polys> digits_;    // For each limb.
  std::vector<Polys> products_;  // For each limb: the result, and then room for another.
  Polys spare_;
  Lookahead ahead_;
};

}  // namespace bootlace
