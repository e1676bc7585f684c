#include "engine/engine.h"
#include "engine/variants.h"
#include "memory_stream.h"
#include "reference.h"

namespace bootlace {
namespace {

constexpr u32 kQuarter = u32{1} << 30;

class RotatingEngineTest : public testing::TestWithParam<Variant> {
 protected:
  struct Run {
    std::vector<std::byte> key;
    std::vector<u32> out;
  };

  /// Makes keys from a fixed seed and bootstraps a sample in each slot through each table.
  Run run(const Target& target, std::size_t threads) {
    Prng prng = test_prng(11);
    Workers workers(threads);
    secret = factory.generate_secret(settings, target, prng);
    const SecretKey& key = secret->ciphertext_key();
    samples.clear();
    for (u32 i = 0; i < table_of.size(); ++i) {
      std::vector<u32> mask(key.size());
      expand_mask(Seed{3}, i, kTorusBits, mask);
      samples.insert(samples.end(), mask.begin(), mask.end());
      samples.push_back(encrypt_body(mask, key, i * kQuarter, 0, kTorusBits));
    }
    const auto engine = secret->new_engine(prng, workers);
    MemoryStream stored;
    engine->write(stored);
    return {stored.data, bootstrap(*engine, workers)};
  }

  std::vector<u32> bootstrap(const Engine& engine, Workers& workers) {
    std::vector<u32> out;
    for (const auto& run : engine.bootstrap({samples, tables, sample_of, table_of}, workers)) {
      out.insert(out.end(), run.begin(), run.end());
    }
    return out;
  }

