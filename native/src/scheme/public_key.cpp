#include "scheme/public_key.h"

#include "math/require.h"

namespace bootlace {
namespace {

/// The words -a and then a, in which X^i * a starts at n - i.
std::vector<u32> rotations_of_mask(const Seed& seed, std::size_t n, int modulus_bits) {
  std::vector<u32> words(2 * n);
  expand_mask(seed, 0, modulus_bits, std::span(words).subspan(n));
  for (std::size_t j = 0; j < n; ++j) words[j] = 0 - words[n + j];
  return words;
}

}  // namespace

PublicKey PublicKey::generate(const SecretKey& key, int modulus_bits, const Gaussian& error, Prng& prng) {
  const std::size_t n = key.size();
  PublicKey result{prng.next_seed(), std::vector<u32>(n), modulus_bits};
  const std::vector<u32> masks = rotations_of_mask(result.seed, n, modulus_bits);
  for (std::size_t i = 0; i < n; ++i) {
    result.body[i] = encrypt_body(std::span(masks).subspan(n - i, n), key, 0, error(prng), modulus_bits);
  }
  return result;
}

// Row k is the sum over i of u[i] times the key's row i + k, where row n + j is minus row j.
std::vector<u32> PublicKey::encrypt(std::span<const u32> messages, KeyDistribution one_time, const Gaussian& error,
                                    Prng& prng) const {
  const std::size_t n = body.size();
  require(messages.size() <= n, "a run has at most as many rows as the key has coefficients");
  const std::vector<u32> masks = rotations_of_mask(seed, n, modulus_bits);
  std::vector<u32> bodies = body;
  for (const u32 word : body) bodies.push_back(0 - word);

  const SecretKey u = sample_key(prng, one_time, n);
  std::vector<u32> run(n);
  for (u32& word : run) word = static_cast<u32>(error(prng)) << (kTorusBits - modulus_bits);
  for (std::size_t i = 0; i < n; ++i) {
    const auto factor = static_cast<u32>(i32{u[i]});
    for (std::size_t j = 0; j < n; ++j) run[j] += factor * masks[n - i + j];
  }
  for (std::size_t k = 0; k < messages.size(); ++k) {
    run.push_back(encrypt_body(std::span(bodies).subspan(k, n), u, messages[k], error(prng), modulus_bits));
  }
  return run;
}

}  // namespace bootlace
