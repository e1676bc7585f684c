#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "scheme/bytes.h"

namespace bootlace {

/// Reads back what was written.
struct MemoryStream final : ByteSink, ByteSource {
  std::vector<std::byte> data;
  std::size_t position = 0;

  void write(std::span<const std::byte> bytes) override { data.insert(data.end(), bytes.begin(), bytes.end()); }

  void read(std::span<std::byte> bytes) override {
    if (bytes.size() > data.size() - position) throw std::out_of_range("read past the end");
    std::copy_n(&data[position], bytes.size(), bytes.begin());
    position += bytes.size();
  }
};

}  // namespace bootlace
