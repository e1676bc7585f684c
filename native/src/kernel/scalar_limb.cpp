#include "kernel/scalar_limb.h"

#include <cstring>

#include "kernel/target.h"

namespace bootlace {
namespace {

class ScalarLimb final : public LimbKernel {
 public:
  explicit ScalarLimb(const RingTables& tables)
      : degree_(tables.degree),
        q_(static_cast<i64>(tables.modulus)),
        reciprocal_(1 / static_cast<double>(tables.modulus)),
        ring_(kScalarTarget.new_ring_kernel(tables)) {}

  [[nodiscard]] std::size_t exponent_at(std::size_t position) const noexcept override {
    return ring_->exponent_at(position);
  }

  void forward(double* limb) const noexcept override { transform(limb, &RingKernel::forward); }

  void inverse(double* limb) const noexcept override { transform(limb, &RingKernel::inverse); }

  void combine(Inputs in, std::span<const i64> factors, double* out, std::size_t count) const noexcept override {
    for (std::size_t i = 0; i < count; ++i) {
      i64 sum = 0;
      for (std::size_t t = 0; t < in.size(); ++t) sum += product(in[t][i], static_cast<double>(factors[t]));
      out[i] = static_cast<double>(reduce(sum));
    }
  }

  void dot(Inputs loose, Inputs centred, const double* addend, double* out, std::size_t count) const noexcept override {
    for (std::size_t i = 0; i < count; ++i) {
      i64 sum = addend == nullptr ? 0 : static_cast<i64>(addend[i]);
      for (std::size_t t = 0; t < loose.size(); ++t) sum += product(loose[t][i], centred[t][i]);
      out[i] = static_cast<double>(reduce(sum));
    }
  }

  void matrix_product(const double* left, std::size_t rows, std::size_t inner, i64 /*bound*/, const double* right,
                      std::size_t width, std::size_t stride, double* out) const noexcept override {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < width; ++column) {
        i64 sum = 0;
        for (std::size_t k = 0; k < inner; ++k) {
          sum += static_cast<i64>(left[row * inner + k] * right[k * stride + column]);
          if (k % 1024 == 1023) sum = reduce(sum);
        }
        out[row * stride + column] = static_cast<double>(reduce(sum));
      }
    }
  }

 private:
  /// x * y mod q, below 2q in size. The quotient is only estimated, and the remainder exact modulo 2^64.
  [[nodiscard]] i64 product(double x, double y) const noexcept {
    const auto word = [](double value) { return static_cast<u64>(static_cast<i64>(value)); };
    return static_cast<i64>(word(x) * word(y) - word(x * y * reciprocal_) * static_cast<u64>(q_));
  }

  [[nodiscard]] i64 reduce(i64 x) const noexcept {
    return center(x - static_cast<i64>(static_cast<double>(x) * reciprocal_) * q_, q_);
  }

  /// The scalar ring's words are as wide as doubles, so the limb is converted in place.
  void transform(double* limb, void (RingKernel::*step)(Poly, Lookahead&) const noexcept) const noexcept {
    for (std::size_t i = 0; i < degree_; ++i) {
      const i64 word = reduce(static_cast<i64>(limb[i]));
      std::memcpy(limb + i, &word, sizeof word);
    }
    Lookahead nothing;
    (*ring_.*step)(reinterpret_cast<Poly>(limb), nothing);
    for (std::size_t i = 0; i < degree_; ++i) {
      i64 word = 0;
      std::memcpy(&word, limb + i, sizeof word);
      limb[i] = static_cast<double>(word);
    }
  }

  std::size_t degree_;
  i64 q_;
  double reciprocal_;
  std::unique_ptr<RingKernel> ring_;
};

}  // namespace

std::unique_ptr<LimbKernel> new_scalar_limb_kernel(const RingTables& tables) {
  return std::make_unique<ScalarLimb>(tables);
}

}  // namespace bootlace
