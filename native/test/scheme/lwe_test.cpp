#include "scheme/lwe.h"

#include "memory_stream.h"
#include "reference.h"
#include "scheme/lwe_key_switch.h"

namespace bootlace {
namespace {

constexpr double kStddev = 3.19;

std::vector<u32> noiseless_zero(const SecretKey& key, u64 row) {
  std::vector<u32> sample(key.size() + 1);
  expand_mask(Seed{2}, row, kTorusBits, std::span(sample).first(key.size()));
  sample.back() = mask_product(sample, key);
  return sample;
}

double squared_norm(const SecretKey& key) {
  return static_cast<double>(key.size() - std::count(key.begin(), key.end(), 0));
}

TEST(ModulusSwitch, ErrorMatchesTheModelAndABinaryKeysMeanIsCancelled) {
  constexpr int kBits = 11;
  Prng prng = test_prng(1);
  for (const auto distribution : {KeyDistribution::kBinary, KeyDistribution::kTernary}) {
    const SecretKey key = sample_key(prng, distribution, 600);
    const double weight = distribution == KeyDistribution::kBinary ? 600.0 / 4 : squared_norm(key);
    for (const MaskGrid grid : {MaskGrid{}, MaskGrid{1, 1}, MaskGrid{2, 0}}) {
      Moments z;
      for (u64 row = 0; row < 20'000; ++row) {
        std::vector<u32> sample = noiseless_zero(key, row);
        switch_modulus(sample, kBits, distribution, grid);
        ASSERT_EQ(sample[0] % (1U << grid.spacing_bits), grid.first);
        const i32 error = static_cast<i32>(phase(sample, key) << (kTorusBits - kBits)) >> (kTorusBits - kBits);
        z.add((error + 0.5) / std::sqrt((std::ldexp(weight, 2 * grid.spacing_bits) + 1) / 12));
      }
      z.expect_standard();
    }
  }
}

TEST(KeySwitch, ErrorMatchesTheModelWithoutBias) {
  Workers workers(2);
  for (const KeySwitchShape shape : {KeySwitchShape{1024, 40, 16, 2, 6}, KeySwitchShape{1000, 33, 21, 3, 5}}) {
    Prng prng = test_prng(2);
    const SecretKey from = sample_key(prng, KeyDistribution::kTernary, shape.from_dimension);
    const SecretKey to = sample_key(prng, KeyDistribution::kBinary, shape.to_dimension);
    const auto key =
        LweKeySwitchKey::generate(shape, *supported_targets()[0], from, to, Gaussian(kStddev), prng, workers);
    const auto rows = static_cast<double>(shape.from_dimension * shape.digits);
    const double variance =
        rows * (std::ldexp(1, 2 * shape.base_bits) + 2) / 12 * std::ldexp(kStddev * kStddev, -2 * shape.modulus_bits) +
        std::ldexp(squared_norm(from) / 12, -2 * shape.base_bits * static_cast<int>(shape.digits));
    Moments z;
    std::vector<u32> switched(to.size() + 1);
    // Few enough samples that the key's own errors, fixed for all of them, stay within the tolerance.
    for (u64 row = 0; row < 4000; ++row) {
      key.apply(noiseless_zero(from, row), switched);
      z.add(std::ldexp(static_cast<i32>(phase(switched, to)), -kTorusBits) / std::sqrt(variance));
    }
    z.expect_standard();
  }
}

TEST(KeySwitch, StoredRowsCarryTheirMessagesUnderFullNoise) {
  const KeySwitchShape shape{2048, 50, 16, 2, 6};
  Workers workers(1);
  Prng prng = test_prng(3);
  const SecretKey from = sample_key(prng, KeyDistribution::kTernary, shape.from_dimension);
  const SecretKey to = sample_key(prng, KeyDistribution::kBinary, shape.to_dimension);
  MemoryStream stream;
  LweKeySwitchKey::generate(shape, kScalarTarget, from, to, Gaussian(kStddev), prng, workers).write(stream);
  Seed seed;
  stream.read(std::as_writable_bytes(std::span(seed)));
  Moments z;
  std::vector<u32> sample(to.size() + 1);
  for (std::size_t row = 0; row < from.size() * shape.digits; ++row) {
    expand_mask(seed, row, shape.modulus_bits, std::span(sample).first(to.size()));
    stream.read(std::as_writable_bytes(std::span(sample).last(1)));
    const u32 message = static_cast<u32>(i32{from[row / 6]}) << (30 - 2 * (row % 6));
    z.add(std::ldexp(static_cast<i32>(phase(sample, to) - message), -16) / kStddev);
  }
  z.expect_standard();
}

}  // namespace
}  // namespace bootlace
