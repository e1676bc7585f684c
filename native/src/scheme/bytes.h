// Streams of key material. Framing and checksums are the Java side's job.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>

#include "math/sampling.h"

namespace bootlace {

/// Stored bytes that no valid key has.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(std::span<const std::byte> bytes) = 0;
};

class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// Fills the span or throws.
  virtual void read(std::span<std::byte> bytes) = 0;
};

/// A secret, one signed byte for each coefficient.
SecretKey read_key(ByteSource& source, KeyDistribution distribution, std::size_t size);

/// The fewest whole bytes that hold q.
std::size_t residue_bytes(i64 q) noexcept;

/// Centred values as residues in [0, q), little-endian, each of `residue_bytes`.
void write_residues(ByteSink& sink, std::span<const i64> values, i64 q);
/// The inverse, from bytes that are already read, so that threads can share the work.
void parse_residues(std::span<const std::byte> bytes, std::span<i64> values, i64 q);

}  // namespace bootlace
