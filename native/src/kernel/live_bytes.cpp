#include "kernel/live_bytes.h"

#include <atomic>
#include <cstdint>
#include <limits>

namespace bootlace {
namespace {

constinit std::atomic<std::size_t> live = 0;
constinit std::atomic<std::size_t> limit = std::numeric_limits<std::int64_t>::max();

}  // namespace

void claim_bytes(std::size_t bytes) {
  const std::size_t most = byte_limit();
  std::size_t held = live_bytes();
  do {
    if (bytes > most || held > most - bytes) throw OverLimit(bytes, held, most);
  } while (!live.compare_exchange_weak(held, held + bytes, std::memory_order_relaxed));
}

void release_bytes(std::size_t bytes) noexcept { live.fetch_sub(bytes, std::memory_order_relaxed); }

std::size_t live_bytes() noexcept { return live.load(std::memory_order_relaxed); }

void limit_bytes(std::size_t most) noexcept { limit.store(most, std::memory_order_relaxed); }

std::size_t byte_limit() noexcept { return limit.load(std::memory_order_relaxed); }

}  // namespace bootlace
