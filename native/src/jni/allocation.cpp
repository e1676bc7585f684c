// The library's own operator new, which counts and caps every allocation. It is not exported, so it binds only within
// the library and its static C++ runtime, whose other forms of the operator call these.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "kernel/live_bytes.h"

namespace {

constexpr std::size_t kPlainAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

/// A block starts with one unit of alignment, which holds its size.
std::size_t header_for(std::align_val_t alignment) noexcept {
  return std::max(static_cast<std::size_t>(alignment), kPlainAlignment);
}

}  // namespace

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const std::size_t header = header_for(alignment);
  bootlace::claim_bytes(bytes);  // Also refuses any size that the header would overflow.
  void* block = nullptr;
  if (posix_memalign(&block, header, header + bytes) != 0) {
    bootlace::release_bytes(bytes);
    throw std::bad_alloc();
  }
  std::memcpy(block, &bytes, sizeof bytes);
  return static_cast<std::byte*>(block) + header;
}

void operator delete(void* memory, std::align_val_t alignment) noexcept {
  if (memory == nullptr) return;
  void* block = static_cast<std::byte*>(memory) - header_for(alignment);
  std::size_t bytes = 0;
  std::memcpy(&bytes, block, sizeof bytes);
  bootlace::release_bytes(bytes);
  std::free(block);
}

void* operator new(std::size_t bytes) { return operator new (bytes, std::align_val_t{kPlainAlignment}); }

void operator delete(void* memory) noexcept { operator delete (memory, std::align_val_t{kPlainAlignment}); }

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}
