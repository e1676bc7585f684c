#include "scheme/rlwe.h"

#include "math/require.h"

namespace bootlace {

RlweKey::RlweKey(const Ring& ring, const SecretKey& key, double error_stddev, std::span<const u64> lanes)
    : ring_(&ring), error_(error_stddev), key_(ring.kernel(), 1, Contents::kSecret) {
  // Errors stay within eleven deviations, and `center` needs them below the modulus.
  require(static_cast<double>(ring.modulus()) > 11 * error_stddev, "the modulus is too small for its error");
  ring.to_multiplier(SecretVector<i64>(key.begin(), key.end()), key_[0]);
  for (const u64 lane : lanes) lanes_.emplace_back(lane, static_cast<u64>(ring.modulus()));
}

void RlweKey::encrypt(std::span<const i64> mask, std::span<const i64> message, Prng& prng, std::span<i64> body) const {
  require_size(message.size(), ring_->degree(), "the message");
  multiply(mask, body);
  const i64 q = ring_->modulus();
  for (std::size_t i = 0; i < body.size(); ++i) {
    i64 error = lanes_.empty() ? error_(prng) : 0;
    for (const ShoupFactor& lane : lanes_) error = center(error + lane.times(error_(prng), q), q);
    body[i] = center(center(body[i] + message[i], q) + error, q);
  }
}

void RlweKey::phase(std::span<const i64> sample, i64 q, std::span<i64> out) const {
  const std::size_t degree = ring_->degree();
  require_size(sample.size(), 2 * degree, "the RLWE sample");
  multiply(sample.first(degree), out);
  const Reducer reduce(q);
  for (std::size_t i = 0; i < degree; ++i) out[i] = center(sample[degree + i] - reduce(out[i]), q);
}

void rotate(std::span<const i64> in, std::size_t exponent, std::span<i64> out) noexcept {
  const std::size_t degree = in.size();
  for (std::size_t i = 0; i < degree; ++i) {
    const std::size_t to = (i + exponent) & (2 * degree - 1);
    out[to & (degree - 1)] = to < degree ? in[i] : -in[i];
  }
}

void extract_sample(std::span<const i64> sample, i64 q, std::span<u32> out) noexcept {
  const std::size_t degree = sample.size() / 2;
  const i128 scale = (i128{1} << 112) / q;
  const auto to_torus = [scale](i64 x) { return static_cast<u32>((x * scale + (i128{1} << 79)) >> 80); };
  out[0] = to_torus(sample[0]);
  for (std::size_t i = 1; i < degree; ++i) out[i] = to_torus(-sample[degree - i]);
  out[degree] = to_torus(sample[degree]);
}

}  // namespace bootlace
