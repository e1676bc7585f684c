#include "scheme/rgsw.h"

#include "engine/variants.h"
#include "memory_stream.h"
#include "reference.h"

namespace bootlace {
namespace {

constexpr std::size_t kDegree = 1024;
constexpr double kStddev = 3.19;

struct Product {
  const char* name;
  std::vector<u64> primes;
  Gadget gadget;
};

class RgswTest : public testing::TestWithParam<Product> {
 protected:
  /// The variance that applying so many groups of rows adds, apart from any rounding.
  [[nodiscard]] double row_variance(int groups) const {
    const double base = std::ldexp(1, gadget.base_bits);
    const auto lower = static_cast<int>(gadget.digits) - 1;
    const double top = std::ldexp(static_cast<double>(gadget.modulus), -gadget.dropped_bits - lower * gadget.base_bits);
    const double error = kStddev / static_cast<double>(gadget.divisor);
    return groups * static_cast<double>(kDegree) * (lower * base * base + top * top) / 12 * error * error;
  }

  /// The variance of dropping bits under one key and of dividing by P under another.
  [[nodiscard]] double rounding_variance(const SecretKey& before, const SecretKey& after) const {
    const auto spread = [](const SecretKey& s) {
      return static_cast<double>(1 + s.size() - std::count(s.begin(), s.end(), 0));
    };
    return (std::ldexp(1, 2 * gadget.dropped_bits) - 1) / 12 * spread(before) +
           (gadget.divisor == 1 ? 0 : spread(after) / 12);
  }

  [[nodiscard]] Values phase_of(const RlweKey& under, const Values& sample) const {
    Values result(kDegree);
    under.phase(sample, gadget.modulus, result);
    return result;
  }

  Gadget gadget = GetParam().gadget;
  GadgetRing context{kDegree, GetParam().primes, gadget, *supported_targets()[0]};
  Prng prng = test_prng(7);
  SecretKey secret = sample_key(prng, KeyDistribution::kTernary, kDegree);
  RlweKey key{context.ring(), secret, kStddev};
};

// One key and one set of rows colour the noise of every product, so each test takes few coefficients from each of many.

TEST_P(RgswTest, ExternalProductRotatesWithTheModelsNoise) {
  Moments z;
  for (std::size_t round = 0; round < 200; ++round) {
    Values monomial(kDegree);
    monomial[round] = 1;
    const Values sample = random_values(prng, gadget.modulus, 2 * kDegree);
    const Values got = phase_of(key, apply_rows(context, encrypt_rgsw(context, key, monomial, prng), sample));
    Values want(kDegree);
    rotate(phase_of(key, sample), round, want);
    const double stddev = std::sqrt(row_variance(2) + rounding_variance(secret, secret));
    for (std::size_t i = 0; i < kDegree; i += 16)
      z.add(static_cast<double>(center(got[i] - want[i], gadget.modulus)) / stddev);
  }
  z.expect_standard();
}

TEST_P(RgswTest, KeySwitchKeepsThePhaseWithTheModelsNoise) {
  const SecretKey target_secret = sample_key(prng, KeyDistribution::kTernary, kDegree);
  const RlweKey target(context.ring(), target_secret, kStddev);
  Moments z;
  for (int round = 0; round < 200; ++round) {
    const Values sample = random_values(prng, gadget.modulus, 2 * kDegree);
    const Values got =
        phase_of(target, apply_rows(context, rlwe_key_switch_key(context, secret, target, prng), sample));
    const Values want = phase_of(key, sample);
    const double stddev = std::sqrt(row_variance(1) + rounding_variance(secret, target_secret));
    for (std::size_t i = 0; i < kDegree; i += 16)
      z.add(static_cast<double>(center(got[i] - want[i], gadget.modulus)) / stddev);
  }
  z.expect_standard();
}

TEST_P(RgswTest, StoredRowsCarryFullNoise) {
  const i64 modulus = context.ring().modulus();
  const GadgetRows rows = encrypt_rgsw(context, key, Values(kDegree), prng);
  MemoryStream stream;
  rows.write(stream);
  Seed seed;
  stream.read(std::as_writable_bytes(std::span(seed)));
  std::vector<std::byte> body(kDegree * residue_bytes(modulus));
  Moments z;
  for (std::size_t row = 0; row < 2 * gadget.digits; ++row) {
    Values sample(2 * kDegree);
    Prng masks(seed, row);
    sample_uniform(masks, modulus, std::span(sample).first(kDegree));
    stream.read(body);
    parse_residues(body, std::span(sample).last(kDegree), modulus);
    Values errors(kDegree);
    key.phase(sample, modulus, errors);
    for (const i64 error : errors) z.add(static_cast<double>(error) / kStddev);
  }
  z.expect_standard();
}

TEST_P(RgswTest, ExtractionKeepsTheConstantCoefficient) {
  const Values sample = random_values(prng, gadget.modulus, 2 * kDegree);
  std::vector<u32> extracted(kDegree + 1);
  extract_sample(sample, gadget.modulus, extracted);
  u32 got = extracted.back();
  for (std::size_t i = 0; i < kDegree; ++i) got -= extracted[i] * static_cast<u32>(i32{secret[i]});
  const double want =
      std::ldexp(static_cast<double>(phase_of(key, sample)[0]) / static_cast<double>(gadget.modulus), 32);
  EXPECT_NEAR(static_cast<i32>(got), want, 6 * std::sqrt(kDegree / 12.0));
}

INSTANTIATE_TEST_SUITE_P(
    EveryProduct, RgswTest,
    testing::Values(Product{"gadget", {134215681}, {134215681, 1, 0, 7, 4}},
                    Product{"approximate", {101711873}, {101711873, 1, 11, 8, 2}},
                    Product{"raising_36", {1038337, 61441}, {61441, 1038337, 0, 16, 1}},
                    Product{"raising_50", {268369921, 4169729}, {4169729, 268369921, 0, 22, 1}},
                    Product{"hybrid", {12289, 40961}, {40961, 12289, 0, 8, 2}},
                    Product{"hybrid_60", {281474976694273, 12289}, {281474976694273, 12289, 0, 16, 3}}),
    [](const auto& product) { return product.param.name; });

// One error modulo the whole product would decrypt as well, and leave the key about half of its security.
TEST(PackedRows, EachLaneHasAFullErrorOfItsOwn) {
  const GadgetRing context(kDegree, kPacked.primes, {kPacked.gadget, kPacked.second_lane}, kPacked.method,
                           kScalarTarget);
  Prng prng = test_prng(8);
  const RlweKey key(context.ring(), sample_key(prng, KeyDistribution::kTernary, kDegree), kStddev,
                    context.lane_units());
  Moments each;
  Moments products;
  for (int round = 0; round < 20; ++round) {
    Values errors(kDegree);
    key.encrypt(Values(kDegree), Values(kDegree), prng, errors);
    for (const i64 error : errors) {
      double product = 1;
      for (const Gadget& lane : {kPacked.gadget, kPacked.second_lane}) {
        const double z = static_cast<double>(centred_mod(error, lane.modulus * lane.divisor)) / kStddev;
        each.add(z);
        product *= z;
      }
      products.add(product);
    }
  }
  each.expect_standard();
  products.expect_centred();
}

}  // namespace
}  // namespace bootlace
