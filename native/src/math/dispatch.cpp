#include "math/dispatch.h"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "math/ring.h"
#include "math/rns.h"
#include "math/roots.h"
#include "math/sampling.h"

namespace bootlace {
namespace {

constexpr std::size_t kDegree = 512;

/// One step of a ternary blind rotation, and then each other operation, on fixed public data.
std::vector<i64> ring_fingerprint(const Target& target, std::span<const u64> primes, bool raised) {
  const Ring ring(kDegree, primes, target);
  const RingKernel& kernel = ring.kernel();
  const i64 divisor = raised ? static_cast<i64>(primes[0]) : 1;
  const Gadget gadget{ring.modulus() / divisor, divisor, /*dropped_bits=*/3, /*base_bits=*/5, /*digits=*/2};
  Prng prng(Seed{}, 0);
  std::vector<i64> values(kDegree);
  Polys key(kernel, 4);
  for (std::size_t i = 0; i < 4; ++i) {
    sample_uniform(prng, ring.modulus(), values);
    ring.to_multiplier(values, key[i]);
  }
  Polys sum(kernel, 1);
  Polys digits(kernel, 2);
  Polys products(kernel, 2);
  Lookahead nothing;
  sample_uniform(prng, gadget.modulus, values);
  kernel.pack(values, sum[0]);
  kernel.decompose_difference(sum[0], 77, gadget, digits[0]);
  kernel.forward(digits[0], nothing);
  kernel.forward(digits[1], nothing);
  kernel.multiply(digits[0], key[0], 2, 2, products[0]);
  kernel.subtract_rotated(products[1], 301, products[0]);
  kernel.inverse(products[0], nothing);
  kernel.accumulate(products[0], gadget, sum[0]);
  kernel.gather(sum[0], 77, digits[0]);
  kernel.residues(digits[0], 3329, digits[0]);
  kernel.residues(sum[0], gadget.modulus, sum[0]);
  kernel.add_multiple(digits[0], 1234, sum[0]);
  kernel.unpack(sum[0], ring.modulus(), values);
  return values;
}

/// A product and a small matrix product of fixed public limbs.
std::vector<double> limb_fingerprint(const Target& target) {
  const RnsPrime prime(kDegree, ntt_prime_below(u64{1} << 40, kDegree), target);
  Prng prng(Seed{}, 0);
  std::vector<i64> values(2 * kDegree);
  sample_uniform(prng, static_cast<i64>(prime.value()), values);
  Buffer buffer(2 * values.size() * sizeof(double));
  auto* limbs = reinterpret_cast<double*>(buffer.data());
  std::copy(values.begin(), values.end(), limbs);
  double* second = limbs + kDegree;
  prime.to_spectrum(limbs, limbs);
  prime.to_spectrum(second, second);
  prime.combine({{second, 12345}, {limbs, 7}}, second);
  prime.dot({limbs}, {second}, second, limbs);
  prime.to_coefficients(limbs, 3, limbs);
  prime.to_coefficients(second, 1, second);
  const std::array<double, 4> matrix{511, -512, 3, 77};
  prime.kernel().matrix_product(matrix.data(), 2, 2, 512, limbs, kDegree, kDegree, limbs + values.size());
  return {limbs, limbs + 2 * values.size()};
}

template <class Word>
std::vector<Word> rows_fingerprint(AddRows<Word> add_rows) {
  constexpr std::size_t kWidth = 2 * kCacheLine / sizeof(Word);
  const std::vector<i32> weights{3, 0, -2, 1, -7, 2};
  const std::size_t words = (weights.size() + 1) * kWidth;
  Buffer buffer(words * sizeof(Word));
  Prng(Seed{}, 0).fill({buffer.data(), words * sizeof(Word)});
  auto* sum = reinterpret_cast<Word*>(buffer.data());
  add_rows(sum + kWidth, weights, {sum, kWidth});
  return {sum, sum + kWidth};
}

}  // namespace

bool agrees_with_scalar(const Target& target) {
  for (const int bits : {27, 48, 50, 60}) {
    const u64 small = 12289;
    const bool prime = bits == 27 || bits == 60;
    const std::vector<u64> primes{small, ntt_prime_below((u64{1} << bits) / (prime ? 1 : small), kDegree)};
    const auto used = std::span(primes).subspan(prime ? 1 : 0);
    const bool raised = bits == 48;
    if (ring_fingerprint(target, used, raised) != ring_fingerprint(kScalarTarget, used, raised)) return false;
  }
  return limb_fingerprint(target) == limb_fingerprint(kScalarTarget) &&
         rows_fingerprint(target.add_rows_16) == rows_fingerprint(kScalarTarget.add_rows_16) &&
         rows_fingerprint(target.add_rows_32) == rows_fingerprint(kScalarTarget.add_rows_32);
}

const Target& choose_target(std::span<const Target* const> candidates, std::string_view forced) {
  std::string names;
  for (const Target* target : candidates) {
    if (forced.empty() || forced == target->name) {
      if (agrees_with_scalar(*target)) return *target;
      if (!forced.empty()) throw std::runtime_error("the " + std::string(forced) + " kernel fails its self-test");
    }
    names += (names.empty() ? "" : ", ") + std::string(target->name);
  }
  throw std::runtime_error("BOOTLACE_KERNEL is \"" + std::string(forced) + "\", but this CPU and build have only " +
                           names);
}

const Target& active_target() {
  static const Target& target = []() -> const Target& {
    const char* forced = std::getenv("BOOTLACE_KERNEL");  // NOLINT(concurrency-mt-unsafe): the JVM never sets any.
    return choose_target(supported_targets(), forced == nullptr ? "" : forced);
  }();
  return target;
}

}  // namespace bootlace
