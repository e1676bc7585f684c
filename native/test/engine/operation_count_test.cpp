// Counts the transforms and ring products that bootstraps really make, and holds them against the papers' tables.
#include <cstdio>
#include <utility>

#include "engine/variants.h"
#include "reference.h"

namespace bootlace {
namespace {

struct Counts {
  double transforms = 0;
  double products = 0;
};

Counts counted;  // Every call here has one thread.

class CountingKernel final : public RingKernel {
 public:
  CountingKernel(std::size_t degree, std::unique_ptr<RingKernel> inner)
      : RingKernel(degree, inner->word_type() == "int32" ? 4 : 8), inner_(std::move(inner)) {}

  void forward(Poly poly, Lookahead& ahead) const noexcept override {
    ++counted.transforms;
    inner_->forward(poly, ahead);
  }
  void inverse(Poly poly, Lookahead& ahead) const noexcept override {
    ++counted.transforms;
    inner_->inverse(poly, ahead);
  }
  void multiply(ConstPoly spectra, ConstPoly multipliers, std::size_t terms, std::size_t columns,
                Poly products) const noexcept override {
    counted.products += static_cast<double>(terms * columns);
    inner_->multiply(spectra, multipliers, terms, columns, products);
  }

  [[nodiscard]] std::string_view word_type() const noexcept override { return inner_->word_type(); }
  [[nodiscard]] std::size_t exponent_at(std::size_t at) const noexcept override { return inner_->exponent_at(at); }
  void pack(std::span<const i64> values, Poly out) const noexcept override { inner_->pack(values, out); }
  void unpack(ConstPoly in, i64 q, std::span<i64> values) const noexcept override { inner_->unpack(in, q, values); }
  void make_multiplier(Poly poly) const noexcept override { inner_->make_multiplier(poly); }
  void subtract_rotated(ConstPoly other, std::size_t exponent, Poly product) const noexcept override {
    inner_->subtract_rotated(other, exponent, product);
  }
  void decompose(ConstPoly in, const Gadget& gadget, Poly digits) const noexcept override {
    inner_->decompose(in, gadget, digits);
  }
  void decompose_difference(Poly in, std::size_t exponent, const Gadget& gadget, Poly digits) const noexcept override {
    inner_->decompose_difference(in, exponent, gadget, digits);
  }
  void accumulate(ConstPoly loose, const Gadget& gadget, Poly sum) const noexcept override {
    inner_->accumulate(loose, gadget, sum);
  }
  void residues(ConstPoly in, i64 q, Poly out) const noexcept override { inner_->residues(in, q, out); }
  void add_multiple(ConstPoly in, u64 factor, Poly sum) const noexcept override {
    inner_->add_multiple(in, factor, sum);
  }
  void gather(ConstPoly in, std::size_t power, Poly out) const noexcept override { inner_->gather(in, power, out); }

 private:
  std::unique_ptr<RingKernel> inner_;
};

/// The mean over 16 bootstraps.
Counts count(const Variant& variant) {
  constexpr std::size_t kSamples = 16;
  Target target = *supported_targets()[0];
  target.new_ring_kernel = [](const RingTables& tables) -> std::unique_ptr<RingKernel> {
    return std::make_unique<CountingKernel>(tables.degree, supported_targets()[0]->new_ring_kernel(tables));
  };
  Prng prng = test_prng(21);
  Workers workers(1);
  const auto secret = find_engine(variant.engine).generate_secret(Settings(variant.entries), target, prng);
  const auto engine = secret->new_engine(prng, workers);
  counted = {};
  bootstrap_random(*engine, kSamples);
  const Counts mean{counted.transforms / kSamples, counted.products / kSamples};
  std::printf("%s: %.1f transforms, %.1f products\n", variant.name.c_str(), mean.transforms, mean.products);
  return mean;
}

/// A step is skipped where its mask word is zero, as one in 2N is.
void expect_all_steps(double got, double published) {
  EXPECT_LE(got, published);
  EXPECT_GE(got, 0.997 * published);
}

constexpr double kSteps = 512;
constexpr Sizes kBinary{1024, 512};
constexpr Sizes kTernary{1024, 512, KeyDistribution::kTernary};

TEST(OperationCount, GinxMatchesTables1To3OfLiEtAl) {
  const ProductSpec two_digits{{68719403009}, {68719403009, 1, 0, 18, 2}};
  for (const Sizes& shape : {kBinary, kTernary}) {
    const double keys = shape.lwe_key == KeyDistribution::kTernary ? 2 : 1;
    for (const auto& [name, product] : {std::pair{"gadget, 4 digits", kGadget27},
                                        {"gadget, 2 digits", two_digits},
                                        {"modulus raising", kRaising36},
                                        {"hybrid", kHybrid29},
                                        {"RNS digits", kRnsDigits}}) {
      const auto d = static_cast<double>(product.gadget.digits);
      const Counts got = count(rgsw(name, shape, product));
      expect_all_steps(got.transforms, 2 * (d + 1) * kSteps);
      expect_all_steps(got.products, 4 * d * keys * kSteps);  // The tables add those by X^a - 1.
    }
  }
  expect_all_steps(count(rgsw("RNS limbs", kTernary, in_limbs(kRaising36))).transforms, 8 * kSteps);
  expect_all_steps(count(rgsw("packed", kBinary, kPacked)).transforms, 6 * kSteps / 2);
}

TEST(OperationCount, ApMatchesTable10ButForDigitsOfZero) {
  constexpr Sizes kShort{1024, 64, KeyDistribution::kTernary};  // The count is linear in n, and the key large.
  // Of 5120 digits in base 4, three quarters are not zero, with a standard error of 0.8%.
  EXPECT_NEAR(count(with_ap(rgsw("AP, gadget", kShort, kGadget27), 2, 5)).transforms / (50 * 64), 0.75, 0.03);
  EXPECT_NEAR(count(with_ap(rgsw("AP, hybrid", kShort, kHybrid29), 2, 5)).transforms / (30 * 64), 0.75, 0.03);
}

TEST(OperationCount, LmkMatchesTable10ButForItsAutomorphisms) {
  // One follows each occupied place of the 1024, and a few more cross gaps wider than the window.
  const double automorphisms = 1024 * (1 - std::exp(-kSteps / 1024));
  const ProductSpec three_digits{{134215681}, {134215681, 1, 0, 9, 3}};
  const double gadget = count(with_lmk(rgsw("LMK, gadget", kTernary, three_digits), 10)).transforms;
  const double hybrid = count(with_lmk(rgsw("LMK, hybrid", kTernary, kHybrid29), 10)).transforms;
  EXPECT_EQ((gadget - 8 * kSteps) / 5, (hybrid - 6 * kSteps) / 4);
  EXPECT_NEAR((hybrid - 6 * kSteps) / 4, automorphisms, 15);
}

TEST(OperationCount, NtruMatchesTheRingProductsOfWuEtAl) {
  constexpr Sizes kShape{1024, 610};
  expect_all_steps(count(ntru("FINAL", kShape, lifted(3), 140, lifted(4))).products, 3330);
  expect_all_steps(count(ntru("FINAL, beta 4", kShape, lifted(7), 550, lifted(10), 4)).products, 1770);
}

}  // namespace
}  // namespace bootlace
