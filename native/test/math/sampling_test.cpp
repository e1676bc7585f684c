#include "math/sampling.h"

#include <map>

#include "reference.h"
#include "scheme/lwe.h"

namespace bootlace {
namespace {

constexpr int kDraws = 400'000;

/// Six standard errors of a binomial count.
void expect_share(int count, double chance) {
  EXPECT_NEAR(count, kDraws * chance, 6 * std::sqrt(kDraws * chance * (1 - chance)) + 1) << chance;
}

TEST(Prng, IsChaCha20) {
  // The first bytes for the zero key and nonce are 76 b8 e0 ad a0 f1 3d 90 (RFC 8439, appendix A.1).
  EXPECT_EQ(Prng(Seed{}, 0).next(), 0x903df1a0ade0b876U);
}

TEST(Prng, GivesOneStreamHoweverItIsCut) {
  std::vector<std::byte> whole(9000);
  std::vector<std::byte> pieces(whole.size());
  test_prng(1).fill(whole);
  Prng prng = test_prng(1);
  std::size_t at = 0;
  for (const std::size_t size : {3, 1021, 2500, 1, 64, 5411}) {
    prng.fill(std::span(pieces).subspan(at, size));
    at += size;
  }
  EXPECT_EQ(whole, pieces);
}

TEST(Prng, StreamsAndEntropyDiffer) {
  EXPECT_NE(test_prng(1).next_seed(), test_prng(2).next_seed());
  EXPECT_NE(Prng::from_entropy().next_seed(), Prng::from_entropy().next_seed());
}

TEST(Sampling, GaussianHasTheRightMassAtEachValue) {
  for (const double stddev : {1.0, 3.19, 64.0}) {
    const Gaussian gaussian(stddev);
    Prng prng = test_prng(3);
    std::map<i64, int> counts;
    Moments z;
    for (int i = 0; i < kDraws; ++i) {
      const i64 x = gaussian(prng);
      ++counts[x];
      z.add(static_cast<double>(x) / stddev);
    }
    z.expect_standard();
    for (auto x = static_cast<i64>(-4 * stddev); static_cast<double>(x) <= 4 * stddev; ++x) {
      const double scaled = static_cast<double>(x) / stddev;
      expect_share(counts[x], std::exp(-scaled * scaled / 2) / (stddev * std::sqrt(2 * M_PI)));
    }
  }
}

TEST(Sampling, KeysAreUniform) {
  Prng prng = test_prng(4);
  const SecretKey binary = sample_key(prng, KeyDistribution::kBinary, kDraws);
  const SecretKey ternary = sample_key(prng, KeyDistribution::kTernary, kDraws);
  for (const int value : {0, 1}) expect_share(static_cast<int>(std::count(binary.begin(), binary.end(), value)), 0.5);
  for (const int value : {-1, 0, 1}) {
    expect_share(static_cast<int>(std::count(ternary.begin(), ternary.end(), value)), 1.0 / 3);
  }
  EXPECT_TRUE(follows(binary, KeyDistribution::kBinary));
  EXPECT_TRUE(follows(ternary, KeyDistribution::kTernary));
  EXPECT_FALSE(follows(ternary, KeyDistribution::kBinary));
  EXPECT_FALSE(follows(SecretKey{0, 2}, KeyDistribution::kTernary));
}

TEST(Sampling, MasksAreUniformWhereHalfOfAllWordsAreRejected) {
  Prng prng = test_prng(5);
  const Values values = random_values(prng, 17, kDraws);
  for (i64 x = -8; x <= 8; ++x) expect_share(static_cast<int>(std::count(values.begin(), values.end(), x)), 1.0 / 17);
}

TEST(Sampling, SparseKeysHaveTheirWeightEverywhereAndWithEitherSign) {
  constexpr std::size_t kKeys = 400;
  constexpr double kShare = 384.0 / 1024;
  Prng prng = test_prng(25);
  std::vector<double> counts(1024);
  Moments signs;
  for (std::size_t draw = 0; draw < kKeys; ++draw) {
    const SecretKey key = sample_sparse_key(prng, 384, 1024);
    ASSERT_EQ(std::count(key.begin(), key.end(), 0), 1024 - 384);
    for (std::size_t i = 0; i < key.size(); ++i) {
      counts[i] += std::abs(key[i]);
      if (key[i] != 0) signs.add(key[i]);
    }
  }
  Moments positions;
  for (const double count : counts) positions.add((count - kKeys * kShare) / std::sqrt(kKeys * kShare * (1 - kShare)));
  positions.expect_standard();
  signs.expect_standard();
}

TEST(Sampling, NarrowTernaryErrorsHaveTheirShares) {
  for (const u64 narrowing : {1, 2, 4}) {
    Prng prng = test_prng(27);
    std::map<i64, int> counts;
    for (int i = 0; i < kDraws; ++i) ++counts[sample_ternary(prng, narrowing)];
    EXPECT_EQ(counts.size(), 3U);
    for (const i64 value : {-1, 1}) expect_share(counts[value], 1.0 / static_cast<double>(3 * narrowing * narrowing));
  }
}

TEST(Sampling, EveryBitOfAMaskIsFairAndThoseBelowItsModulusAreZero) {
  std::vector<u32> mask(kDraws);
  expand_mask(Seed{2}, 0, 26, mask);
  for (int bit = 0; bit < kTorusBits; ++bit) {
    const auto ones = std::count_if(mask.begin(), mask.end(), [&](u32 word) { return (word >> bit & 1) != 0; });
    if (bit < kTorusBits - 26) {
      EXPECT_EQ(ones, 0);
    } else {
      expect_share(static_cast<int>(ones), 0.5);
    }
  }
}

TEST(Sampling, NeighbouringDrawsAndNeighbouringStreamsAreUncorrelated) {
  const Gaussian gaussian(3.19);
  Prng source = test_prng(28);
  const SecretStreams streams(source);
  Prng first = streams.stream(0);
  Prng second = streams.stream(1);
  Moments along;
  Moments across;
  for (int i = 0; i < kDraws; ++i) {
    const auto draw = static_cast<double>(gaussian(first)) / (3.19 * 3.19);
    along.add(draw * static_cast<double>(gaussian(first)));
    across.add(draw * static_cast<double>(gaussian(second)));
  }
  along.expect_centred();
  across.expect_centred();
}

TEST(Sampling, GaussianKeysHaveTheirDeviation) {
  Prng prng = test_prng(26);
  const SecretKey key = sample_key(prng, KeyDistribution::kGaussian, 20'000);
  Moments moments;
  for (const i8 coefficient : key) moments.add(coefficient / 3.2);
  moments.expect_standard();
  EXPECT_TRUE(follows(key, KeyDistribution::kGaussian));
  EXPECT_FALSE(follows(key, KeyDistribution::kTernary));
}

}  // namespace
}  // namespace bootlace
