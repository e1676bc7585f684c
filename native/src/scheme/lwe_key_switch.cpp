#include "scheme/lwe_key_switch.h"

#include <cstring>
#include <vector>

#include "math/require.h"

namespace bootlace {
namespace {

/// Coefficients whose rows are taken together: about 128 KiB of key.
constexpr std::size_t kBlock = 16;

const KeySwitchShape& checked(const KeySwitchShape& shape) {
  require(
      shape.modulus_bits <= kTorusBits && shape.base_bits >= 1 && shape.digits >= 1 &&
          shape.digits * static_cast<std::size_t>(shape.base_bits) <= static_cast<std::size_t>(shape.modulus_bits) &&
          shape.base_bits <= 16,
      "the key-switch digits must fit its modulus of at most 32 bits");
  return shape;
}

/// Minus the digits of a word, from the top. Each rounds what is left to nearest, so digits run from -B/2 to B/2 with
/// mean zero; with a mean, the key's fixed errors would add up to a bias.
void negated_digits(u32 word, int base_bits, std::span<i32> digits) noexcept {
  i64 rest = static_cast<i32>(word);
  int shift = kTorusBits;
  for (i32& digit : digits) {
    shift -= base_bits;
    const i64 nearest = (rest + ((i64{1} << shift) >> 1)) >> shift;
    rest -= nearest << shift;
    digit = static_cast<i32>(-nearest);
  }
}

}  // namespace

LweKeySwitchKey::LweKeySwitchKey(const KeySwitchShape& shape, const Target& target, const Seed& seed)
    : shape_(checked(shape)),
      target_(&target),
      seed_(seed),
      row_bytes_(((shape.to_dimension + 1) * (narrow() ? 2 : 4) + kCacheLine - 1) / kCacheLine * kCacheLine),
      matrix_(rows() * row_bytes_) {}

template <class BodyOf>
void LweKeySwitchKey::fill(Workers& workers, BodyOf body_of) {
  workers.for_each(shape_.from_dimension, [&](std::size_t coefficient) {
    std::vector<u32> sample(shape_.to_dimension + 1);
    const auto mask = std::span(sample).first(shape_.to_dimension);
    for (std::size_t row = coefficient * shape_.digits; row < (coefficient + 1) * shape_.digits; ++row) {
      expand_mask(seed_, row, shape_.modulus_bits, mask);
      sample.back() = body_of(row, mask);
      std::byte* stored = matrix_.data() + row * row_bytes_;
      if (narrow()) {
        std::transform(sample.begin(), sample.end(), reinterpret_cast<u16*>(stored),
                       [](u32 word) { return static_cast<u16>(word >> 16); });
      } else {
        std::memcpy(stored, sample.data(), sample.size() * sizeof(u32));
      }
    }
  });
}

LweKeySwitchKey LweKeySwitchKey::generate(const KeySwitchShape& shape, const Target& target, const SecretKey& from,
                                          const SecretKey& to, const Gaussian& error, Prng& prng, Workers& workers) {
  require_size(from.size(), shape.from_dimension, "the source key");
  require_size(to.size(), shape.to_dimension, "the target key");
  LweKeySwitchKey key(shape, target, prng.next_seed());
  SecretVector<i64> errors(key.rows());
  for (i64& value : errors) value = error(prng);
  key.fill(workers, [&](std::size_t row, std::span<const u32> mask) {
    const int shift = kTorusBits - static_cast<int>(row % shape.digits + 1) * shape.base_bits;
    const u32 message = static_cast<u32>(i32{from[row / shape.digits]}) << shift;
    return encrypt_body(mask, to, message, errors[row], shape.modulus_bits);
  });
  return key;
}

LweKeySwitchKey LweKeySwitchKey::read(const KeySwitchShape& shape, const Target& target, ByteSource& source,
                                      Workers& workers) {
  Seed seed;
  source.read(std::as_writable_bytes(std::span(seed)));
  std::vector<u32> bodies(checked(shape).from_dimension * shape.digits);
  source.read(std::as_writable_bytes(std::span(bodies)));
  for (const u32 body : bodies) {
    if (static_cast<u32>(u64{body} << shape.modulus_bits) != 0)
      throw FormatError("a key-switch row is off its modulus");
  }
  LweKeySwitchKey key(shape, target, seed);
  key.fill(workers, [&](std::size_t row, std::span<const u32> /*mask*/) { return bodies[row]; });
  return key;
}

void LweKeySwitchKey::write(ByteSink& sink) const {
  std::vector<u32> bodies(rows());
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::byte* stored = matrix_.data() + row * row_bytes_;
    bodies[row] = narrow() ? u32{reinterpret_cast<const u16*>(stored)[shape_.to_dimension]} << 16
                           : reinterpret_cast<const u32*>(stored)[shape_.to_dimension];
  }
  sink.write(std::as_bytes(std::span(seed_)));
  sink.write(std::as_bytes(std::span(bodies)));
}

void LweKeySwitchKey::apply(std::span<const u32> in, std::span<u32> out) const {
  if (narrow()) {
    apply_with(target_->add_rows_16, in, out);
  } else {
    apply_with(target_->add_rows_32, in, out);
  }
}

template <class Word>
void LweKeySwitchKey::apply_with(AddRows<Word> add_rows, std::span<const u32> in, std::span<u32> out) const {
  const std::size_t in_words = shape_.from_dimension + 1;
  const std::size_t out_words = shape_.to_dimension + 1;
  const std::size_t count = in.size() / in_words;
  require_size(in.size(), count * in_words, "the key switch's input");
  require_size(out.size(), count * out_words, "the key switch's output");

  const std::size_t width = row_bytes_ / sizeof(Word);
  const auto* matrix = reinterpret_cast<const Word*>(matrix_.data());
  Buffer scratch(count * row_bytes_);
  const std::span sums(reinterpret_cast<Word*>(scratch.data()), count * width);
  std::vector<i32> weights;
  for (std::size_t first = 0; first < shape_.from_dimension; first += kBlock) {
    const std::size_t block = std::min(kBlock, shape_.from_dimension - first);
    weights.resize(block * shape_.digits);
    for (std::size_t sample = 0; sample < count; ++sample) {
      for (std::size_t i = 0; i < block; ++i) {
        negated_digits(in[sample * in_words + first + i], shape_.base_bits,
                       std::span(weights).subspan(i * shape_.digits, shape_.digits));
      }
      add_rows(matrix + first * shape_.digits * width, weights, sums.subspan(sample * width, width));
    }
  }
  for (std::size_t sample = 0; sample < count; ++sample) {
    for (std::size_t i = 0; i < out_words; ++i) {
      out[sample * out_words + i] = u32{sums[sample * width + i]} << (kTorusBits - 8 * sizeof(Word));
    }
    out[(sample + 1) * out_words - 1] += in[(sample + 1) * in_words - 1];
  }
}

}  // namespace bootlace
