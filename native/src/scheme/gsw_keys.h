// Fresh gadget rows over the circulant ring: making, storing and reading them.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "scheme/bytes.h"
#include "scheme/gsw.h"
#include "scheme/workers.h"

namespace bootlace {

/// X^exponent under all primes, as a secret. Neither branches nor indexes on the exponent, which is below p.
RnsPoly secret_power(const CirculantRing& ring, u32 exponent);

/// Minus a polynomial, as a secret.
RnsPoly negated(const CirculantRing& ring, const RnsPoly& polynomial);

/// Rows of a message whose value at 1 is public. The masks are those of the seed's group of this number.
CrtRows encrypt_rows(const ClweKey& key, const RnsPoly& message, const Seed& masks, u64 group, Prng& prng);

/// A GSW ciphertext with alpha = 1, from groups 2 * index and 2 * index + 1 of the seed.
Gsw encrypt_gsw(const ClweKey& key, const RnsPoly& message, const Seed& masks, u64 index, Prng& prng);

/// Groups of rows whose masks come from one seed, so that only their bodies are stored.
class SeededRows {
 public:
  /// Encrypts `message_of(group)`, which threads may call at once, for each group.
  static SeededRows generate(const ClweKey& key, std::size_t groups,
                             const std::function<RnsPoly(std::size_t)>& message_of, Prng& prng, Workers& workers);
  static SeededRows read(const CirculantRing& ring, std::size_t groups, ByteSource& source, Workers& workers);

  Seed seed;
  std::vector<CrtRows> groups;
};

/// The bodies of a group's rows, as `SeededRows::read` takes them after the seed: for each row and prime, p words.
void write_bodies(const CirculantRing& ring, const CrtRows& rows, ByteSink& sink);

/// GSW ciphertexts whose masks come from one seed.
class SeededGsws {
 public:
  static SeededGsws generate(const ClweKey& key, std::size_t count,
                             const std::function<RnsPoly(std::size_t)>& message_of, Prng& prng, Workers& workers);
  static SeededGsws read(const CirculantRing& ring, std::size_t count, ByteSource& source, Workers& workers);
  void write(const CirculantRing& ring, ByteSink& sink) const;

  [[nodiscard]] const Gsw& operator[](std::size_t index) const noexcept { return ciphertexts_[index]; }

 private:
  explicit SeededGsws(SeededRows rows);

  Seed seed_;
  std::vector<Gsw> ciphertexts_;
};

}  // namespace bootlace
