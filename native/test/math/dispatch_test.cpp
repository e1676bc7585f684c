#include "math/dispatch.h"

#include "reference.h"

namespace bootlace {
namespace {

void add_nothing(const u16* /*matrix*/, std::span<const i32> /*weights*/, std::span<u16> /*sum*/) noexcept {}

TEST(Dispatch, EveryTargetOfThisCpuPassesItsSelfTestAndCanBeForced) {
  for (const Target* target : supported_targets()) EXPECT_EQ(&choose_target(supported_targets(), target->name), target);
  EXPECT_EQ(&choose_target(supported_targets(), ""), supported_targets().front());
  EXPECT_THROW(choose_target(supported_targets(), "abacus"), std::runtime_error);
}

// With HEXL in the build, every test that goes through the supported targets runs on it too.
TEST(Dispatch, HexlCanBeForcedAndIsPreferredOnlyWithAvx512) {
  const std::vector<const Target*> targets = supported_targets();
  if (targets.size() == own_targets().size()) GTEST_SKIP() << "Intel HEXL is not installed";
  EXPECT_EQ(choose_target(targets, "hexl").name, "hexl");
  const std::string_view own = own_targets()[0]->name;
  EXPECT_EQ(choose_target(targets, "").name, own == "avx512" ? "avx512+hexl" : own);
}

TEST(Dispatch, AFaultyTargetIsPassedOverUnlessForced) {
  const Target faulty{"faulty", kScalarTarget.new_ring_kernel, add_nothing, kScalarTarget.add_rows_32,
                      kScalarTarget.new_limb_kernel};
  const std::vector<const Target*> candidates{&faulty, &kScalarTarget};
  EXPECT_EQ(&choose_target(candidates, ""), &kScalarTarget);
  EXPECT_THROW(choose_target(candidates, "faulty"), std::runtime_error);
}

}  // namespace
}  // namespace bootlace
