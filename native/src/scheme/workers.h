// Threads, progress and cancellation for one long call.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <thread>

namespace bootlace {

class Workers {
 public:
  /// Told how many items are finished so far, on the thread that made the Workers. It throws to cancel.
  using Heartbeat = std::function<void(std::size_t finished)>;

  static constexpr std::chrono::milliseconds kBeat{50};
  static constexpr std::size_t kMaxThreads = 1024;

  explicit Workers(std::size_t threads, Heartbeat heartbeat = nullptr);

  [[nodiscard]] std::size_t threads() const noexcept { return threads_; }

  /// Runs task(0) to task(count - 1) on the calling thread and up to threads() - 1 others, which end before it returns.
  /// The first exception stops the rest and is rethrown. Not to be nested.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

  /// For tasks to call every few milliseconds. Throws once the work is cancelled.
  void checkpoint();

  void finished(std::size_t items) noexcept { finished_ += items; }

 private:
  std::size_t threads_;
  Heartbeat heartbeat_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_beat_ = std::chrono::steady_clock::now();
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> stopping_ = false;
};

}  // namespace bootlace
