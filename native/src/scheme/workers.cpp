#include "scheme/workers.h"

#include <algorithm>
#include <system_error>
#include <utility>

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

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  offered_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  try {
    while (helpers_.size() + 1 < std::min(threads_, count)) helpers_.emplace_back([this] { help(); });
  } catch (const std::system_error&) {
    threads_ = helpers_.size() + 1;  // The system has no more to give; those that started share the work.
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  next_ = 0;
  lock.unlock();
  if (count > 1) offered_.notify_all();
  work();

  // A helper that is still waking up finds nothing to do, so only those with a task are waited for.
  lock.lock();
  while (!idle_.wait_for(lock, kBeat, [this] { return busy_ == 0; })) {
    lock.unlock();
    try {
      checkpoint();
    } catch (...) {
      fail();
    }
    lock.lock();
  }
  count_ = 0;
  if (stopping_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::work() noexcept {
  try {
    for (std::size_t i = next_++; i < count_; i = next_++) {
      checkpoint();
      (*task_)(i);
    }
  } catch (...) {
    fail();
  }
}

void Workers::help() noexcept {
  std::unique_lock lock(mutex_);
  for (;;) {
    offered_.wait(lock, [this] { return closing_ || (next_ < count_ && !stopping_); });
    if (closing_) return;
    ++busy_;
    lock.unlock();
    work();
    lock.lock();
    if (--busy_ == 0) idle_.notify_one();
  }
}

void Workers::fail() noexcept {
  if (!stopping_.exchange(true)) failure_ = std::current_exception();
}

}  // namespace bootlace
