// Every engine under failed allocations and shared between threads. The sanitizers watch these most usefully.
#include <future>
#include <optional>

#include "engine/batch_variants.h"
#include "failing_allocator.h"
#include "kernel/live_bytes.h"
#include "memory_stream.h"
#include "reference.h"

namespace bootlace {
namespace {

struct Toy {
  std::string engine;
  Settings settings;
};

class FaultsTest : public testing::TestWithParam<Toy> {
 protected:
  [[nodiscard]] std::unique_ptr<Engine> generate(const Target& target) const {
    Prng prng = test_prng(31);
    Workers workers(2);
    return factory.generate_secret(GetParam().settings, target, prng)->new_engine(prng, workers);
  }

  static Runs bootstrap(const Engine& engine) { return bootstrap_random(engine, 3, /*threads=*/2); }

  /// Fails each of the first allocations in turn, and then ever fewer of them, until the work gets through.
  template <class Work>
  static void survive_failures(Work work) {
    std::size_t failures = 0;
    for (std::ptrdiff_t successes = 0;; successes += 1 + successes / 24) {
      const std::ptrdiff_t blocks = live_allocations();
      const std::size_t bytes = live_bytes();
      bool threw = false;
      fail_allocation_after(successes);
      try {
        work();
      } catch (const std::bad_alloc&) {
        threw = true;
      }
      ASSERT_EQ(stop_failing(), threw) << successes;
      ASSERT_EQ(live_allocations(), blocks) << successes;
      ASSERT_EQ(live_bytes(), bytes) << successes;
      if (!threw) break;
      ++failures;
    }
    EXPECT_GT(failures, 10U);
  }

  const EngineFactory& factory = find_engine(GetParam().engine);
  const Target& best = *supported_targets()[0];
};

TEST_P(FaultsTest, AFailedAllocationThrowsAndLeaksNothing) {
  MemoryStream stored;
  generate(best)->write(stored);
  const auto load = [&] {
    stored.position = 0;
    Workers workers(2);
    return factory.read_engine(GetParam().settings, best, stored, workers);
  };
  survive_failures([&] { static_cast<void>(generate(best)); });
  survive_failures(load);

  // A key fills its caches and pools as it works, so each try takes a new one.
  const Runs expected = bootstrap(*load());
  survive_failures([&] { EXPECT_TRUE(bootstrap(*load()) == expected); });
  for (std::ptrdiff_t successes = 0;; successes += 1 + successes / 8) {
    const auto engine = load();
    fail_allocation_after(successes);
    try {
      bootstrap(*engine);
    } catch (const std::bad_alloc&) {
      stop_failing();
      ASSERT_TRUE(bootstrap(*engine) == expected) << successes;
      continue;
    }
    ASSERT_FALSE(stop_failing());
    break;
  }
}

TEST_P(FaultsTest, ThreadsShareAKeyAndEveryKernelGivesTheSameBytes) {
  const auto reference = generate(kScalarTarget);
  const Runs expected = bootstrap(*reference);
  MemoryStream expected_key;
  reference->write(expected_key);
  for (const Target* target : supported_targets()) {
    const auto engine = generate(*target);
    std::vector<std::future<Runs>> calls(3);
    for (auto& call : calls) call = std::async(std::launch::async, [&] { return bootstrap(*engine); });
    MemoryStream key;
    engine->write(key);
    EXPECT_TRUE(key.data == expected_key.data) << target->name;
    for (auto& call : calls) EXPECT_TRUE(call.get() == expected) << target->name;
  }
}

std::vector<Toy> toys() {
  const ProductSpec ntru_gadget{{1103873}, {1103873, 1, 0, 5, 5}};
  return {{"rgsw", Settings(rgsw("", {256, 8}, kGadget27).entries)},
          {"ntru", Settings(ntru("", {256, 8}, ntru_gadget, 4, ntru_gadget).entries)},
          {"bfv", bfv_settings({"", 128, 257, 3, true})},
          {"gsw", gsw_settings()}};
}

INSTANTIATE_TEST_SUITE_P(EveryEngine, FaultsTest, testing::ValuesIn(toys()),
                         [](const auto& toy) { return toy.param.engine; });

TEST(LiveBytes, LargeBuffersCountAndStopAtTheLimit) {
  constexpr std::size_t kSize = std::size_t{4} << 20;
  const std::size_t before = live_bytes();
  const std::size_t limit = byte_limit();
  EXPECT_THROW(Buffer(std::size_t{1} << 62), std::bad_alloc);
  limit_bytes(before + kSize);
  std::optional<Buffer> first(kSize);
  EXPECT_EQ(live_bytes(), before + kSize);
  EXPECT_THROW(Buffer{kSize}, OverLimit);
  first.reset();
  EXPECT_EQ(live_bytes(), before);
  limit_bytes(limit);
}

}  // namespace
}  // namespace bootlace
