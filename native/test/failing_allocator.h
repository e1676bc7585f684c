// The tests' own operator new, which can be told to fail.
#pragma once

#include <cstddef>

namespace bootlace {

/// Makes one allocation, on any thread, throw std::bad_alloc: the one after so many more.
void fail_allocation_after(std::ptrdiff_t successes) noexcept;

/// Calls that off, and tells whether it had happened.
bool stop_failing() noexcept;

std::ptrdiff_t live_allocations() noexcept;

}  // namespace bootlace
