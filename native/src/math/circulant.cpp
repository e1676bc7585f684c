#include "math/circulant.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

constexpr std::size_t kMaxRows = 15;
constexpr std::size_t kGrain = LimbKernel::kLimbGrain;

std::size_t checked(std::size_t p) {
  require(
      p <= 65537 && p % (2 * kGrain) == 1 && is_prime(p) && (p - 1) >> std::countr_zero(p - 1) <= kMaxRows,
      "the circulant degree must be a prime of at most 65537, one more than a multiple of 128 with few odd factors");
  return p;
}

double* words_of(Buffer& buffer) noexcept { return reinterpret_cast<double*>(buffer.data()); }

i64 centred(u64 residue, u64 q) noexcept { return center(static_cast<i64>(residue % q), static_cast<i64>(q)); }

}  // namespace

CirculantRing::CirculantRing(std::size_t p, std::span<const u64> primes, const Target& target)
    : p_(checked(p)),
      width_(std::size_t{1} << std::countr_zero(p - 1)),
      rows_((p - 1) / width_),
      logarithms_(p),
      pool_(words()) {
  const u64 generator = primitive_root(p);
  for (u64 t = 0, unit = 1; t < p - 1; ++t, unit = unit * generator % p) {
    powers_.push_back(static_cast<u32>(unit));
    logarithms_[unit] = static_cast<u32>(t);
  }
  require(!primes.empty(), "a modulus needs at least one prime");
  for (const u64 prime : primes) {
    require(std::count(primes.begin(), primes.end(), prime) == 1, "the primes must be distinct");
    primes_.push_back(new_prime(prime, target));
  }
}

CirculantRing::Prime CirculantRing::new_prime(u64 value, const Target& target) const {
  require(value >> LimbKernel::kModulusBits == 0 && value % p_ == 1, "each prime must be below 2^48, and 1 mod p");
  RingTables tables = ring_tables(width_, {&value, 1});
  tables.cyclic = true;
  Prime prime{value, target.new_limb_kernel(tables), Buffer(p_ * sizeof(double)), Buffer(p_ * sizeof(double))};

  u64 root = 1;
  for (u64 base = 2; root == 1; ++base) root = pow_mod(base, (value - 1) / p_, value);
  std::vector<u64> root_powers(p_, 1);
  for (std::size_t i = 1; i < p_; ++i) root_powers[i] = mul_mod(root_powers[i - 1], root, value);
  for (std::size_t t = 0; t < p_ - 1; ++t) {
    words_of(prime.forward_factors)[word_at(t)] = static_cast<double>(centred(root_powers[power(t)], value));
    words_of(prime.inverse_factors)[word_at(t)] =
        static_cast<double>(centred(root_powers[p_ - power(p_ - 1 - t)], value));
  }
  const i64 scale = centred(tables.inverse_degree(), value);
  for (double* factors : {words_of(prime.forward_factors), words_of(prime.inverse_factors)}) {
    for (std::size_t row = 0; row < rows_; ++row) prime.kernel->forward(factors + row * width_);
    prime.kernel->combine({&factors, 1}, {&scale, 1}, factors, p_ - 1);
  }
  return prime;
}

// Either way, each of the first p - 1 outputs is the last input plus a convolution of the rest, and the last output is
// the sum of all. Position 0 of a row's transform is the row's sum, and what is added there reaches the whole row.
void CirculantRing::convolve(const Prime& prime, const Buffer& factors, const double* in, double* out,
                             double* work) const {
  const LimbKernel& kernel = *prime.kernel;
  const Reducer reduce(static_cast<i64>(prime.value));
  const auto last = static_cast<i64>(in[p_ - 1]);
  i64 total = last;
  std::array<const double*, kMaxRows> spectra{};
  std::array<const double*, kMaxRows> turned{};
  for (std::size_t row = 0; row < rows_; ++row) {
    std::copy_n(in + row * width_, width_, work + row * width_);
    kernel.forward(work + row * width_);
    spectra[row] = work + row * width_;
    total += static_cast<i64>(work[row * width_]);
  }
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t from = 0; from < rows_; ++from) {
      turned[from] = reinterpret_cast<const double*>(factors.data()) + (row + rows_ - from) % rows_ * width_;
    }
    double* own = out + row * width_;
    kernel.dot({spectra.data(), rows_}, {turned.data(), rows_}, nullptr, own, width_);
    own[0] = static_cast<double>(reduce(static_cast<i64>(own[0]) + last));
    kernel.inverse(own);
  }
  std::fill_n(out + p_ - 1, kGrain, 0);
  out[p_ - 1] = static_cast<double>(reduce(total));
}

