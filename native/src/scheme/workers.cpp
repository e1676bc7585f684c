#include "scheme/workers.h"

#include <exception>
#include <future>
#include <system_error>
#include <utility>
#include <vector>

#include "math/require.h"

namespace bootlace {
namespace {

/// Unwinds a task after another has failed. Never leaves for_each.
struct Stopping : std::exception {};

}  // namespace

Workers::Workers(std::size_t threads, Heartbeat heartbeat) : threads_(threads), heartbeat_(std::move(heartbeat)) {
  require(threads >= 1 && threads <= kMaxThreads, "the thread count must be from 1 to 1024");
}

void Workers::checkpoint() {
  if (stopping_) throw Stopping();
  if (!heartbeat_ || std::this_thread::get_id() != owner_) return;
  if (const auto now = std::chrono::steady_clock::now(); now - last_beat_ >= kBeat) {
    last_beat_ = now;
    heartbeat_(finished_);
  }
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& body) noexcept {
    try {
      body();
    } catch (...) {
      if (!stopping_.exchange(true)) failure = std::current_exception();
    }
  };
  const auto work = [&] {
    guarded([&] {
      for (std::size_t i = next++; i < count; i = next++) {
        checkpoint();
        task(i);
      }
    });
  };

  std::vector<std::future<void>> helpers;
  helpers.reserve(threads_);
  try {
    while (helpers.size() + 1 < std::min(threads_, count)) helpers.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started share the work.
  }
  work();
  for (const auto& helper : helpers) {
    while (helper.wait_for(kBeat) != std::future_status::ready) guarded([&] { checkpoint(); });
  }
  if (stopping_.exchange(false)) std::rethrow_exception(failure);
}

}  // namespace bootlace
