#include "failing_allocator.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace bootlace {
namespace {

constinit std::atomic<std::ptrdiff_t> countdown = -1;
constinit std::atomic<std::ptrdiff_t> live = 0;

// Relaxed, so that allocating orders no threads and hides no race from the thread sanitizer.
void* allocate(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (countdown.fetch_sub(1, std::memory_order_relaxed) == 0 ||
      posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), bytes) != 0) {
    throw std::bad_alloc();
  }
  live.fetch_add(1, std::memory_order_relaxed);
  return memory;
}

void release(void* memory) noexcept {
  if (memory != nullptr) live.fetch_sub(1, std::memory_order_relaxed);
  std::free(memory);
}

}  // namespace

void fail_allocation_after(std::ptrdiff_t successes) noexcept { countdown = successes; }

bool stop_failing() noexcept { return countdown.exchange(-1) < 0; }

std::ptrdiff_t live_allocations() noexcept { return live; }

}  // namespace bootlace

void* operator new(std::size_t bytes) { return bootlace::allocate(bytes, 1); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return bootlace::allocate(bytes, static_cast<std::size_t>(alignment));
}
// The standard library's version calls the one above, but the address sanitizer's does not.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return operator new(bytes);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}
void operator delete(void* memory) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  bootlace::release(memory);
}
