#include "scheme/bgv_evaluator.h"

#include <algorithm>
#include <utility>

#include "math/require.h"

namespace bootlace {
namespace {

/// The product of some primes without the one at `skipped`, modulo another: a weight of the Chinese remainder theorem.
u64 cofactor(const BgvContext& context, std::span<const std::size_t> primes, std::size_t skipped,
             const RnsPrime& modulo) {
  return modulo.times(context.product(primes.first(skipped), modulo),
                      context.product(primes.subspan(skipped + 1), modulo));
}

/// The nearest integer, for |x| < 2^51. Unlike std::nearbyint it vectorises on the baseline instruction set.
double nearest(double x) noexcept { return (x + 0x1.8p52) - 0x1.8p52; }

/// out = the sum of limbs[i] / primes[i]. No kernel takes part, so every CPU rounds alike.
void sum_fractions(const BgvContext& context, std::span<const Limb> limbs, std::span<const std::size_t> primes,
                   double* out) {
  const std::size_t degree = context.degree();
  std::fill_n(out, degree, 0.0);
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    const double reciprocal = 1 / static_cast<double>(context.prime(primes[i]).value());
    const double* limb = limbs[i].data();
    for (std::size_t c = 0; c < degree; ++c) out[c] += limb[c] * reciprocal;
  }
}

/// Coefficients y with spectrum / t = the sum of y[i] * cofactor(i), modulo the product of the primes.
void to_weights(const BgvContext& context, std::span<const std::size_t> primes, std::size_t i, const double* spectrum,
                double* out) {
  const RnsPrime& prime = context.prime(primes[i]);
  prime.to_coefficients(
      spectrum, prime.inverse_of(prime.times(context.plain().value(), cofactor(context, primes, i, prime))), out);
}

/// Limb j of `out` = the sum of plaintexts[i] * ciphertexts[i], for plaintexts in coefficients.
void sum_products(const BgvContext& context, std::span<const Limb> plaintexts,
                  std::span<const BgvCiphertext* const> ciphertexts, std::size_t j, BgvCiphertext& out) {
  constexpr std::size_t kTogether = 4;  // Spectra that stay in cache for both parts.
  const RnsPrime& prime = context.prime(j);
  for (RnsPoly& part : out.parts) part[j] = context.new_limb();
  for (std::size_t first = 0; first < plaintexts.size(); first += kTogether) {
    RnsPoly spectra;
    std::vector<const double*> factors;
    std::array<std::vector<const double*>, 2> limbs;
    for (std::size_t i = first; i < std::min(first + kTogether, plaintexts.size()); ++i) {
      prime.to_spectrum(plaintexts[i].data(), spectra.emplace_back(context.new_limb()).data());
      factors.push_back(spectra.back().data());
      for (std::size_t part = 0; part < 2; ++part) limbs[part].push_back(ciphertexts[i]->parts[part][j].data());
    }
    for (std::size_t part = 0; part < 2; ++part) {
      double* sum = out.parts[part][j].data();
      prime.dot(factors, limbs[part], first == 0 ? nullptr : sum, sum);
    }
  }
}

}  // namespace

BgvProduct BgvEvaluator::product(const BgvCiphertext& a, const BgvCiphertext& b, std::size_t level,
                                 const BgvCiphertext* addend) const {
  BgvProduct result{{RnsPoly(level), RnsPoly(level), RnsPoly(level)}, context_->plain().times(a.scale, b.scale)};
  require(level <= std::min(a.level(), b.level()), "a factor is below the level of its product");
  require(addend == nullptr || (addend->level() >= level && addend->scale == result.scale),
          "an addend must have the level and scale of its product");
  workers_->for_each(level, [&](std::size_t j) {
    const auto of = [j](const BgvCiphertext* c, std::size_t part) {
      return c == nullptr ? nullptr : c->parts[part][j].data();
    };
    for (RnsPoly& part : result.parts) part[j] = context_->new_limb();
    const RnsPrime& prime = context_->prime(j);
    prime.dot({of(&a, 0)}, {of(&b, 0)}, of(addend, 0), result.parts[0][j].data());
    prime.dot({of(&a, 0), of(&a, 1)}, {of(&b, 1), of(&b, 0)}, of(addend, 1), result.parts[1][j].data());
    prime.dot({of(&a, 1)}, {of(&b, 1)}, nullptr, result.parts[2][j].data());
  });
  return result;
}

