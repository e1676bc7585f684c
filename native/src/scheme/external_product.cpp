#include "scheme/external_product.h"

namespace bootlace {

ExternalProduct::ExternalProduct(const GadgetRing& context, std::size_t columns)
    : context_(&context),
      kernel_(&context.kernel()),
      columns_(columns),
      digit_count_(context.gadget().digits),
      spare_(*kernel_, digit_count_) {
  for (std::size_t limb = 0; limb < context.limbs(); ++limb) {
    digits_.emplace_back(*kernel_, columns * digit_count_);
    products_.emplace_back(*kernel_, 2 * columns);
  }
}

template <class Decompose>
void ExternalProduct::cut_with(std::size_t part, std::size_t lane, Decompose decompose) noexcept {
  const Gadget& gadget = context_->gadget(lane);
  const std::size_t first = part * digit_count_;
  Polys& digits = digits_[0];
  if (context_->method() == ProductMethod::kRnsDigits) {
    decompose(Gadget{gadget.modulus, 1, 0, 1, 1}, spare_[0]);
    for (std::size_t j = 0; j < digit_count_; ++j) {
      kernel_->residues(spare_[0], static_cast<i64>(context_->digit_moduli()[j]), digits[first + j]);
    }
  } else if (context_->method() == ProductMethod::kPacked) {
    // Algorithm 5, lines 3 and 4: the lanes' digits are merged by the Chinese remainder theorem.
    decompose(gadget, spare_[0]);
    if (lane == 0) digits.clear(first, digit_count_);
    for (std::size_t j = 0; j < digit_count_; ++j) {
      kernel_->add_multiple(spare_[j], context_->lane_units()[lane], digits[first + j]);
    }
    if (lane + 1 < context_->lanes()) return;
  } else {
    decompose(gadget, digits[first]);
  }
  if (context_->method() == ProductMethod::kRnsLimbs) {
    kernel_->residues(digits[first], gadget.divisor, digits_[1][first]);  // Algorithm 8, line 3.
    context_->limb(1).kernel().forward(digits_[1][first], ahead_);
  }
  for (std::size_t j = 0; j < digit_count_; ++j) kernel_->forward(digits[first + j], ahead_);
}

void ExternalProduct::cut(std::size_t part, ConstPoly in, std::size_t lane) noexcept {
  cut_with(part, lane, [&](const Gadget& gadget, Poly digits) { kernel_->decompose(in, gadget, digits); });
}

void ExternalProduct::cut_difference(std::size_t part, Poly in, std::size_t exponent, std::size_t lane) noexcept {
  cut_with(part, lane,
           [&](const Gadget& gadget, Poly digits) { kernel_->decompose_difference(in, exponent, gadget, digits); });
}

void ExternalProduct::multiply(RowView rows, std::size_t parts) noexcept {
  for (std::size_t limb = 0; limb < digits_.size(); ++limb) {
    context_->limb(limb).kernel().multiply(digits_[limb][0], rows[limb], parts * digit_count_, columns_,
                                           products_[limb][0]);
  }
}

void ExternalProduct::subtract_rotated(RowView rows, std::size_t parts, std::size_t exponent) noexcept {
  for (std::size_t limb = 0; limb < digits_.size(); ++limb) {
    const RingKernel& kernel = context_->limb(limb).kernel();
    Polys& products = products_[limb];
    kernel.multiply(digits_[limb][0], rows[limb], parts * digit_count_, columns_, products[columns_]);
    for (std::size_t column = 0; column < columns_; ++column) {
      kernel.subtract_rotated(products[columns_ + column], exponent, products[column]);
    }
  }
}

void ExternalProduct::add_to(std::size_t column, Poly sum, std::size_t lane) noexcept {
  const Gadget& gadget = context_->gadget(lane);
  Poly product = products_[0][column];
  if (lane == 0) kernel_->inverse(product, ahead_);
  if (context_->method() == ProductMethod::kRnsLimbs) return add_from_limbs(column, sum);
  if (context_->method() == ProductMethod::kLifted) {
    kernel_->residues(product, context_->ring().modulus(), product);  // The product over the integers.
  }
  if (context_->method() == ProductMethod::kLifted || context_->method() == ProductMethod::kPacked) {
    kernel_->residues(product, gadget.modulus * gadget.divisor, spare_[0]);
    product = spare_[0];
  }
  kernel_->accumulate(product, gadget, sum);
}

// Algorithm 8, line 8. Taking off the centred residue modulo P makes the division exact, and rounds to nearest.
void ExternalProduct::add_from_limbs(std::size_t column, Poly sum) noexcept {
  const Gadget& gadget = context_->gadget();
  Poly modulo_q = products_[0][column];
  Poly modulo_p = products_[1][column];
  context_->limb(1).kernel().inverse(modulo_p, ahead_);
  kernel_->residues(modulo_p, gadget.divisor, modulo_p);
  kernel_->residues(modulo_p, gadget.modulus, modulo_p);
  kernel_->residues(modulo_q, gadget.modulus, modulo_q);
  kernel_->add_multiple(modulo_q, context_->inverse_divisor(), sum);
  kernel_->add_multiple(modulo_p, static_cast<u64>(gadget.modulus) - context_->inverse_divisor(), sum);
}

}  // namespace bootlace
