// All randomness: ChaCha20 key streams from libsodium.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "kernel/modular.h"

namespace bootlace {

static_assert(std::endian::native == std::endian::little, "stored words and key streams are read as little-endian");

using Seed = std::array<u8, 32>;

/// The ChaCha20 key stream for a seed, with the stream number as its 64-bit nonce. Wipes itself.
/// A seed that is published, as those of masks are, must never also yield secrets.
class Prng {
 public:
  Prng(const Seed& seed, u64 stream);

  /// A stream keyed by the operating system's entropy.
  static Prng from_entropy();

  Prng(const Prng&) = delete;
  Prng& operator=(const Prng&) = delete;
  ~Prng();

  void fill(std::span<std::byte> out) noexcept;
  u64 next() noexcept;
  Seed next_seed() noexcept;

 private:
  static constexpr std::size_t kBlock = 64;

  Prng();
  void generate(std::span<std::byte> whole_blocks) noexcept;

  Seed seed_{};
  u64 stream_ = 0;
  u64 next_block_ = 0;
  std::array<std::byte, 16 * kBlock> buffer_{};
  std::size_t used_ = buffer_.size();
};

/// Numbered streams under one secret seed. Work that threads share takes one for each item.
class SecretStreams {
 public:
  explicit SecretStreams(Prng& source) noexcept;
  SecretStreams(const SecretStreams&) = delete;
  SecretStreams& operator=(const SecretStreams&) = delete;
  ~SecretStreams();

  [[nodiscard]] Prng stream(u64 number) const { return {seed_, number}; }

 private:
  Seed seed_{};
};

}  // namespace bootlace
