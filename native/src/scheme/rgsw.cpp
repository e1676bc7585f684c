#include "scheme/rgsw.h"

#include <bit>

#include "math/require.h"

namespace bootlace {

GadgetRing::GadgetRing(std::size_t degree, std::span<const u64> primes, const Gadget& gadget, const Target& target)
    : ring_(degree, primes, target), gadget_(gadget) {
  require(gadget.modulus > 1 && i128{gadget.modulus} * gadget.divisor == ring_.modulus(),
          "the ring's modulus must be P times Q");
  require(gadget.digits >= 1 && gadget.digits <= Gadget::kMaxDigits, "a gadget has from 1 to 16 digits");
  const auto bits = static_cast<i64>(std::bit_width(static_cast<u64>(gadget.modulus)));
  const i64 top_weight = gadget.dropped_bits + static_cast<i64>(gadget.digits - 1) * gadget.base_bits;
  require(gadget.dropped_bits >= 0 && gadget.base_bits >= 1 && gadget.base_bits <= bits && top_weight < bits,
          "every digit must lie within Q");
  for (std::size_t j = 0; j < gadget.digits; ++j) {
    const int shift = gadget.dropped_bits + static_cast<int>(j) * gadget.base_bits;
    weights_.emplace_back(static_cast<u64>(gadget.divisor) << shift, static_cast<u64>(ring_.modulus()));
  }
}

GadgetRows::GadgetRows(const GadgetRing& context, std::size_t groups, const Seed& seed)
    : context_(&context), groups_(groups), seed_(seed), rows_(context.kernel(), 2 * groups * digits()) {}

template <class BodyOf>
void GadgetRows::fill_group(std::size_t group, BodyOf body_of) {
  const Ring& ring = context_->ring();
  std::vector<i64> mask(ring.degree());
  std::vector<i64> body(ring.degree());
  for (std::size_t digit = 0; digit < digits(); ++digit) {
    const std::size_t row = group * digits() + digit;
    Prng masks(seed_, row);
    sample_uniform(masks, ring.modulus(), mask);
    body_of(digit, mask, body);
    ring.to_multiplier(mask, rows_[2 * row]);
    ring.to_multiplier(body, rows_[2 * row + 1]);
  }
}

void GadgetRows::encrypt_group(std::size_t group, const RlweKey& key, std::span<const i64> message, Prng& prng) {
  SecretVector<i64> weighted(message.size());
  fill_group(group, [&](std::size_t digit, std::span<const i64> mask, std::span<i64> body) {
    for (std::size_t i = 0; i < message.size(); ++i) {
      weighted[i] = context_->weight(digit).times(message[i], context_->ring().modulus());
    }
    key.encrypt(mask, weighted, prng, body);
  });
}

GadgetRows GadgetRows::read(const GadgetRing& context, std::size_t groups, ByteSource& source, Workers& workers) {
  constexpr std::size_t kBlockBytes = std::size_t{4} << 20;
  Seed seed;
  source.read(std::as_writable_bytes(std::span(seed)));
  GadgetRows rows(context, groups, seed);
  const i64 q = context.ring().modulus();
  const std::size_t row_bytes = context.degree() * residue_bytes(q);
  const std::size_t block = std::max<std::size_t>(1, kBlockBytes / (row_bytes * rows.digits()));
  std::vector<std::byte> bytes;
  for (std::size_t first = 0; first < groups; first += block) {
    const std::size_t count = std::min(block, groups - first);
    bytes.resize(count * rows.digits() * row_bytes);
    source.read(bytes);
    workers.for_each(count, [&](std::size_t i) {
      rows.fill_group(first + i, [&](std::size_t digit, std::span<const i64> /*mask*/, std::span<i64> body) {
        parse_residues(std::span(bytes).subspan((i * rows.digits() + digit) * row_bytes, row_bytes), body, q);
      });
    });
  }
  return rows;
}

void GadgetRows::write(ByteSink& sink) const {
  const Ring& ring = context_->ring();
  sink.write(std::as_bytes(std::span(seed_)));
  std::vector<i64> one(ring.degree());
  one[0] = 1;
  std::vector<i64> body(ring.degree());
  for (std::size_t row = 0; row < groups_ * digits(); ++row) {
    ring.multiply(one, rows_[2 * row + 1], body);
    write_residues(sink, body, ring.modulus());
  }
}

GadgetRows encrypt_rgsw(const GadgetRing& context, const RlweKey& key, std::span<const i64> message, Prng& prng) {
  GadgetRows rows(context, 2, prng.next_seed());
  SecretVector<i64> times_key(context.degree());
  key.multiply(message, times_key);
  for (i64& coefficient : times_key) coefficient = -coefficient;
  rows.encrypt_group(0, key, times_key, prng);
  rows.encrypt_group(1, key, message, prng);
  return rows;
}

GadgetRows rlwe_key_switch_key(const GadgetRing& context, const SecretKey& from, const RlweKey& to, Prng& prng) {
  GadgetRows rows(context, 1, prng.next_seed());
  SecretVector<i64> negated(from.begin(), from.end());
  for (i64& coefficient : negated) coefficient = -coefficient;
  rows.encrypt_group(0, to, negated, prng);
  return rows;
}

std::vector<i64> apply_rows(const GadgetRing& context, const GadgetRows& rows, std::span<const i64> sample) {
  const RingKernel& kernel = context.kernel();
  const Gadget& gadget = context.gadget();
  const std::size_t degree = context.degree();
  require_size(sample.size(), 2 * degree, "the RLWE sample");
  require(rows.groups() <= 2, "only one or two groups apply to a sample");

  Polys input(kernel, 1);
  Polys sum(kernel, 2);
  Polys digits(kernel, 2 * gadget.digits);
  Polys products(kernel, 2);
  Lookahead nothing;
  for (std::size_t part = 0; part < rows.groups(); ++part) {
    kernel.pack(sample.subspan(part * degree, degree), input[0]);
    kernel.decompose(input[0], gadget, digits[part * gadget.digits]);
  }
  if (rows.groups() == 1) kernel.pack(sample.subspan(degree), sum[1]);
  const std::size_t terms = rows.groups() * gadget.digits;
  for (std::size_t term = 0; term < terms; ++term) kernel.forward(digits[term], nothing);
  kernel.multiply(digits[0], rows.group(0), terms, 2, products[0]);

  std::vector<i64> result(2 * degree);
  for (std::size_t part = 0; part < 2; ++part) {
    kernel.inverse(products[part], nothing);
    kernel.accumulate(products[part], gadget, sum[part]);
    kernel.unpack(sum[part], gadget.modulus, std::span(result).subspan(part * degree, degree));
  }
  return result;
}

}  // namespace bootlace
