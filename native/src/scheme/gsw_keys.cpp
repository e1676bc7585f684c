#include "scheme/gsw_keys.h"

#include <algorithm>
#include <utility>

namespace bootlace {

RnsPoly secret_power(const CirculantRing& ring, u32 exponent) {
  SecretVector<i64> monomial(ring.degree());
  for (u64 i = 0; i < monomial.size(); ++i) monomial[i] = static_cast<i64>(((i ^ exponent) - 1) >> 63);
  return ring.from_integers(monomial, ring.levels(), Contents::kSecret);
}

RnsPoly negated(const CirculantRing& ring, const RnsPoly& polynomial) {
  RnsPoly result;
  for (std::size_t limb = 0; limb < polynomial.size(); ++limb) {
    ring.combine(limb, {{polynomial[limb].data(), ring.prime(limb) - 1}},
                 result.emplace_back(ring.new_limb(Contents::kSecret)).data());
  }
  return result;
}

CrtRows encrypt_rows(const ClweKey& key, const RnsPoly& message, const Seed& masks, u64 group, Prng& prng) {
  const CirculantRing& ring = key.ring();
  CrtRows rows;
  for (std::size_t digit = 0; digit < ring.levels(); ++digit) {
    const u64 row = group * ring.levels() + digit;
    rows.push_back(key.encrypt_zero(expand_circulant_mask(ring, masks, row, ring.levels()), prng));
    double* body = rows.back().parts[1][digit].data();
    ring.combine(digit, {{body, 1}, {message[digit].data(), 1}}, body);
  }
  return rows;
}

Gsw encrypt_gsw(const ClweKey& key, const RnsPoly& message, const Seed& masks, u64 index, Prng& prng) {
  return {encrypt_rows(key, negated(key.ring(), key.multiply(message)), masks, 2 * index, prng),
          encrypt_rows(key, message, masks, 2 * index + 1, prng), std::vector<u64>(key.ring().levels(), 1)};
}

SeededRows SeededRows::generate(const ClweKey& key, std::size_t groups,
                                const std::function<RnsPoly(std::size_t)>& message_of, Prng& prng, Workers& workers) {
  SeededRows rows{prng.next_seed(), std::vector<CrtRows>(groups)};
  const SecretStreams streams(prng);
  workers.for_each(groups, [&](std::size_t group) {
    Prng errors = streams.stream(group);
    rows.groups[group] = encrypt_rows(key, message_of(group), rows.seed, group, errors);
  });
  return rows;
}

SeededRows SeededRows::read(const CirculantRing& ring, std::size_t groups, ByteSource& source, Workers& workers) {
  constexpr std::size_t kBlockGroups = 16;
  const std::size_t levels = ring.levels();
  SeededRows rows{{}, std::vector<CrtRows>(groups)};
  source.read(std::as_writable_bytes(std::span(rows.seed)));
  std::vector<std::size_t> starts{0};  // Of each limb in a row.
  for (std::size_t limb = 0; limb < levels; ++limb) {
    starts.push_back(starts.back() + ring.degree() * residue_bytes(static_cast<i64>(ring.prime(limb))));
  }
  std::vector<std::byte> bytes;
  for (std::size_t first = 0; first < groups; first += kBlockGroups) {
    const std::size_t count = std::min(kBlockGroups, groups - first);
    bytes.resize(count * levels * starts.back());
    source.read(bytes);
    workers.for_each(count, [&](std::size_t i) {
      std::vector<i64> values(ring.words());
      for (std::size_t digit = 0; digit < levels; ++digit) {
        Clwe& row = rows.groups[first + i].emplace_back();
        row.parts[0] = expand_circulant_mask(ring, rows.seed, (first + i) * levels + digit, levels);
        const auto stored = std::span(bytes).subspan((i * levels + digit) * starts.back());
        for (std::size_t limb = 0; limb < levels; ++limb) {
          parse_residues(stored.subspan(starts[limb], starts[limb + 1] - starts[limb]),
                         std::span(values).first(ring.degree()), static_cast<i64>(ring.prime(limb)));
          std::copy(values.begin(), values.end(), row.parts[1].emplace_back(ring.new_limb()).data());
        }
      }
    });
  }
  return rows;
}

void write_bodies(const CirculantRing& ring, const CrtRows& rows, ByteSink& sink) {
  std::vector<i64> values(ring.degree());
  for (const Clwe& row : rows) {
    for (std::size_t limb = 0; limb < row.level(); ++limb) {
      const double* words = row.parts[1][limb].data();
      std::transform(words, words + values.size(), values.begin(), [](double word) { return static_cast<i64>(word); });
      write_residues(sink, values, static_cast<i64>(ring.prime(limb)));
    }
  }
}

SeededGsws::SeededGsws(SeededRows rows) : seed_(rows.seed) {
  for (std::size_t group = 0; group < rows.groups.size(); group += 2) {
    std::vector<u64> alpha(rows.groups[group].size(), 1);
    ciphertexts_.push_back({std::move(rows.groups[group]), std::move(rows.groups[group + 1]), std::move(alpha)});
  }
}

SeededGsws SeededGsws::generate(const ClweKey& key, std::size_t count,
                                const std::function<RnsPoly(std::size_t)>& message_of, Prng& prng, Workers& workers) {
  const auto half = [&](std::size_t group) {
    RnsPoly message = message_of(group / 2);
    return group % 2 == 0 ? negated(key.ring(), key.multiply(message)) : std::move(message);
  };
  return SeededGsws(SeededRows::generate(key, 2 * count, half, prng, workers));
}

SeededGsws SeededGsws::read(const CirculantRing& ring, std::size_t count, ByteSource& source, Workers& workers) {
  return SeededGsws(SeededRows::read(ring, 2 * count, source, workers));
}

void SeededGsws::write(const CirculantRing& ring, ByteSink& sink) const {
  sink.write(std::as_bytes(std::span(seed_)));
  for (const Gsw& ciphertext : ciphertexts_) {
    write_bodies(ring, ciphertext.for_mask, sink);
    write_bodies(ring, ciphertext.for_body, sink);
  }
}

}  // namespace bootlace
