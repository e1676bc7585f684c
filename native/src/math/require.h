#pragma once

#include <stdexcept>
#include <string>

namespace bootlace {

/// Checks an argument in every build. Java validates first, with fuller messages; this keeps memory safe regardless.
inline void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

inline void require_size(std::size_t got, std::size_t want, const char* what) {
  if (got != want) {
    throw std::invalid_argument(std::string(what) + " has " + std::to_string(got) + " entries, expected " +
                                std::to_string(want));
  }
}

}  // namespace bootlace
