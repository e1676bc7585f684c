#include "scheme/bytes.h"

#include <bit>
#include <cstring>
#include <vector>

namespace bootlace {
namespace {

std::size_t residue_bytes(i64 q) noexcept { return (std::bit_width(static_cast<u64>(q)) + 7) / 8; }

}  // namespace

// Both directions move whole words, so their buffers end with a word to spare.

void write_residues(ByteSink& sink, std::span<const i64> values, i64 q) {
  const std::size_t width = residue_bytes(q);
  std::vector<std::byte> bytes(values.size() * width + sizeof(u64));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const u64 residue = to_residue(values[i], q);
    std::memcpy(&bytes[i * width], &residue, sizeof residue);
  }
  sink.write(std::span(bytes).first(values.size() * width));
}

void read_residues(ByteSource& source, std::span<i64> values, i64 q) {
  const std::size_t width = residue_bytes(q);
  std::vector<std::byte> bytes(values.size() * width + sizeof(u64));
  source.read(std::span(bytes).first(values.size() * width));
  for (std::size_t i = 0; i < values.size(); ++i) {
    u64 residue = 0;
    std::memcpy(&residue, &bytes[i * width], sizeof residue);
    if (width < sizeof residue) residue &= (u64{1} << (8 * width)) - 1;
    if (residue >= static_cast<u64>(q)) throw FormatError("a coefficient is not below its modulus");
    values[i] = center(static_cast<i64>(residue), q);
  }
}

}  // namespace bootlace
