// Each algorithm of circulant GSW against its meaning in the clear, and against its noise.
#include <numeric>

#include "circulant_support.h"
#include "scheme/gsw_automorphisms.h"
#include "scheme/lwe.h"

namespace bootlace {
namespace {

constexpr std::size_t kP = 769;
constexpr double kStddev = 3.19;
constexpr double kFresh = 2 * kStddev * kStddev;  // Of (1 - X) * e.
constexpr double kKeyNorm = kP * 4.0 / 3;

class GswTest : public testing::Test {
 protected:
  [[nodiscard]] ClweKey new_key() { return {ring, sample_key(prng, KeyDistribution::kTernary, kP), kStddev}; }

  [[nodiscard]] Gsw power(const ClweKey& under, u32 exponent) {
    return encrypt_gsw(under, secret_power(ring, exponent), prng.next_seed(), 0, prng);
  }

  /// The mean square error of a sample that should hold message(X^unit) * X^shift, in units of 1 / Q^2.
  [[nodiscard]] double noise(const ClweKey& under, const Clwe& sample, std::size_t unit, std::size_t shift) const {
    std::vector<double> phase(kP);
    ring.to_fractions(under.phase(sample), phase, Contents::kPublic);
    double squares = 0;
    for (std::size_t i = 0; i < kP; ++i) {
      squares += std::pow(phase[(i * unit + shift) % kP] - std::ldexp(static_cast<i32>(message[i]), -32), 2);
    }
    return std::ldexp(squares / kP, 96 * static_cast<int>(sample.level()));
  }

  /// The same for the message times a GSW ciphertext, at a level where doubles can see its noise.
  [[nodiscard]] double noise(const ClweKey& under, const Gsw& factor, std::size_t shift) {
    return noise(under, external_product(ring, under.encrypt(message, factor.level(), prng), factor), 1, shift);
  }

  /// What the digits of one polynomial make of rows with this variance.
  static double spread(std::size_t level, double variance) {
    return static_cast<double>(level) * kP * 0x1p96 / 12 * variance;
  }

  /// One polynomial's power has a standard error of 8% here, and a product with the key's more.
  static void expect_model(double measured, double model) {
    EXPECT_GT(measured / model, 0.6);
    EXPECT_LT(measured / model, 1.6);
  }

  static std::vector<u32> new_message() {
    std::vector<u32> words(kP);
    for (u32 i = 1; i <= kP / 2; ++i) words[kP - i] = 0 - (words[i] = (i * i % 61) << 24);
    return words;
  }

