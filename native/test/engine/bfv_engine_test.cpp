#include "engine/batch_variants.h"
#include "memory_stream.h"
#include "reference.h"

namespace bootlace {
namespace {

constexpr std::size_t kDimension = kBfvDimension;
constexpr int kSlotShift = 29;

class BfvEngineTest : public testing::TestWithParam<BfvVariant> {
 protected:
  /// Makes keys from a fixed seed, and N - 1 samples that go round the eight slots.
  std::unique_ptr<Engine> make_keys(const Target& target, Workers& workers) {
    Prng prng = test_prng(24);
    secret = factory.generate_secret(settings, target, prng);
    samples.clear();
    for (u32 i = 0; i < count; ++i) {
      std::vector<u32> mask(kDimension);
      expand_mask(Seed{3}, i, kTorusBits, mask);
      samples.insert(samples.end(), mask.begin(), mask.end());
      samples.push_back(encrypt_body(mask, secret->ciphertext_key(), i << kSlotShift, 0, kTorusBits));
    }
    return secret->new_engine(prng, workers);
  }

  void expect_entries(const Batch& batch, const Runs& runs) {
    std::size_t output = 0;
    for (const std::vector<u32>& run : runs) {
      std::vector<u32> mask(run.begin(), run.begin() + kDimension);
      for (std::size_t at = kDimension; at < run.size(); ++at, ++output) {
        const u32 got = run[at] - mask_product(mask, secret->ciphertext_key()) + (1U << (kSlotShift - 1));
        ASSERT_EQ(got >> kSlotShift, batch.tables[batch.table_of[output]][batch.sample_of[output] % 8] >> kSlotShift)
            << output;
        std::rotate(mask.begin(), mask.end() - 1, mask.end());
        mask[0] = 0 - mask[0];
      }
    }
    EXPECT_EQ(output, batch.outputs());
  }

  static Table table_from(Table digits) {
    for (u32& digit : digits) digit <<= kSlotShift;
    return digits;
  }

  const EngineFactory& factory = find_engine("bfv");
  Settings settings = bfv_settings(GetParam());
  u32 count = static_cast<u32>(GetParam().degree - 1);
  std::unique_ptr<EngineSecret> secret;
  std::vector<u32> samples;
};

TEST_P(BfvEngineTest, SeveralTablesOnEachSampleAreIdenticalOnEveryKernelAndThreadCount) {
  // The last two are symmetric about different points.
  const std::vector<Table> tables{table_from({3, 1, 4, 1, 5, 0, 2, 6}), table_from({0, 0, 0, 0, 2, 2, 2, 2}),
                                  table_from({1, 7, 1, 0, 0, 0, 0, 0})};
  std::vector<u32> sample_of;
  std::vector<u32> table_of;
  for (u32 i = 0; i < 3 * count; ++i) {
    sample_of.push_back(i % count);
    table_of.push_back(i / count);
  }
  Workers three(3);
  MemoryStream reference;
  const auto engine = make_keys(kScalarTarget, three);
  engine->write(reference);
  const Runs expected = engine->bootstrap({samples, tables, sample_of, table_of}, three);
  expect_entries({samples, tables, sample_of, table_of}, expected);
  EXPECT_EQ(expected.size(), (count + 1) / kDimension * 3);

  for (const Target* target : supported_targets()) {
    Workers one(1);
    MemoryStream stored;
    make_keys(*target, one)->write(stored);
    EXPECT_TRUE(stored.data == reference.data) << target->name;
    const auto loaded = factory.read_engine(settings, *target, stored, one);
    EXPECT_EQ(stored.position, stored.data.size());
    EXPECT_TRUE(loaded->bootstrap({samples, tables, sample_of, table_of}, one) == expected) << target->name;
  }
}

TEST_P(BfvEngineTest, ADifferentGateInEachSlotTakesOnePolynomial) {
  const std::vector<Table> tables{table_from({0, 0, 0, 0, 2, 2, 2, 2}), table_from({0, 2, 2, 2, 2, 0, 0, 0}),
                                  table_from({2, 2, 0, 0, 0, 0, 2, 2})};
  std::vector<u32> sample_of;
  std::vector<u32> table_of;
  for (u32 i = 0; i < count; ++i) {
    sample_of.push_back(i);
    table_of.push_back(i % 3);
  }
  Workers workers(2);
  const auto engine = make_keys(*supported_targets().front(), workers);
  const Runs runs = engine->bootstrap({samples, tables, sample_of, table_of}, workers);
  expect_entries({samples, tables, sample_of, table_of}, runs);
  EXPECT_EQ(runs.size(), (count + 1) / kDimension);

  samples.resize(samples.size() + 2 * (kDimension + 1));
  EXPECT_THROW(static_cast<void>(engine->bootstrap({samples, tables, sample_of, table_of}, workers)),
               std::invalid_argument);
}

INSTANTIATE_TEST_SUITE_P(EveryVariant, BfvEngineTest,
                         testing::Values(BfvVariant{"three_stages", 128, 257, 3, false},
                                         BfvVariant{"one_stage", 128, 257, 1, true},
                                         BfvVariant{"radix_three", 128, 769, 2, true},
                                         BfvVariant{"wider_ring", 512, 12289, 3, false}),
                         [](const auto& variant) { return variant.param.name; });

}  // namespace
}  // namespace bootlace
