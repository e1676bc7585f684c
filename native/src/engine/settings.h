// Parameters as Java passes them: named whole numbers, already validated there.
#pragma once

#include <bit>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernel/modular.h"
#include "math/sampling.h"
#include "scheme/gadget_ring.h"

namespace bootlace {

class Settings {
 public:
  /// A name may repeat, which makes a list.
  using Entries = std::vector<std::pair<std::string, i64>>;

  explicit Settings(Entries entries) : entries_(std::move(entries)) {}

  /// Those whose names start with a prefix, without it.
  [[nodiscard]] Settings under(std::string_view prefix) const {
    Entries own;
    for (const auto& [key, value] : entries_) {
      if (key.starts_with(prefix)) own.emplace_back(key.substr(prefix.size()), value);
    }
    return Settings(std::move(own));
  }

  [[nodiscard]] std::vector<u64> list(std::string_view name) const {
    std::vector<u64> values;
    for (const auto& [key, value] : entries_) {
      if (key == name) values.push_back(static_cast<u64>(value));
    }
    return values;
  }

  template <class T>
  [[nodiscard]] T number(std::string_view name, T least, T most) const {
    const std::vector<u64> values = list(name);
    if (values.size() != 1 || values[0] < static_cast<u64>(least) || values[0] > static_cast<u64>(most)) {
      throw std::invalid_argument("the setting " + std::string(name) + " is missing or out of range");
    }
    return static_cast<T>(values[0]);
  }

  /// A double, passed as its bits.
  [[nodiscard]] double real(std::string_view name) const {
    return std::bit_cast<double>(number<u64>(name, 0, ~u64{0}));
  }

 private:
  Entries entries_;
};

/// One external product's ring, from the settings that Java's ProductModel writes.
GadgetRing gadget_ring_of(const Settings& settings, std::size_t degree, const Target& target);

KeyDistribution distribution_of(const Settings& settings, std::string_view name);

}  // namespace bootlace
