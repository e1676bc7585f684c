#include "engine/bfv/table_polynomial.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

/// The table on half slots, read from `start` on. Slot i covers the half slots 2i - 1 and 2i.
std::vector<u32> half_slots(const Table& table, std::size_t start) {
  std::vector<u32> halves(2 * table.size());
  for (std::size_t h = 0; h < halves.size(); ++h) halves[h] = table[(start + h + 1) / 2 % table.size()];
  return halves;
}

bool is_symmetric(const Table& table, std::size_t start) {
  const std::size_t count = 2 * table.size();
  for (std::size_t h = 0; h < table.size(); ++h) {
    if (table[(start + h + 1) / 2 % table.size()] != table[(start + count - h) / 2 % table.size()]) return false;
  }
  return true;
}

/// The cyclic transform of a power-of-two length in place, from natural order to bit-reversed.
void cyclic_transform(std::span<u32> x, u64 root, u64 t) {
  const auto subtract = [t](u64 value) { return static_cast<u32>(std::min(value, value - t)); };
  for (std::size_t half = x.size() / 2; half != 0; half /= 2, root = mul_mod(root, root, t)) {
    std::vector<ShoupFactor> twiddles{{1, t}};
    while (twiddles.size() < half) twiddles.emplace_back(mul_mod(twiddles.back().value, root, t), t);
    for (std::size_t block = 0; block < x.size(); block += 2 * half) {
      for (std::size_t i = 0; i < half; ++i) {
        const u64 low = x[block + i];
        const u64 high = x[block + half + i];
        x[block + i] = subtract(low + high);
        x[block + half + i] = subtract(twiddles[i].times_lazy(low + t - high, t));
      }
    }
  }
}

u64 find_generator(u64 t) {
  const auto generates = [t](u64 candidate) {
    for (u64 factor = 2, rest = t - 1; rest > 1; ++factor) {
      if (rest % factor == 0 && pow_mod(candidate, (t - 1) / factor, t) == 1) return false;
      while (rest % factor == 0) rest /= factor;
    }
    return true;
  };
  u64 generator = 2;
  while (!generates(generator)) ++generator;
  return generator;
}

}  // namespace

TablePolynomial::TablePolynomial(const Table& table, u32 t, bool centred) {
  require(table.size() >= 2 && 4 * table.size() <= t,
          "a table must have from 2 slots to a quarter of the plaintext modulus");
  std::vector<u32> halves = half_slots(table, 0);
  for (std::size_t start = 0; start < (centred ? halves.size() : 1); ++start) {
    if (!is_symmetric(table, start)) continue;
    if (std::vector<u32> shifted = half_slots(table, start); !even || shifted < halves) {
      halves = std::move(shifted);
      shift = static_cast<u32>((u64{start} << kTorusBits) / halves.size());
      even = true;
    }
  }
  // The paper floors the phase to a slot, which misreads every negative error. Half slots round it to nearest.
  std::vector<u32> values(t);
  for (u64 x = 0; x < t; ++x) values[x] = round_to_plain(halves[x * halves.size() / t], t);
  coefficients = interpolate(values);
}

// With a generator g, coefficient i is minus the sum over k of f(g^k) * g^(-ik): one transform of length t - 1.
// The k of each class modulo the odd part m make a transform of a power-of-two length, and one radix-m stage joins
// them.
std::vector<u32> interpolate(std::span<const u32> values) {
  const u64 t = values.size();
  require(t >= 5 && is_prime(t), "the plaintext modulus must be a prime of at least 5");
  const RingTables order{std::size_t{1} << std::countr_zero(t - 1), t, {}};
  const std::size_t classes = (t - 1) / order.degree;
  const u64 generator = find_generator(t);
  const u64 root = pow_mod(generator, t - 2, t);
  std::vector<u32> sums(t - 1);
  for (u64 k = 0, x = 1; k < t - 1; ++k, x = x * generator % t)
    sums[k % classes * order.degree + k / classes] = values[x];
  for (std::size_t c = 0; c < classes; ++c) {
    cyclic_transform(std::span(sums).subspan(c * order.degree, order.degree), pow_mod(root, classes, t), t);
  }
  std::vector<u32> coefficients(t);
  for (u64 i = 0, twiddle = 1; i < t - 1; ++i, twiddle = twiddle * root % t) {
    const std::size_t at = order.reversed(i % order.degree);
    u64 sum = 0;
    for (std::size_t c = classes; c-- > 0;) sum = (sum * twiddle + sums[c * order.degree + at]) % t;
    coefficients[i] = static_cast<u32>((t - sum) % t);
  }
  coefficients[t - 1] = static_cast<u32>((coefficients[0] + t - values[0]) % t);
  coefficients[0] = values[0];
  return coefficients;
}

std::shared_ptr<const TablePolynomial> PolynomialCache::get(const Table& table, bool centred) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const auto& entry) { return entry.centred == centred && entry.table == table; });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
  } else {
    entries_.push_front({table, centred, std::make_shared<const TablePolynomial>(table, t_, centred)});
    if (entries_.size() > kCapacity) entries_.pop_back();
  }
  return entries_.front().polynomial;
}

}  // namespace bootlace