BgvCiphertext BgvEvaluator::relinearize(const BgvProduct& product, const BgvSwitchKey& key, std::size_t drop) const {
  require(key.automorphism().empty(), "relinearisation needs the key for s^2");
  BgvCiphertext result = switch_key({&product.parts[0], &product.parts[1]}, product.parts[2], key, drop);
  result.scale = context_->plain().times(result.scale, product.scale);
  return result;
}

BgvCiphertext BgvEvaluator::rotate(const BgvCiphertext& ciphertext, const BgvSwitchKey& key) const {
  const std::vector<u32>& sources = key.automorphism();
  require(!sources.empty(), "a rotation needs the key of an automorphism");
  std::array<RnsPoly, 2> moved{RnsPoly(ciphertext.level()), RnsPoly(ciphertext.level())};
  workers_->for_each(2 * ciphertext.level(), [&](std::size_t task) {
    const double* from = ciphertext.parts[task % 2][task / 2].data();
    Limb& to = moved[task % 2][task / 2] = context_->new_limb();
    std::transform(sources.begin(), sources.end(), to.data(), [from](u32 source) { return from[source]; });
  });
  BgvCiphertext result = switch_key({&moved[0], nullptr}, moved[1], key, 0);
  result.scale = ciphertext.scale;
  return result;
}

BgvCiphertext BgvEvaluator::drop_prime(BgvCiphertext ciphertext) const {
  const std::size_t level = ciphertext.level();
  require(level >= 2, "the last prime cannot be dropped");
  divide(ciphertext.parts, BgvContext::basis(0, level), level - 1);
  const RnsPrime& plain = context_->plain();
  ciphertext.scale = plain.times(ciphertext.scale, plain.inverse_of(context_->plain_product(level - 1, level)));
  return ciphertext;
}

BgvCiphertext BgvEvaluator::combine(const std::vector<Multiple>& terms, std::size_t level) const {
  for (const Multiple& term : terms) require(level <= term.ciphertext->level(), "a term is below the level of its sum");
  BgvCiphertext sum{{RnsPoly(level), RnsPoly(level)}, terms[0].ciphertext->scale};
  workers_->for_each(2 * level, [&](std::size_t task) {
    const RnsPrime& prime = context_->prime(task / 2);
    const auto q = static_cast<i64>(prime.value());
    std::vector<RnsPrime::Term> limbs;
    limbs.reserve(terms.size());
    for (const Multiple& term : terms) {
      limbs.push_back({term.ciphertext->parts[task % 2][task / 2].data(), to_residue(term.factor % q, q)});
    }
    prime.combine(limbs, (sum.parts[task % 2][task / 2] = context_->new_limb()).data());
  });
  return sum;
}

BgvCiphertext BgvEvaluator::multiply_slots(const BgvCiphertext& ciphertext, std::span<const i32> slots,
                                           u64 scale) const {
  const RnsPrime& plain = context_->plain();
  Limb coefficients = context_->encode(slots);
  plain.combine({{coefficients.data(), plain.times(scale, plain.inverse_of(ciphertext.scale))}}, coefficients.data());
  BgvCiphertext result{{RnsPoly(ciphertext.level()), RnsPoly(ciphertext.level())}, scale};
  workers_->for_each(ciphertext.level(), [&](std::size_t j) {
    Limb spectrum = context_->new_limb();
    context_->prime(j).to_spectrum(coefficients.data(), spectrum.data());
    for (std::size_t part = 0; part < 2; ++part) {
      double* out = (result.parts[part][j] = context_->new_limb()).data();
      context_->prime(j).dot({spectrum.data()}, {ciphertext.parts[part][j].data()}, nullptr, out);
    }
  });
  return result;
}

