#include "scheme/bytes.h"

#include <bit>
#include <cstring>
#include <vector>

#include "math/require.h"

namespace bootlace {

SecretKey read_key(ByteSource& source, KeyDistribution distribution, std::size_t size) {
  SecretKey key(size);
  source.read(std::as_writable_bytes(std::span(key)));
  if (!follows(key, distribution)) throw FormatError("a secret coefficient is out of range");
  return key;
}

std::size_t residue_bytes(i64 q) noexcept { return (std::bit_width(static_cast<u64>(q)) + 7) / 8; }

void write_residues(ByteSink& sink, std::span<const i64> values, i64 q) {
  const std::size_t width = residue_bytes(q);
  std::vector<std::byte> bytes(values.size() * width + sizeof(u64));  // Whole words are stored, so the last needs room.
  for (std::size_t i = 0; i < values.size(); ++i) {
    const u64 residue = to_residue(values[i], q);
    std::memcpy(&bytes[i * width], &residue, sizeof residue);
  }
  sink.write(std::span(bytes).first(values.size() * width));
}

void parse_residues(std::span<const std::byte> bytes, std::span<i64> values, i64 q) {
  const std::size_t width = residue_bytes(q);
  require_size(bytes.size(), values.size() * width, "the stored polynomial");
  const u64 mask = width < sizeof(u64) ? (u64{1} << (8 * width)) - 1 : ~u64{0};
  for (std::size_t i = 0; i < values.size(); ++i) {
    u64 residue = 0;
    if (i * width + sizeof residue <= bytes.size()) {
      std::memcpy(&residue, &bytes[i * width], sizeof residue);  // One load, where a variable size would be a call.
    } else {
      std::memcpy(&residue, &bytes[i * width], width);
    }
    residue &= mask;
    if (residue >= static_cast<u64>(q)) throw FormatError("a coefficient is not below its modulus");
    values[i] = center(static_cast<i64>(residue), q);
  }
}

}  // namespace bootlace
