#include "math/prng.h"

#include <sodium.h>

#include <cstring>
#include <stdexcept>

#include "kernel/buffer.h"

namespace bootlace {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("libsodium failed to start");
}

}  // namespace

Prng::Prng(const Seed& seed, u64 stream) : seed_(seed), stream_(stream) { start_sodium(); }

Prng::Prng() {
  start_sodium();
  randombytes_buf(seed_.data(), seed_.size());
}

Prng Prng::from_entropy() { return {}; }

Prng::~Prng() {
  wipe(seed_.data(), seed_.size());
  wipe(buffer_.data(), buffer_.size());
}

void Prng::generate(std::span<std::byte> whole_blocks) noexcept {
  auto* bytes = reinterpret_cast<u8*>(whole_blocks.data());
  std::memset(bytes, 0, whole_blocks.size());
  crypto_stream_chacha20_xor_ic(bytes, bytes, whole_blocks.size(), reinterpret_cast<const u8*>(&stream_), next_block_,
                                seed_.data());
  next_block_ += whole_blocks.size() / kBlock;
}

void Prng::fill(std::span<std::byte> out) noexcept {
  while (!out.empty()) {
    std::size_t taken = 0;
    if (used_ == buffer_.size() && out.size() >= buffer_.size()) {
      taken = out.size() / kBlock * kBlock;
      generate(out.first(taken));
    } else {
      if (used_ == buffer_.size()) {
        generate(buffer_);
        used_ = 0;
      }
      taken = std::min(out.size(), buffer_.size() - used_);
      std::memcpy(out.data(), buffer_.data() + used_, taken);
      used_ += taken;
    }
    out = out.subspan(taken);
  }
}

u64 Prng::next() noexcept {
  u64 word = 0;
  if (used_ + sizeof word <= buffer_.size()) {
    std::memcpy(&word, buffer_.data() + used_, sizeof word);
    used_ += sizeof word;
  } else {
    fill(std::as_writable_bytes(std::span(&word, 1)));
  }
  return word;
}

Seed Prng::next_seed() noexcept {
  Seed seed;
  fill(std::as_writable_bytes(std::span(seed)));
  return seed;
}

SecretStreams::SecretStreams(Prng& source) noexcept { source.fill(std::as_writable_bytes(std::span(seed_))); }

SecretStreams::~SecretStreams() { wipe(seed_.data(), seed_.size()); }

}  // namespace bootlace