void CirculantRing::forward(std::size_t limb, const double* in, double* out, double* work) const {
  convolve(primes_[limb], primes_[limb].forward_factors, in, out, work);
}

void CirculantRing::inverse(std::size_t limb, const double* in, u64 factor, double* out, double* work) const {
  const u64 q = prime(limb);
  convolve(primes_[limb], primes_[limb].inverse_factors, in, out, work);
  combine(limb, {{out, mul_mod(factor, q - (q - 1) / p_, q)}}, out);  // q - (q - 1) / p is 1 / p.
}

void CirculantRing::combine(std::size_t limb, std::initializer_list<RnsPrime::Term> terms, double* out) const {
  std::vector<const double*> limbs;
  std::vector<i64> factors;
  for (const RnsPrime::Term& term : terms) {
    limbs.push_back(term.limb);
    factors.push_back(centred(term.factor, prime(limb)));
  }
  kernel(limb).combine(limbs, factors, out, words());
}

void CirculantRing::automorphism(const double* spectrum, std::size_t t, double* out) const noexcept {
  for (std::size_t row = 0; row < rows_; ++row) {
    const double* from = spectrum + (row + t) % rows_ * width_;
    std::rotate_copy(from, from + t % width_, from + width_, out + row * width_);
  }
  std::copy_n(spectrum + p_ - 1, kGrain, out + p_ - 1);
}

RnsPoly CirculantRing::from_integers(std::span<const i64> coefficients, std::size_t level, Contents contents) const {
  require_size(coefficients.size(), p_, "the polynomial");
  Limb ordered = new_limb(contents);
  Limb work = new_limb(contents);
  for (std::size_t i = 0; i < p_; ++i) ordered.data()[word_of(i)] = static_cast<double>(coefficients[i]);
  RnsPoly polynomial;
  for (std::size_t limb = 0; limb < level; ++limb) {
    double* out = polynomial.emplace_back(new_limb(contents)).data();
    forward(limb, ordered.data(), out, work.data());
    combine(limb, {{out, 1}}, out);
  }
  return polynomial;
}

RnsPoly CirculantRing::from_torus(std::span<const u32> coefficients, std::size_t level, Contents contents) const {
  SecretVector<i64> integers;
  for (const u32 word : coefficients) integers.push_back(static_cast<i32>(word));
  RnsPoly polynomial = from_integers(integers, level, contents);
  u32 remainder = 1;
  for (std::size_t limb = 0; limb < level; ++limb) remainder *= static_cast<u32>(prime(limb));
  for (std::size_t limb = 0; limb < level; ++limb) {
    const u64 q = prime(limb);
    const u64 scale = mul_mod(q - remainder % q, inverse_mod(u64{1} << 32, q), q);  // (Q - remainder) / 2^32.
    combine(limb, {{polynomial[limb].data(), scale}}, polynomial[limb].data());
  }
  return polynomial;
}

void CirculantRing::to_fractions(const RnsPoly& polynomial, std::span<double> out, Contents contents) const {
  require_size(out.size(), p_, "the result");
  Limb share = new_limb(contents);
  Limb work = new_limb(contents);
  std::fill(out.begin(), out.end(), 0);
  for (std::size_t limb = 0; limb < polynomial.size(); ++limb) {
    const u64 q = prime(limb);
    inverse(limb, polynomial[limb].data(), inverse_mod(cofactor(limb, polynomial.size()), q), share.data(),
            work.data());
    for (std::size_t i = 0; i < p_; ++i) out[i] += share.data()[word_of(i)] / static_cast<double>(q);
  }
  for (double& fraction : out) fraction -= std::nearbyint(fraction);
}

u64 CirculantRing::cofactor(std::size_t limb, std::size_t level) const noexcept {
  u64 product = 1;
  for (std::size_t other = 0; other < level; ++other) {
    if (other != limb) product = mul_mod(product, prime(other), prime(limb));
  }
  return product;
}

}  // namespace bootlace
