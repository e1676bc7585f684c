#include "math/roots.h"
#include "reference.h"
#include "scheme/bgv_polynomial.h"

namespace bootlace {
namespace {

constexpr std::size_t kDegree = 2048;
constexpr i64 kPlain = 12289;
constexpr double kStddev = 3.19;
constexpr SwitchShape kKeys{11, 3, 2};

using Slots = std::vector<i32>;

std::vector<u64> chain() {
  std::vector<u64> primes{ntt_prime_below(u64{1} << 42, kDegree), ntt_prime_below(u64{1} << 32, kDegree)};
  while (primes.size() < kKeys.level + kKeys.raising) primes.push_back(ntt_prime_below(primes.back(), kDegree));
  return primes;
}

class BgvTest : public testing::TestWithParam<const Target*> {
 protected:
  Slots random_slots(std::size_t count = kDegree) {
    Slots slots;
    for (const i64 value : random_values(prng, kPlain, count))
      slots.push_back(static_cast<i32>(to_residue(value, kPlain)));
    return slots;
  }

  BgvCiphertext encrypt(const Slots& slots, std::size_t level = kKeys.level) {
    return SeededBgv::encrypt_slots(context, secret, level, slots, prng, workers).ciphertext();
  }

  Slots decrypt(const BgvCiphertext& ciphertext) { return secret.decrypt(context, ciphertext).slots; }

  BgvSwitchKey key_for(std::size_t exponent, const SwitchShape& shape = kKeys) {
    return BgvSwitchKey::generate(context, secret, exponent, shape, prng, workers);
  }

  /// Checks a phase that is small enough to read under the first prime.
  void expect_deviation(const BgvCiphertext& ciphertext, double deviation) {
    Limb phase = context.new_limb();
    context.prime(0).dot({ciphertext.parts[1][0].data()}, {secret.spectrum(0)}, ciphertext.parts[0][0].data(),
                         phase.data());
    context.prime(0).to_coefficients(phase.data(), 1, phase.data());
    Moments moments;
    for (std::size_t i = 0; i < kDegree; ++i) moments.add(phase.data()[i] / deviation);
    moments.expect_standard();
  }

  Prng prng = test_prng(22);
  Workers workers{2};
  BgvContext context{kDegree, kPlain, chain(), *GetParam()};
  BgvSecret secret{context, sample_key(prng, KeyDistribution::kTernary, kDegree), kStddev};
  BgvEvaluator evaluator{context, workers};
};

TEST_P(BgvTest, NoiseMatchesItsModelFromBothSides) {
  const double floor = kPlain * std::sqrt((1 + 2.0 * kDegree / 3) / 12);
  expect_deviation(encrypt(Slots(kDegree)), kPlain * kStddev);
  expect_deviation(evaluator.drop_prime(encrypt(random_slots())), floor);

  // With one prime to raise it, a switch's noise is that of its widest digit, the first prime, over that one.
  const BgvCiphertext rotated = evaluator.rotate(encrypt(Slots(kDegree), 1), key_for(5, {1, 1, 1}));
  const double ratio = static_cast<double>(context.prime(0).value()) / static_cast<double>(context.prime(1).value());
  expect_deviation(rotated, kPlain * kStddev * ratio * std::sqrt(kDegree / 12.0));
}

TEST_P(BgvTest, ArithmeticActsOnEachSlot) {
  const Slots a = random_slots();
  const Slots b = random_slots();
  const Slots c = random_slots();
  const BgvCiphertext x = encrypt(a);
  const BgvCiphertext y = encrypt(b);
  BgvCiphertext result = evaluator.relinearize(evaluator.product(x, y, 7, &x), key_for(BgvSwitchKey::kSquare), 1);
  evaluator.add_slots(result, c);
  result = evaluator.drop_prime(evaluator.multiply_slots(evaluator.combine({{&result, -3}}, 5), b, 77));
  Slots expected;
  for (std::size_t i = 0; i < kDegree; ++i) {
    expected.push_back(static_cast<i32>((i64{a[i]} * b[i] + a[i] + c[i]) * (kPlain - 3) * b[i] % kPlain));
  }
  EXPECT_EQ(result.level(), 4);
  EXPECT_EQ(decrypt(result), expected);
}

TEST_P(BgvTest, EachRowRotatesOnItsOwn) {
  Slots slots = random_slots();
  const BgvCiphertext moved = evaluator.rotate(encrypt(slots, 6), key_for(context.slot_exponent(3)));
  const auto middle = slots.begin() + kDegree / 2;
  std::rotate(slots.begin(), slots.begin() + 3, middle);
  std::rotate(middle, middle + 3, slots.end());
  EXPECT_EQ(decrypt(moved), slots);
  std::rotate(slots.begin(), middle, slots.end());
  EXPECT_EQ(decrypt(evaluator.rotate(moved, key_for(context.slot_exponent(kDegree / 2)))), slots);
}

TEST_P(BgvTest, PolynomialsOfEveryShapeAgreeWithHorner) {
  const BgvSwitchKey square = key_for(BgvSwitchKey::kSquare);
  const Slots inputs = random_slots();
  for (const PolynomialShape shape : {PolynomialShape{0, 0, 1}, {3, 0, 5}, {2, 2, 1}, {3, 2, 4}, {2, 3, 6}}) {
    const Slots drawn = random_slots(shape.degree() + 1);
    const BgvCiphertext result =
        BgvPowers(evaluator, square, encrypt(inputs), shape).evaluate(std::vector<u32>(drawn.begin(), drawn.end()), 99);
    Slots expected;
    for (const i32 x : inputs) {
      i64 sum = 0;
      for (std::size_t i = drawn.size(); i-- > 0;) sum = (sum * x + drawn[i]) % kPlain;
      expected.push_back(static_cast<i32>(sum));
    }
    EXPECT_EQ(result.scale, 99);
    EXPECT_EQ(result.level(), kKeys.level - shape.levels());
    EXPECT_EQ(decrypt(result), expected) << shape.degree();
  }
  EXPECT_THROW(BgvPowers(evaluator, square, encrypt(inputs, 6), {2, 2, 1}), std::invalid_argument);
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, BgvTest, testing::ValuesIn(supported_targets()));

}  // namespace
}  // namespace bootlace