  CirculantRing ring{kP, circulant_primes(kP, 3), *supported_targets()[0]};
  Prng prng = test_prng(41);
  Workers workers{1};
  ClweKey key = new_key();
  std::vector<u32> message = new_message();
};

TEST_F(GswTest, FreshSamplesVanishAtOneAndCarryFullNoise) {
  EXPECT_EQ(std::accumulate(key.coefficients().begin(), key.coefficients().end(), 0), 0);
  double squares = 0;
  for (int round = 0; round < 20; ++round) {
    const Clwe zero = key.encrypt(std::vector<u32>(kP), 1, prng);
    EXPECT_EQ(zero.parts[0][0].data()[kP - 1], 0);
    EXPECT_EQ(zero.parts[1][0].data()[kP - 1], 0);
    std::vector<double> phase(kP);
    ring.to_fractions(key.phase(zero), phase, Contents::kPublic);
    for (const double error : phase) squares += std::pow(error * static_cast<double>(ring.prime(0)), 2);
  }
  EXPECT_NEAR(squares / (20 * kP * kFresh), 1, 6 * std::sqrt(3.0 / (20 * kP)));
  message[0] = 1;
  EXPECT_THROW(static_cast<void>(key.encrypt(message, 1, prng)), std::invalid_argument);
}

TEST_F(GswTest, DroppingAPrimeLeavesOnlyRounding) {
  message.assign(kP, 0);
  Clwe sample = key.encrypt(message, 2, prng);
  drop_prime(ring, sample);
  expect_model(noise(key, sample, 1, 0), (1 + kKeyNorm) / 12);
}

TEST_F(GswTest, ExternalProductRotatesAndExtractionKeepsTheConstant) {
  const Clwe product = external_product(ring, key.encrypt(message, 2, prng), power(key, kP - 5));
  expect_model(noise(key, product, 1, kP - 5), 2 * spread(2, kFresh));
  std::vector<u32> extracted(kP + 1);
  extract_circulant_sample(ring, product, extracted);
  EXPECT_NEAR(static_cast<i32>(phase(extracted, key.coefficients()) - message[5]), 0, 6 * std::sqrt(kKeyNorm / 12));
}

TEST_F(GswTest, ProductsAddExponentsAndShrinkingDividesTheirNoise) {
  Gsw product = gsw_product(ring, power(key, 700), power(key, 100));
  expect_model(noise(key, product, 31), 2 * spread(3, 2 * spread(3, kFresh)));
  shrink(ring, product);
  EXPECT_NE(product.alpha[0], 1U);
  expect_model(noise(key, product, 31), 2 * spread(2, 2 * spread(3, kFresh) / 0x1p96 + (1 + kKeyNorm) / 12));
}

TEST_F(GswTest, AllThreeKeySwitchesKeepTheMessageAndTheParallelOneIsQuieter) {
  const ClweKey target = new_key();
  const Seed seed = prng.next_seed();
  const CrtRows minus_old = encrypt_rows(target, negated(ring, key.spectrum()), seed, 2, prng);
  const CrtRows both = encrypt_rows(target, target.multiply(key.spectrum()), seed, 3, prng);
  const Gsw minus_new = encrypt_gsw(target, negated(ring, target.spectrum()), seed, 0, prng);
  expect_model(noise(target, switch_key(ring, key.encrypt(message, 2, prng), minus_old), 1, 0), spread(2, kFresh));

  // Errors and the key both carry 1 - X, so their product has 1.5 times the variance of white ones.
  const Gsw old = power(key, 9);
  const double switched = spread(3, kFresh);
  expect_model(noise(target, switch_gsw_in_layers(ring, old, minus_old, minus_new), 9),
               spread(3, switched * (3 + 1.5 * kKeyNorm)));
  expect_model(noise(target, switch_gsw_in_parallel(ring, old, minus_old, minus_new.for_body, both), 9),
               spread(3, 3 * switched));
}

TEST_F(GswTest, AutomorphismsWorkUnderEveryChoiceOfKeys) {
  for (const AutomorphismShape shape : {AutomorphismShape{12, 6}, AutomorphismShape{24, 2}, AutomorphismShape{1, 1}}) {
    const Automorphisms keys = Automorphisms::generate(key, shape, prng, workers);
    for (const u32 unit : {1U, 2U, 11U, 500U, 768U}) {
      EXPECT_LT(noise(key, keys.apply(key.encrypt(message, 2, prng), unit), unit, 0), 15 * spread(2, kFresh));
      EXPECT_LT(noise(key, keys.apply(power(key, 40), unit), std::size_t{40} * unit), 0x1p240);
    }
    expect_model(
        noise(key, keys.apply(key.encrypt(message, 2, prng), ring.power(shape.cosets)), ring.power(shape.cosets), 0),
        spread(2, kFresh));
  }
}

TEST_F(GswTest, ScalarProductsAddUpInTheExponentWithZerosAndShrinking) {
  const Automorphisms keys = Automorphisms::generate(key, {12, 6}, prng, workers);
  std::vector<Gsw> powers;
  for (const u32 exponent : {3U, 0U, 768U, 123U}) powers.push_back(power(key, exponent));
  for (const std::array<u32, 4> scalars :
       {std::array<u32, 4>{5, 7, 700, 1}, {0, 9, 0, 9}, {0, 0, 0, 0}, {4, 0, 0, 0}}) {
    std::vector<ExponentTerm> terms;
    for (std::size_t i = 0; i < 4; ++i) terms.push_back({&powers[i], scalars[i]});
    const std::size_t sum = (3 * scalars[0] + 768 * scalars[2] + 123 * scalars[3]) % kP;
    EXPECT_LT(noise(key, keys.scalar_product(terms, 3, false, workers), sum), 0x1p244);
    EXPECT_LT(noise(key, keys.scalar_product(terms, 3, true, workers), sum), 0x1p148);

    std::vector<double> phase(kP);
    ring.to_fractions(key.phase(keys.rotate(ring.from_torus(message, 2, Contents::kPublic), terms, workers)), phase,
                      Contents::kPublic);
    EXPECT_NEAR(std::ldexp(phase[0], 32), static_cast<i32>(message[(kP - sum) % kP]), 1);
  }
}

}  // namespace
}  // namespace bootlace