void BgvEvaluator::add_slots(BgvCiphertext& ciphertext, std::span<const i32> slots) const {
  Limb coefficients = context_->encode(slots);
  context_->plain().combine({{coefficients.data(), ciphertext.scale}}, coefficients.data());
  workers_->for_each(ciphertext.level(), [&](std::size_t j) {
    Limb spectrum = context_->new_limb();
    double* body = ciphertext.parts[0][j].data();
    context_->prime(j).to_spectrum(coefficients.data(), spectrum.data());
    context_->prime(j).combine({{body, 1}, {spectrum.data(), 1}}, body);
  });
}

// Several giant steps go through one prime's limbs of the babies in turn, which then come from cache, not from memory.
BgvCiphertext BgvEvaluator::linear_map(std::span<const BgvCiphertext* const> babies, std::size_t giants,
                                       const BgvSwitchKey& giant_step, const Diagonals& diagonal) const {
  constexpr std::size_t kGiantsTogether = 4;
  const std::size_t level = babies[0]->level();
  BgvCiphertext sum;
  for (std::size_t done = 0; done < giants; done += kGiantsTogether) {
    const std::size_t count = std::min(kGiantsTogether, giants - done);
    RnsPoly plaintexts(count * babies.size());
    workers_->for_each(plaintexts.size(), [&](std::size_t i) {
      plaintexts[i] = diagonal(giants - 1 - done - i / babies.size(), i % babies.size());
    });
    std::vector<BgvCiphertext> inner;
    while (inner.size() < count) inner.push_back({{RnsPoly(level), RnsPoly(level)}, babies[0]->scale});
    workers_->for_each(level * count, [&](std::size_t task) {
      const auto own = std::span(plaintexts).subspan(task % count * babies.size(), babies.size());
      sum_products(*context_, own, babies, task / count, inner[task % count]);
    });
    for (BgvCiphertext& term : inner) {
      if (sum.level() == 0) {
        sum = std::move(term);
      } else {
        const BgvCiphertext rotated = rotate(sum, giant_step);
        sum = combine({{&rotated, 1}, {&term, 1}}, level);
      }
    }
  }
  return sum;
}

std::vector<double> BgvEvaluator::to_fractions(const RnsPoly& part) const {
  const std::vector<std::size_t> primes = BgvContext::basis(0, part.size());
  RnsPoly weights;
  for (const std::size_t i : primes) {
    to_weights(*context_, primes, i, part[i].data(), weights.emplace_back(context_->new_limb()).data());
  }
  std::vector<double> fractions(context_->degree());
  sum_fractions(*context_, weights, primes, fractions.data());
  for (double& fraction : fractions) fraction -= nearest(fraction);
  return fractions;
}

// A phase v divided by t modulo Q is (v + kQ) / t, for the k = -v / Q modulo t that makes it whole.
u64 BgvEvaluator::high_bits_scale(std::size_t level) const noexcept {
  return context_->plain().negated(context_->plain_product(0, level));
}

