#include "scheme/workers.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

namespace bootlace {
namespace {

TEST(Workers, RunEachTaskOnce) {
  for (const std::size_t threads : {1, 2, 7}) {
    std::vector<int> runs(1000);
    Workers(threads).for_each(runs.size(), [&](std::size_t i) { ++runs[i]; });
    EXPECT_EQ(runs, std::vector<int>(1000, 1));
  }
}

TEST(Workers, RethrowATasksFailureAndStayUsable) {
  Workers workers(3);
  const auto failing = [](std::size_t i) {
    if (i == 5) throw std::domain_error("five");
  };
  EXPECT_THROW(workers.for_each(100, failing), std::domain_error);
  std::atomic<int> runs = 0;
  workers.for_each(10, [&](std::size_t /*index*/) { ++runs; });
  EXPECT_EQ(runs, 10);
}

TEST(Workers, AThrowingHeartbeatEndsEndlessTasks) {
  const auto caller = std::this_thread::get_id();
  Workers workers(3, [&](std::size_t /*finished*/) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    throw std::range_error("cancelled");
  });
  const auto endless = [&](std::size_t /*index*/) {
    for (;;) workers.checkpoint();
  };
  EXPECT_THROW(workers.for_each(2, endless), std::range_error);
}

}  // namespace
}  // namespace bootlace
