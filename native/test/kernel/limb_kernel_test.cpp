#include <tuple>

#include "math/rns.h"
#include "math/roots.h"
#include "reference.h"

namespace bootlace {
namespace {

class LimbKernelTest : public testing::TestWithParam<std::tuple<const Target*, std::size_t, int>> {
 protected:
  Limb limb_of(const Values& values) {
    Limb limb(pool, Contents::kPublic);
    std::copy(values.begin(), values.end(), limb.data());
    return limb;
  }

  /// Random but for the first two, which are the extremes.
  Values values_below(i64 modulus) {
    Values values = random_values(prng, modulus, degree);
    values[0] = modulus / 2;
    values[1] = -(modulus / 2);
    return values;
  }

  std::size_t degree = std::get<1>(GetParam());
  RnsPrime prime{degree, ntt_prime_below(u64{1} << std::get<2>(GetParam()), degree), *std::get<0>(GetParam())};
  i64 q = static_cast<i64>(prime.value());
  LimbPool pool{degree};
  Prng prng = test_prng(21);
};

TEST_P(LimbKernelTest, TransformsMultiplyAsTheSchoolbookDoes) {
  const Values a = values_below(q);
  const Values b = values_below(q);
  Limb left = limb_of(a);
  Limb right = limb_of(b);
  prime.to_spectrum(left.data(), left.data());
  prime.to_spectrum(right.data(), right.data());
  prime.combine({{right.data(), 1}}, right.data());

  const std::size_t position = degree / 3;
  const u64 point = pow_mod(prime.root(), prime.kernel().exponent_at(position), prime.value());
  i64 value = 0;
  for (std::size_t i = degree; i-- > 0;) value = centred_mod(i128{value} * point + b[i], q);
  EXPECT_EQ(right.data()[position], value);

  prime.dot({left.data()}, {right.data()}, nullptr, left.data());
  prime.to_coefficients(left.data(), 3, left.data());
  for (std::size_t k = 0; k < degree; k += degree / 32 + 1) {
    EXPECT_EQ(left.data()[k], centred_mod(i128{3} * product_coefficient(a, b, k, q), q)) << k;
  }
}

TEST_P(LimbKernelTest, LongSumsOfLooseLimbsAreExact) {
  constexpr std::size_t kTerms = 41;
  const Values loose = values_below((i64{1} << 53) - 1);
  const Values centred = values_below(q);
  const Limb x = limb_of(loose);
  const Limb y = limb_of(centred);
  Limb dot = limb_of(centred);
  Limb combined = limb_of(centred);
  prime.dot(std::vector(kTerms, x.data()), std::vector(kTerms, y.data()), dot.data(), dot.data());
  prime.combine(std::vector<RnsPrime::Term>(kTerms, {x.data(), prime.value() / 2}), combined.data());
  for (std::size_t i = 0; i < degree; ++i) {
    ASSERT_EQ(dot.data()[i], centred_mod(i128{loose[i]} * centred[i] * kTerms + centred[i], q)) << i;
    ASSERT_EQ(combined.data()[i], centred_mod(i128{loose[i]} * (q / 2) * kTerms, q)) << i;
  }
}

TEST_P(LimbKernelTest, MatrixProductsAreExactAtTheirBound) {
  constexpr std::size_t kWidth = LimbKernel::kLimbGrain;
  const std::size_t inner = degree / kWidth;
  for (const i64 bound : {(i64{1} << 52) / q, (i64{1} << 48) / q}) {
    Values right = values_below(q);
    for (std::size_t k = 0; k < inner; ++k) right[k * kWidth] = q / 2;
    Values left = random_values(prng, 2 * bound + 1, 2 * inner);
    std::fill_n(left.begin(), inner, bound);
    Limb out(pool, Contents::kPublic);
    prime.kernel().matrix_product(limb_of(left).data(), 2, inner, bound, limb_of(right).data(), kWidth, kWidth,
                                  out.data());
    for (std::size_t at = 0; at < 2 * kWidth; ++at) {
      i128 sum = 0;
      for (std::size_t k = 0; k < inner; ++k)
        sum += i128{left[at / kWidth * inner + k]} * right[k * kWidth + at % kWidth];
      ASSERT_EQ(out.data()[at], centred_mod(sum, q)) << at;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, LimbKernelTest,
                         testing::Combine(testing::ValuesIn(supported_targets()),
                                          testing::Values<std::size_t>(128, 32768, 65536),
                                          testing::Values(20, 36, 48)));

}  // namespace
}  // namespace bootlace