  const EngineFactory& factory = find_engine(GetParam().engine);
  Settings settings{GetParam().entries};
  std::vector<Table> tables{{0, 0, kQuarter, kQuarter}, {kQuarter, 0, 3 * kQuarter, 0}};
  std::vector<u32> sample_of{0, 1, 2, 3, 4, 5, 6, 3, 8};
  std::vector<u32> table_of{0, 0, 0, 0, 1, 1, 1, 1, 0};
  std::unique_ptr<EngineSecret> secret;
  std::vector<u32> samples;
};

TEST_P(RotatingEngineTest, AppliesTablesIdenticallyOnEveryKernelAndThreadCount) {
  const Run reference = run(kScalarTarget, 2);
  const std::size_t words = secret->ciphertext_key().size() + 1;
  for (std::size_t i = 0; i < table_of.size(); ++i) {
    const u32 got = phase(std::span(reference.out).subspan(i * words, words), secret->ciphertext_key());
    EXPECT_EQ((got + kQuarter / 2) & (3 * kQuarter), tables[table_of[i]][i % 4]) << i;
  }
  for (const Target* target : supported_targets()) {
    const Run again = run(*target, target == &kScalarTarget ? 3 : 1);
    EXPECT_TRUE(again.key == reference.key) << target->name;
    EXPECT_TRUE(again.out == reference.out) << target->name;

    MemoryStream stored;
    stored.data = reference.key;
    Workers workers(2);
    EXPECT_TRUE(bootstrap(*factory.read_engine(settings, *target, stored, workers), workers) == reference.out);
    EXPECT_EQ(stored.position, stored.data.size());
  }
}

std::vector<Variant> variants() {
  const Sizes ternary{1024, 30, KeyDistribution::kTernary};
  const Sizes gaussian{512, 30, KeyDistribution::kGaussian};
  const ProductSpec approximate{{101711873}, {101711873, 1, 11, 8, 2}};
  const ProductSpec ntru_gadget{{1103873}, {1103873, 1, 0, 5, 5}};
  const ProductSpec ntru_raised{{40961, 12289}, {40961, 12289, 0, 8, 2}};
  return {
      rgsw("gates", {1024, 664, KeyDistribution::kBinary, 16}, approximate),
      rgsw("lut4_ring", {2048, 100}, {{281474976694273}, {281474976694273, 1, 25, 23, 1}}),
      rgsw("approximate_ternary", ternary, approximate),
      rgsw("gadget_binary", {512, 30}, kGadget27),
      rgsw("gadget_ternary", ternary, kGadget27),
      rgsw("raising_binary", {1024, 30}, kRaising36),
      rgsw("raising_ternary", {2048, 30, KeyDistribution::kTernary}, kRaising50),
      rgsw("hybrid_binary", {1024, 30}, kHybrid29),
      rgsw("hybrid_ternary_int32", {256, 30, KeyDistribution::kTernary}, {{12289, 7681}, {12289, 7681, 0, 7, 2}}),
      rgsw("rns_digits", ternary, kRnsDigits),
      rgsw("rns_limbs_int32", ternary, in_limbs(kRaising36)),
      rgsw("rns_limbs_double", {1024, 30}, in_limbs(kRaising50)),
      rgsw("packed", {1024, 30}, kPacked),
      rgsw("packed_double", {128, 8},
           {{3329, 7681, 7937, 9473}, {7681, 3329, 0, 7, 2}, ProductMethod::kPacked, {9473, 7937, 0, 7, 2}}),
      with_ap(rgsw("ap", gaussian, approximate), 3, 3),
      with_ap(rgsw("ap_short_top_digit", {256, 12}, in_limbs(kRaising36)), 2, 5),
      with_lmk(rgsw("lmk", gaussian, approximate), 10),
      with_lmk(rgsw("lmk_double", ternary, kRaising50), 64),
      ntru("ntru", {1024, 100}, ntru_gadget, 60, {{1103873}, {1103873, 1, 1, 5, 4}}),
      ntru("ntru_lifted", {1024, 30}, lifted(7), 20, lifted(10), 4),
      ntru("ntru_raised", {256, 30}, ntru_raised, 30, ntru_raised),
  };
}

INSTANTIATE_TEST_SUITE_P(EveryVariant, RotatingEngineTest, testing::ValuesIn(variants()),
                         [](const auto& variant) { return variant.param.name; });

TEST(RotatingEngine, RnsLimbsGiveTheVeryWordsOfTheCompositeRing) {
  const auto outputs = [](const ProductSpec& product) {
    Prng prng = test_prng(13);
    Workers workers(1);
    const Settings settings(rgsw("", {1024, 10, KeyDistribution::kTernary}, product).entries);
    const auto engine =
        find_engine("rgsw").generate_secret(settings, *supported_targets()[0], prng)->new_engine(prng, workers);
    return bootstrap_random(*engine, 2);
  };
  EXPECT_EQ(outputs(kRaising36), outputs(in_limbs(kRaising36)));
}

TEST(RotatingEngine, NtruRefusesATableThatItsSecretWouldChange) {
  Prng prng = test_prng(14);
  Workers workers(1);
  const Settings settings(ntru("", {256, 4}, lifted(7), 4, lifted(7)).entries);
  const auto engine = find_engine("ntru").generate_secret(settings, kScalarTarget, prng)->new_engine(prng, workers);
  const Table eighths{0, kQuarter / 2};
  const u32 first = 0;
  EXPECT_THROW(engine->bootstrap({std::vector<u32>(257), {&eighths, 1}, {&first, 1}, {&first, 1}}, workers),
               std::invalid_argument);
}

TEST(RotatingEngine, RefusesBadBatchesAndBadStoredKeys) {
  const Settings settings = Settings(rgsw("", {256, 8}, kGadget27).entries);
  const EngineFactory& factory = find_engine("rgsw");
  Prng prng = test_prng(12);
  Workers workers(1);
  const auto secret = factory.generate_secret(settings, kScalarTarget, prng);
  const auto engine = secret->new_engine(prng, workers);
  std::vector<u32> sample(257);
  const auto bootstrap = [&](std::size_t words, const Table& table, u32 index) {
    const u32 first = 0;
    return engine->bootstrap({std::span(sample).first(words), {&table, 1}, {&first, 1}, {&index, 1}}, workers);
  };
  EXPECT_THROW(bootstrap(0, {0, 2}, 0), std::invalid_argument);
  EXPECT_THROW(bootstrap(256, {0, 2}, 0), std::invalid_argument);
  EXPECT_THROW(bootstrap(257, {0, 2}, 1), std::invalid_argument);
  EXPECT_THROW(bootstrap(257, {0, 2, 4}, 0), std::invalid_argument);
  EXPECT_THROW(bootstrap(257, {0, 0, 0, kQuarter}, 0), std::invalid_argument);

  MemoryStream stored;
  engine->write(stored);
  stored.data.back() = std::byte{0xFF};
  EXPECT_THROW(factory.read_engine(settings, kScalarTarget, stored, workers), FormatError);
  MemoryStream stored_secret;
  secret->write(stored_secret);
  stored_secret.data.back() = std::byte{0xFF};
  EXPECT_THROW(factory.read_secret(settings, kScalarTarget, stored_secret), FormatError);
}

}  // namespace
}  // namespace bootlace
