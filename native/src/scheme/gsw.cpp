#include "scheme/gsw.h"

#include <span>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {
namespace {

struct Operand {
  const RnsPoly* polynomial;
  const CrtRows* rows;
};

/// The sum of each polynomial's digits times its rows, plus `body` unless that is null. The polynomials are first
/// divided by alpha, unless that is empty. Works one prime at a time, so that the digits' spectra stay in cache.
Clwe gadget_product(const CirculantRing& ring, std::initializer_list<Operand> operands, std::span<const u64> alpha,
                    const RnsPoly* body) {
  const std::size_t level = operands.begin()->polynomial->size();
  std::vector<u64> scales(level, 1);
  for (std::size_t digit = 0; digit < level && !alpha.empty(); ++digit) {
    scales[digit] = inverse_mod(alpha[digit], ring.prime(digit));
  }
  Limb work = ring.new_limb();
  RnsPoly digits;
  RnsPoly extended;
  for (const Operand& operand : operands) {
    require(operand.rows->size() >= level, "the key has fewer primes than the ciphertext");
    for (std::size_t digit = 0; digit < level; ++digit) {
      ring.inverse(digit, (*operand.polynomial)[digit].data(), scales[digit],
                   digits.emplace_back(ring.new_limb()).data(), work.data());
      extended.push_back(ring.new_limb());
    }
  }
  Clwe sum;
  std::vector<const double*> spectra(digits.size());
  std::vector<const double*> factors(digits.size());
  for (std::size_t limb = 0; limb < level; ++limb) {
    for (std::size_t i = 0; i < digits.size(); ++i) {
      spectra[i] = extended[i].data();
      const double* own = (*operands.begin()[i / level].polynomial)[limb].data();
      if (i % level != limb) {
        ring.forward(limb, digits[i].data(), extended[i].data(), work.data());
      } else if (scales[limb] != 1) {
        ring.combine(limb, {{own, scales[limb]}}, extended[i].data());
      } else {
        spectra[i] = own;
      }
    }
    for (std::size_t part = 0; part < 2; ++part) {
      for (std::size_t i = 0; i < digits.size(); ++i) {
        factors[i] = (*operands.begin()[i / level].rows)[i % level].parts[part][limb].data();
      }
      ring.kernel(limb).dot(spectra, factors, part == 1 && body != nullptr ? (*body)[limb].data() : nullptr,
                            sum.parts[part].emplace_back(ring.new_limb()).data(), ring.words());
    }
  }
  return sum;
}

template <class Map>
CrtRows map_rows(const CrtRows& rows, Map map) {
  CrtRows mapped;
  for (const Clwe& row : rows) mapped.push_back(map(row));
  return mapped;
}

}  // namespace

Clwe external_product(const CirculantRing& ring, const Clwe& sample, const Gsw& factor) {
  require(factor.level() >= sample.level(), "the GSW ciphertext has fewer primes than the sample");
  return gadget_product(ring, {{sample.parts.data(), &factor.for_mask}, {&sample.parts[1], &factor.for_body}},
                        factor.alpha, nullptr);
}

Gsw gsw_product(const CirculantRing& ring, const Gsw& first, const Gsw& second) {
  const auto multiply = [&](const Clwe& row) { return external_product(ring, row, second); };
  return {map_rows(first.for_mask, multiply), map_rows(first.for_body, multiply), first.alpha};
}

void shrink(const CirculantRing& ring, Gsw& ciphertext) {
  require(ciphertext.alpha.size() >= 2, "a ciphertext's last prime cannot be dropped");
  const std::size_t last = ciphertext.alpha.size() - 1;
  for (CrtRows* rows : {&ciphertext.for_mask, &ciphertext.for_body}) {
    rows->resize(last);
    for (Clwe& row : *rows) drop_prime(ring, row);
  }
  ciphertext.alpha.pop_back();
  for (std::size_t limb = 0; limb < last; ++limb) {
    const u64 q = ring.prime(limb);
    ciphertext.alpha[limb] = mul_mod(ciphertext.alpha[limb], inverse_mod(ring.prime(last), q), q);
  }
}

Clwe switch_key(const CirculantRing& ring, const Clwe& sample, const CrtRows& minus_old) {
  return gadget_product(ring, {{sample.parts.data(), &minus_old}}, {}, &sample.parts[1]);
}

Gsw complete_gsw(const CirculantRing& ring, CrtRows for_body, std::vector<u64> alpha, const Gsw& minus_key) {
  CrtRows for_mask = map_rows(for_body, [&](const Clwe& row) { return external_product(ring, row, minus_key); });
  return {std::move(for_mask), std::move(for_body), std::move(alpha)};
}

Gsw switch_gsw_in_layers(const CirculantRing& ring, const Gsw& ciphertext, const CrtRows& minus_old,
                         const Gsw& minus_new) {
  const auto switched = [&](const Clwe& row) { return switch_key(ring, row, minus_old); };
  return complete_gsw(ring, map_rows(ciphertext.for_body, switched), ciphertext.alpha, minus_new);
}

Gsw switch_gsw_in_parallel(const CirculantRing& ring, const Gsw& ciphertext, const CrtRows& minus_old,
                           const CrtRows& minus_new, const CrtRows& product_of_keys) {
  const auto times_minus_key = [&](const Clwe& row) {
    return gadget_product(ring, {{row.parts.data(), &product_of_keys}, {&row.parts[1], &minus_new}}, {}, nullptr);
  };
  const auto switched = [&](const Clwe& row) { return switch_key(ring, row, minus_old); };
  return {map_rows(ciphertext.for_body, times_minus_key), map_rows(ciphertext.for_body, switched), ciphertext.alpha};
}

}  // namespace bootlace
