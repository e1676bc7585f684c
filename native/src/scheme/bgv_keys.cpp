#include "scheme/bgv_keys.h"

#include <algorithm>
#include <cmath>

#include "math/require.h"

namespace bootlace {
namespace {

Limb from_stored_order(const BgvContext& context, std::span<const i64> values) {
  Limb limb = context.new_limb();
  for (std::size_t i = 0; i < values.size(); ++i) limb.data()[context.position_of(i)] = static_cast<double>(values[i]);
  return limb;
}

i64 modulus_of(const BgvContext& context, std::size_t prime) { return static_cast<i64>(context.prime(prime).value()); }

}  // namespace

BgvSecret::BgvSecret(const BgvContext& context, const SecretKey& key, double error_stddev) : error_(error_stddev) {
  require_size(key.size(), context.degree(), "the ring key");
  for (std::size_t prime = 0; prime < context.prime_count(); ++prime) {
    double* limb = spectra_.emplace_back(context.new_limb(Contents::kSecret)).data();
    std::copy(key.begin(), key.end(), limb);
    context.prime(prime).to_spectrum(limb, limb);
    context.prime(prime).combine({{limb, 1}}, limb);
  }
}

// Garner's algorithm. Its mixed-radix digits are centred, so they add up to the centred phase.
BgvSecret::Opened BgvSecret::decrypt(const BgvContext& context, const BgvCiphertext& ciphertext) const {
  const RnsPrime& plain = context.plain();
  RnsPoly digits;
  std::vector<RnsPrime::Term> terms;
  SecretVector<long double> phases(context.degree());
  long double radix = 1;
  for (std::size_t j = 0; j < ciphertext.level(); ++j) {
    const RnsPrime& prime = context.prime(j);
    double* digit = digits.emplace_back(context.new_limb(Contents::kSecret)).data();
    prime.dot({ciphertext.parts[1][j].data()}, {spectrum(j)}, ciphertext.parts[0][j].data(), digit);
    prime.to_coefficients(digit, 1, digit);
    for (std::size_t i = 0; i < j; ++i) {
      const u64 inverse = prime.inverse_of(context.prime(i).value());
      prime.combine({{digit, inverse}, {digits[i].data(), prime.negated(inverse)}}, digit);
    }
    terms.push_back({digit, plain.times(context.plain_product(0, j), plain.inverse_of(ciphertext.scale))});
    for (std::size_t i = 0; i < phases.size(); ++i) phases[i] += radix * digit[i];
    radix *= static_cast<long double>(prime.value());
  }
  Limb message = context.new_limb(Contents::kSecret);
  plain.combine(terms, message.data());
  long double largest = 1;
  for (const long double phase : phases) largest = std::max(largest, std::abs(phase));
  return {context.decode(message.data()), static_cast<double>(std::log2(largest))};
}

SeededBgv::SeededBgv(const BgvContext& context, std::size_t level, const Seed& seed) : seed_(seed) {
  require(level >= 1 && level <= context.prime_count(), "a level must lie within the chain");
  for (RnsPoly& part : ciphertext_.parts) part.resize(level);
}

void SeededBgv::expand_mask(const BgvContext& context, std::size_t limb) {
  std::vector<i64> values(context.degree());
  Prng stream(seed_, limb);
  sample_uniform(stream, modulus_of(context, limb), values);
  ciphertext_.parts[1][limb] = from_stored_order(context, values);
}

SeededBgv SeededBgv::encrypt(const BgvContext& context, const BgvSecret& secret, std::size_t level,
                             const Message& message, Prng& prng, Workers& workers) {
  SeededBgv result(context, level, prng.next_seed());
  Limb error = context.new_limb(Contents::kSecret);
  std::generate_n(error.data(), context.degree(), [&] { return static_cast<double>(secret.error()(prng)); });
  workers.for_each(level, [&](std::size_t limb) {
    const RnsPrime& prime = context.prime(limb);
    result.expand_mask(context, limb);
    Limb masked = context.new_limb(Contents::kSecret);
    Limb noise = context.new_limb(Contents::kSecret);
    Limb clear = context.new_limb(Contents::kSecret);
    prime.dot({result.ciphertext_.parts[1][limb].data()}, {secret.spectrum(limb)}, nullptr, masked.data());
    prime.to_spectrum(error.data(), noise.data());
    std::vector<RnsPrime::Term> terms{{masked.data(), prime.negated(1)}, {noise.data(), context.plain().value()}};
    if (message(limb, clear.data())) terms.push_back({clear.data(), 1});
    result.ciphertext_.parts[0][limb] = context.new_limb();
    prime.combine(terms, result.ciphertext_.parts[0][limb].data());
  });
  return result;
}

SeededBgv SeededBgv::encrypt_slots(const BgvContext& context, const BgvSecret& secret, std::size_t level,
                                   std::span<const i32> slots, Prng& prng, Workers& workers) {
  const Limb coefficients = context.encode(slots, Contents::kSecret);
  const auto message = [&](std::size_t prime, double* spectrum) {
    context.prime(prime).to_spectrum(coefficients.data(), spectrum);
    return true;
  };
  return encrypt(context, secret, level, message, prng, workers);
}

SeededBgv SeededBgv::read(const BgvContext& context, std::size_t level, ByteSource& source, Workers& workers) {
  Seed seed;
  source.read(std::as_writable_bytes(std::span(seed)));
  SeededBgv result(context, level, seed);
  std::vector<std::vector<std::byte>> stored;
  for (std::size_t limb = 0; limb < level; ++limb) {
    source.read(stored.emplace_back(context.degree() * residue_bytes(modulus_of(context, limb))));
  }
  workers.for_each(level, [&](std::size_t limb) {
    std::vector<i64> values(context.degree());
    parse_residues(stored[limb], values, modulus_of(context, limb));
    result.ciphertext_.parts[0][limb] = from_stored_order(context, values);
    result.expand_mask(context, limb);
  });
  return result;
}

void SeededBgv::write(const BgvContext& context, ByteSink& sink) const {
  sink.write(std::as_bytes(std::span(seed_)));
  std::vector<i64> values(context.degree());
  for (std::size_t limb = 0; limb < ciphertext_.level(); ++limb) {
    const double* spectrum = ciphertext_.parts[0][limb].data();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<i64>(spectrum[context.position_of(i)]);
    write_residues(sink, values, modulus_of(context, limb));
  }
}

BgvSwitchKey::BgvSwitchKey(const BgvContext& context, std::size_t exponent, const SwitchShape& shape) : shape_(shape) {
  require(shape.level >= 1 && shape.raising >= 1 && shape.digit_primes >= 1 &&
              shape.level + shape.raising <= context.prime_count(),
          "a key's primes must lie within the chain");
  if (exponent != kSquare) automorphism_ = context.automorphism(exponent);
}

BgvSwitchKey BgvSwitchKey::generate(const BgvContext& context, const BgvSecret& secret, std::size_t exponent,
                                    const SwitchShape& shape, Prng& prng, Workers& workers) {
  BgvSwitchKey key(context, exponent, shape);
  for (std::size_t first = 0; first < shape.level; first += shape.digit_primes) {
    const auto message = [&](std::size_t index, double* spectrum) {
      if (index < first || index >= std::min(shape.level, first + shape.digit_primes)) return false;
      const RnsPrime& prime = context.prime(index);
      const double* s = secret.spectrum(index);
      if (exponent == kSquare) {
        prime.dot({s}, {s}, nullptr, spectrum);
      } else {
        for (std::size_t i = 0; i < context.degree(); ++i) spectrum[i] = s[key.automorphism_[i]];
      }
      prime.combine({{spectrum, context.product(key.raising_primes(), prime)}}, spectrum);
      return true;
    };
    key.rows_.push_back(SeededBgv::encrypt(context, secret, shape.level + shape.raising, message, prng, workers));
  }
  return key;
}

BgvSwitchKey BgvSwitchKey::read(const BgvContext& context, std::size_t exponent, const SwitchShape& shape,
                                ByteSource& source, Workers& workers) {
  BgvSwitchKey key(context, exponent, shape);
  for (std::size_t first = 0; first < shape.level; first += shape.digit_primes) {
    key.rows_.push_back(SeededBgv::read(context, shape.level + shape.raising, source, workers));
  }
  return key;
}

void BgvSwitchKey::write(const BgvContext& context, ByteSink& sink) const {
  for (const SeededBgv& row : rows_) row.write(context, sink);
}

}  // namespace bootlace
