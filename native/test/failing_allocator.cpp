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
void* allocate_or_null(std::size_t bytes, std::size_t alignment) noexcept {
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), bytes) != 0) return nullptr;
  live.fetch_add(1, std::memory_order_relaxed);
  return memory;
}

void* allocate(std::size_t bytes, std::size_t alignment) {
  void* memory = countdown.fetch_sub(1, std::memory_order_relaxed) == 0 ? nullptr : allocate_or_null(bytes, alignment);
  if (memory == nullptr) throw std::bad_alloc();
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
// Never told to fail: std::stable_sort does without this memory, so the failure would throw nothing.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return bootlace::allocate_or_null(bytes, 1);
}
void operator delete(void* memory) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { bootlace::release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  bootlace::release(memory);
}
