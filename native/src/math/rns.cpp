#include "math/rns.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

RingTables checked_tables(std::size_t degree, u64 prime) {
  require(degree >= 2 * LimbKernel::kLimbGrain && prime >> LimbKernel::kModulusBits == 0,
          "RNS needs a degree of at least 128 and primes below 2^48");
  return ring_tables(degree, {&prime, 1});
}

}  // namespace

std::byte* LimbPool::take() {
  const std::lock_guard lock(mutex_);
  if (spare_.empty()) {
    spare_.reserve(std::bit_ceil(slabs_.size() + 1) * kSlabLimbs);  // So that giving back never allocates.
    Buffer memory(kSlabLimbs * (bytes_ + kPadding));
    std::byte* first = memory.data();
    slabs_.emplace(first, Slab{std::move(memory)});
    for (std::size_t i = kSlabLimbs; i-- > 0;) spare_.push_back(first + i * (bytes_ + kPadding));
  }
  std::byte* limb = spare_.back();
  spare_.pop_back();
  ++slab_of(limb)->second.taken;
  return limb;
}

void LimbPool::give(std::byte* limb, Contents contents) noexcept {
  if (contents == Contents::kSecret) wipe(limb, bytes_);
  const std::lock_guard lock(mutex_);
  spare_.push_back(limb);
  const auto slab = slab_of(limb);
  if (--slab->second.taken == 0 && spare_.size() >= kKeptSpare + kSlabLimbs) {
    std::erase_if(spare_, [&](const std::byte* spare) { return slab_of(spare) == slab; });
    slabs_.erase(slab);
  }
}

Limb& Limb::operator=(Limb&& other) noexcept {
  std::swap(pool_, other.pool_);
  std::swap(contents_, other.contents_);
  std::swap(memory_, other.memory_);
  return *this;
}

Limb::~Limb() {
  if (pool_ != nullptr) pool_->give(memory_, contents_);
}

RnsPrime::RnsPrime(std::size_t degree, u64 prime, const Target& target)
    : RnsPrime(checked_tables(degree, prime), target) {}

RnsPrime::RnsPrime(const RingTables& tables, const Target& target)
    : degree_(tables.degree),
      prime_(tables.modulus),
      root_(tables.root_powers[1]),
      kernel_(target.new_limb_kernel(tables)) {}

void RnsPrime::combine(const std::vector<Term>& terms, double* out) const {
  std::vector<const double*> limbs;
  std::vector<i64> factors;
  for (const Term& term : terms) {
    limbs.push_back(term.limb);
    factors.push_back(centred(term.factor));
  }
  kernel_->combine(limbs, factors, out, degree_);
}

void RnsPrime::to_spectrum(const double* coefficients, double* out) const noexcept {
  if (out != coefficients) std::copy_n(coefficients, degree_, out);
  kernel_->forward(out);
}

void RnsPrime::to_coefficients(const double* spectrum, u64 factor, double* out) const {
  if (out != spectrum) std::copy_n(spectrum, degree_, out);
  kernel_->inverse(out);
  combine({{out, times(factor, inverse_of(degree_))}}, out);
}

}  // namespace bootlace