BgvCiphertext BgvEvaluator::switch_key(std::array<const RnsPoly*, 2> parts, const RnsPoly& switched,
                                       const BgvSwitchKey& key, std::size_t drop) const {
  const std::size_t level = switched.size();
  require(level <= key.shape().level && drop < level, "the ciphertext's level does not suit this key switch");
  const std::size_t width = key.shape().digit_primes;
  std::vector<std::size_t> basis = key.raising_primes();
  const std::vector<std::size_t> own = BgvContext::basis(0, level);
  basis.insert(basis.begin(), own.begin(), own.end());
  const auto digit_at = [&](std::size_t first) {
    return std::span(basis).subspan(first, std::min(width, level - first));
  };

  RnsPoly weights(level);
  workers_->for_each(level, [&](std::size_t j) {
    const RnsPrime& prime = context_->prime(j);
    weights[j] = context_->new_limb();
    const u64 weight = cofactor(*context_, digit_at(j - j % width), j % width, prime);
    prime.to_coefficients(switched[j].data(), prime.inverse_of(weight), weights[j].data());
  });

  // A digit is lifted only up to a multiple of its own modulus, which its row of the key turns into zero.
  BgvCiphertext result{{RnsPoly(basis.size()), RnsPoly(basis.size())}};
  workers_->for_each(basis.size(), [&](std::size_t task) {
    const std::size_t j = basis.size() - 1 - task;  // The raising primes take longest, so they go first.
    const RnsPrime& prime = context_->prime(basis[j]);
    RnsPoly lifted;
    std::vector<const double*> digits;
    for (std::size_t first = 0; first < level; first += width) {
      const auto digit = digit_at(first);
      if (j >= first && j < first + digit.size()) {
        digits.push_back(switched[j].data());
        continue;
      }
      std::vector<RnsPrime::Term> terms;
      for (std::size_t i = 0; i < digit.size(); ++i) {
        terms.push_back({weights[first + i].data(), cofactor(*context_, digit, i, prime)});
      }
      double* limb = lifted.emplace_back(context_->new_limb()).data();
      prime.combine(terms, limb);
      prime.to_spectrum(limb, limb);
      digits.push_back(limb);
    }
    for (std::size_t part = 0; part < 2; ++part) {
      double* out = (result.parts[part][j] = context_->new_limb()).data();
      const bool adding = j < level && parts[part] != nullptr;
      if (adding)
        prime.combine({{(*parts[part])[j].data(), context_->product(std::span(basis).subspan(level), prime)}}, out);
      std::vector<const double*> rows;
      for (std::size_t digit = 0; digit < digits.size(); ++digit) rows.push_back(key.limb(digit, part, basis[j]));
      prime.dot(digits, rows, adding ? out : nullptr, out);
    }
  });
  divide(result.parts, basis, level - drop);
  result.scale = context_->plain().inverse_of(context_->plain_product(level - drop, level));
  return result;
}

// Subtracts t * [x / t mod D] and divides by D. The lift is made exact by rounding its sum of fractions, since any
// multiple of D left in it would add to the noise floor, which every later level squares.
void BgvEvaluator::divide(std::array<RnsPoly, 2>& parts, std::span<const std::size_t> basis, std::size_t kept) const {
  const auto dropped = basis.subspan(kept);
  workers_->for_each(2 * dropped.size(), [&](std::size_t task) {
    double* limb = parts[task % 2][kept + task / 2].data();
    to_weights(*context_, dropped, task / 2, limb, limb);
  });
  std::array<Limb, 2> overflows{context_->new_limb(), context_->new_limb()};
  workers_->for_each(2, [&](std::size_t part) {
    double* overflow = overflows[part].data();
    sum_fractions(*context_, std::span(parts[part]).subspan(kept), dropped, overflow);
    std::transform(overflow, overflow + context_->degree(), overflow, nearest);
  });
  workers_->for_each(2 * kept, [&](std::size_t task) {
    RnsPoly& part = parts[task % 2];
    const RnsPrime& prime = context_->prime(basis[task / 2]);
    const u64 divisor = context_->product(dropped, prime);
    std::vector<RnsPrime::Term> terms{{overflows[task % 2].data(), prime.negated(divisor)}};
    for (std::size_t i = 0; i < dropped.size(); ++i)
      terms.push_back({part[kept + i].data(), cofactor(*context_, dropped, i, prime)});
    Limb lift = context_->new_limb();
    prime.combine(terms, lift.data());
    prime.to_spectrum(lift.data(), lift.data());
    const u64 inverse = prime.inverse_of(divisor);
    double* limb = part[task / 2].data();
    prime.combine({{limb, inverse}, {lift.data(), prime.negated(prime.times(inverse, context_->plain().value()))}},
                  limb);
  });
  for (RnsPoly& part : parts) part.resize(kept);
}

}  // namespace bootlace
