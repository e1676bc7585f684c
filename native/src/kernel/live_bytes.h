// Counts the memory that the core holds, and caps it.
#pragma once

#include <cstddef>
#include <new>

namespace bootlace {

/// An allocation that would pass the cap. It has no text, since making one would allocate.
struct OverLimit : std::bad_alloc {
  OverLimit(std::size_t wanted_bytes, std::size_t live, std::size_t limit) noexcept
      : wanted(wanted_bytes), held(live), most(limit) {}

  std::size_t wanted;
  std::size_t held;
  std::size_t most;
};

/// Counts bytes as live, or throws OverLimit.
void claim_bytes(std::size_t bytes);
void release_bytes(std::size_t bytes) noexcept;

std::size_t live_bytes() noexcept;

/// Applies to later claims. What is live already stays.
void limit_bytes(std::size_t most) noexcept;
std::size_t byte_limit() noexcept;

}  // namespace bootlace
