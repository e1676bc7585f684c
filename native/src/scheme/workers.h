// Threads, progress and cancellation for one long call.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace bootlace {

class Workers {
 public:
  /// Told how many items are finished so far, on the thread that made the Workers. It throws to cancel.
  using Heartbeat = std::function<void(std::size_t finished)>;

  static constexpr std::chrono::milliseconds kBeat{50};
  static constexpr std::size_t kMaxThreads = 1024;

  explicit Workers(std::size_t threads, Heartbeat heartbeat = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  /// Ends the helper threads, which start when they are first needed.
  ~Workers();

  [[nodiscard]] std::size_t threads() const noexcept { return threads_; }

  /// Runs task(0) to task(count - 1) on the calling thread and up to threads() - 1 others, and waits for them all.
  /// The first exception stops the rest and is rethrown. Not to be nested.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

  /// For tasks to call every few milliseconds. Throws once the work is cancelled.
  void checkpoint();

  void finished(std::size_t items) noexcept { finished_ += items; }

 private:
  /// Takes tasks until none is left.
  void work() noexcept;
  void help() noexcept;
  void fail() noexcept;

  std::size_t threads_;
  Heartbeat heartbeat_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_beat_ = std::chrono::steady_clock::now();
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::exception_ptr failure_;  // Written by the thread that sets stopping_.
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::thread> helpers_;

  std::mutex mutex_;  // Guards the rest. The task and its count change only while no helper is busy.
  std::condition_variable offered_;
  std::condition_variable idle_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::size_t busy_ = 0;
  bool closing_ = false;
};

}  // namespace bootlace
