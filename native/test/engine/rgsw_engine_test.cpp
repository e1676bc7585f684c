#include <bit>

#include "engine/engine.h"
#include "memory_stream.h"
#include "reference.h"

namespace bootlace {
namespace {

struct Variant {
  const char* name;
  i64 degree;
  i64 dimension;
  i64 modulus;
  i64 raising_modulus;
  i64 dropped_bits;
  i64 base_bits;
  i64 digits;
  i64 ternary;
  i64 switch_bits = 20;
};

Settings settings_of(const Variant& v) {
  Settings::Entries entries{{"ring_degree", v.degree},
                            {"prime", v.modulus},
                            {"modulus", v.modulus},
                            {"raising_modulus", v.raising_modulus},
                            {"dropped_bits", v.dropped_bits},
                            {"base_bits", v.base_bits},
                            {"digits", v.digits},
                            {"ring_key_ternary", 1},
                            {"lwe_key_ternary", v.ternary},
                            {"lwe_dimension", v.dimension},
                            {"key_switch_modulus_bits", v.switch_bits},
                            {"key_switch_base_bits", 2},
                            {"key_switch_digits", 6},
                            {"error_stddev", std::bit_cast<i64>(3.19)}};
  if (v.raising_modulus != 1) entries.emplace_back("prime", v.raising_modulus);
  return Settings(entries);
}

constexpr u32 kQuarter = u32{1} << 30;

class RgswEngineTest : public testing::TestWithParam<Variant> {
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

  const EngineFactory& factory = find_engine("rgsw");
  Settings settings = settings_of(GetParam());
  std::vector<Table> tables{{0, 0, kQuarter, kQuarter}, {kQuarter, 0, 3 * kQuarter, 0}};
  std::vector<u32> sample_of{0, 1, 2, 3, 4, 5, 6, 3, 8};
  std::vector<u32> table_of{0, 0, 0, 0, 1, 1, 1, 1, 0};
  std::unique_ptr<EngineSecret> secret;
  std::vector<u32> samples;
};

TEST_P(RgswEngineTest, AppliesTablesIdenticallyOnEveryKernelAndThreadCount) {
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

INSTANTIATE_TEST_SUITE_P(EveryVariant, RgswEngineTest,
                         testing::Values(Variant{"gates", 1024, 664, 101711873, 1, 11, 8, 2, 0, 16},
                                         Variant{"lut4_ring", 2048, 100, 281474976694273, 1, 25, 23, 1, 0},
                                         Variant{"approximate_ternary", 1024, 30, 101711873, 1, 11, 8, 2, 1},
                                         Variant{"gadget_binary", 512, 30, 134215681, 1, 0, 7, 4, 0},
                                         Variant{"gadget_ternary", 512, 30, 134215681, 1, 0, 7, 4, 1},
                                         Variant{"raising_binary", 1024, 30, 61441, 1038337, 0, 16, 1, 0},
                                         Variant{"raising_ternary", 2048, 30, 4169729, 268369921, 0, 22, 1, 1},
                                         Variant{"hybrid_binary", 1024, 30, 40961, 12289, 0, 8, 2, 0},
                                         Variant{"hybrid_ternary_int32", 256, 30, 12289, 7681, 0, 7, 2, 1}),
                         [](const auto& variant) { return variant.param.name; });

TEST(RgswEngine, RefusesBadBatchesAndBadStoredKeys) {
  const Settings settings = settings_of({"", 256, 8, 134215681, 1, 0, 7, 4, 0});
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
