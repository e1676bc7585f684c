#include "scheme/rgsw.h"

#include "math/require.h"

namespace bootlace {

GadgetRows::GadgetRows(const GadgetRing& context, std::size_t groups, const Seed& seed)
    : context_(&context), groups_(groups), seed_(seed), rows_(context, 2 * groups * digits()) {}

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
    rows_.store(2 * row, mask);
    rows_.store(2 * row + 1, body);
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

void GadgetRows::encrypt_rgsw(std::size_t index, const RlweKey& key, std::span<const i64> message, Prng& prng) {
  SecretVector<i64> times_key(context_->degree());
  key.multiply(message, times_key);
  for (i64& coefficient : times_key) coefficient = -coefficient;
  encrypt_group(2 * index, key, times_key, prng);
  encrypt_group(2 * index + 1, key, message, prng);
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
  std::vector<i64> body(ring.degree());
  for (std::size_t row = 0; row < groups_ * digits(); ++row) {
    rows_.load(2 * row + 1, body);
    write_residues(sink, body, ring.modulus());
  }
}

SecretVector<i64> secret_monomial(std::size_t degree, i64 factor, i64 exponent) {
  const auto is = [&](std::size_t i) {
    return static_cast<i64>((((static_cast<u64>(exponent) ^ i) & (2 * degree - 1)) - 1) >> 63);
  };
  SecretVector<i64> monomial(degree);
  for (std::size_t i = 0; i < degree; ++i) monomial[i] = factor * (is(i) - is(degree + i));
  return monomial;
}

GadgetRows encrypt_rgsw(const GadgetRing& context, const RlweKey& key, std::span<const i64> message, Prng& prng) {
  GadgetRows rows(context, 2, prng.next_seed());
  rows.encrypt_rgsw(0, key, message, prng);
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
  const std::size_t degree = context.degree();
  require_size(sample.size(), 2 * degree, "the RLWE sample");
  require(rows.groups() <= 2 && context.lanes() == 1, "only one or two groups apply to a sample, in one lane");

  ExternalProduct product(context, 2);
  Polys work(kernel, 2);
  for (std::size_t part = 0; part < 2; ++part) {
    kernel.pack(sample.subspan(part * degree, degree), work[part]);
    if (part < rows.groups()) product.cut(part, work[part]);
  }
  work.clear(0, rows.groups());
  product.multiply(rows.group(0), rows.groups());
  std::vector<i64> result(2 * degree);
  for (std::size_t part = 0; part < 2; ++part) {
    product.add_to(part, work[part]);
    kernel.unpack(work[part], context.gadget().modulus, std::span(result).subspan(part * degree, degree));
  }
  return result;
}

}  // namespace bootlace
