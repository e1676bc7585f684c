#include "scheme/ngs.h"

#include "engine/variants.h"
#include "memory_stream.h"
#include "reference.h"
#include "scheme/rgsw.h"

namespace bootlace {
namespace {

constexpr std::size_t kDegree = 1024;

struct Case {
  const char* name;
  ProductSpec product;
  NgsShape shape;
};

class NgsTest : public testing::TestWithParam<Case> {
 protected:
  [[nodiscard]] Values f() const {
    Values values(kDegree);
    for (std::size_t i = 0; i < kDegree; ++i) values[i] = shape.plain_modulus * f_prime[i] + (i == 0 ? 1 : 0);
    return values;
  }

  [[nodiscard]] Values phase_of(const Values& scalar) const {
    Values result(kDegree);
    key.phase(scalar, gadget.modulus, result);
    return result;
  }

  const Target& target = *supported_targets()[0];
  Gadget gadget = GetParam().product.gadget;
  NgsShape shape = GetParam().shape;
  GadgetRing context{kDegree, GetParam().product.primes, {gadget}, GetParam().product.method, target};
  Prng prng = test_prng(31);
  SecretKey f_prime = NgsKey::draw(context, shape, target, prng);
  NgsKey key{context, shape, target, f_prime};
  double g_variance = 2.0 / 3 / static_cast<double>(shape.beta * shape.beta);
};

TEST_P(NgsTest, ZeroEncryptsToATernaryGOverFOfTheEllipsoidsWidths) {
  constexpr int kRounds = 40;
  double weight = 0;
  double secret_squares = 0;
  Moments signs;
  for (int round = 0; round < kRounds; ++round) {
    Values scalar(kDegree);
    key.encrypt(Values(kDegree), prng, scalar);
    const Values g = phase_of(scalar);
    ASSERT_EQ(g[round], product_coefficient(scalar, f(), round, gadget.modulus));
    for (const i64 coefficient : g) {
      ASSERT_LE(std::abs(coefficient), 1);
      weight += static_cast<double>(std::abs(coefficient));
      signs.add(static_cast<double>(coefficient) / std::sqrt(g_variance));
    }
    for (const i8 x : NgsKey::draw(context, shape, target, prng)) secret_squares += x * x;
  }
  const double draws = kRounds * kDegree;
  signs.expect_centred();
  EXPECT_NEAR(weight, draws * g_variance, 6 * std::sqrt(draws * g_variance));
  EXPECT_NEAR(secret_squares / draws * g_variance, 4.0 / 9, 6 * 4.0 / 9 * std::sqrt(2 / draws));
}

TEST_P(NgsTest, ExternalProductRotatesWithTheModelsNoise) {
  double f_squares = 0;
  for (const i64 x : f()) f_squares += static_cast<double>(x * x);
  const auto lower = static_cast<int>(gadget.digits) - 1;
  const double top = std::ldexp(static_cast<double>(gadget.modulus), -gadget.dropped_bits - lower * gadget.base_bits);
  const double digit_squares = (lower * (std::ldexp(1, 2 * gadget.base_bits) + 2) + top * top + 1) / 12;
  const double rounding =
      ((gadget.dropped_bits == 0 ? 0 : std::ldexp(1, 2 * gadget.dropped_bits) + 2) + (gadget.divisor == 1 ? 0 : 1)) /
      12;
  const double stddev =
      std::sqrt(kDegree * digit_squares * g_variance / std::pow(gadget.divisor, 2) + rounding * f_squares);
  Moments z;
  for (std::size_t round = 0; round < 200; ++round) {
    Multipliers rows(context, gadget.digits);
    key.encrypt_vector(context, secret_monomial(kDegree, 1, static_cast<i64>(round)), prng, rows, 0);
    const Values scalar = random_values(prng, gadget.modulus, kDegree);
    const Values got = phase_of(ngs_product(context, rows, scalar));
    Values want(kDegree);
    rotate(phase_of(scalar), round, want);
    for (std::size_t i = 0; i < kDegree; i += 16)
      z.add(static_cast<double>(center(got[i] - want[i], gadget.modulus)) / stddev);
  }
  z.expect_standard();
}

TEST_P(NgsTest, ExtractionGivesThePhaseUnderFPrime) {
  const Values scalar = random_values(prng, gadget.modulus, kDegree);
  std::vector<u32> sample(kDegree + 1);
  extract_ngs_sample(scalar, gadget.modulus, shape.plain_modulus, sample);
  const double want = std::ldexp(static_cast<double>(phase_of(scalar)[0]) / static_cast<double>(gadget.modulus), 32);
  EXPECT_NEAR(static_cast<i32>(phase(sample, f_prime)), want, 6 * std::sqrt(kDegree * 11 / 12.0));
}

INSTANTIATE_TEST_SUITE_P(EveryProduct, NgsTest,
                         testing::Values(Case{"gadget", {{1103873}, {1103873, 1, 0, 5, 5}}, {4, 1, 1103872}},
                                         Case{"approximate", {{1103873}, {1103873, 1, 5, 4, 4}}, {8, 2, 1103872}},
                                         Case{"lifted", lifted(4), {4, 1, 912828}},
                                         Case{"lifted_narrow", lifted(10), {4, 4, 912828}},
                                         Case{"raised", kRaising36, {4, 1, u64{61440} * 1038336}}),
                         [](const auto& each) { return each.param.name; });

TEST(NgsKey, ASecretWithoutAnInverseIsNeitherDrawnNorRead) {
  // Modulo 257 with N = 128, two secrets in five have a root among the odd powers of psi.
  const GadgetRing context(128, std::vector<u64>{257}, {257, 1, 0, 3, 3}, kScalarTarget);
  const NgsShape shape{4, 1, 256};
  Prng prng = test_prng(32);
  int refused = 0;
  for (int round = 0; round < 40; ++round) {
    EXPECT_TRUE(NgsKey(context, shape, kScalarTarget, NgsKey::draw(context, shape, kScalarTarget, prng)).invertible());
    const SecretKey candidate = sample_key(prng, KeyDistribution::kTernary, 128);
    Values f(128);
    for (std::size_t i = 0; i < f.size(); ++i) f[i] = 4 * candidate[i] + (i == 0 ? 1 : 0);
    context.ring().evaluate(f);
    MemoryStream stored;
    stored.write(std::as_bytes(std::span(candidate)));
    if (std::count(f.begin(), f.end(), 0) > 0) {
      EXPECT_THROW(NgsKey::read(context, shape, kScalarTarget, stored), FormatError);
      ++refused;
    } else {
      EXPECT_EQ(NgsKey::read(context, shape, kScalarTarget, stored), candidate);
    }
  }
  EXPECT_GT(refused, 5);
}

}  // namespace
}  // namespace bootlace
