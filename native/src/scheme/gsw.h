// Double-CRT GSW over the circulant ring. Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited",
// section 3. Each prime is one digit, as in the paper's own parameters: longer digits would multiply the noise.
// So extending a digit to another prime (Algorithm 16) is exact, and takes one transform.
#pragma once

#include <cstddef>
#include <vector>

#include "scheme/clwe.h"

namespace bootlace {

/// Encryptions of a message at each digit's weight: row i has the message modulo prime i, and 0 modulo the others.
/// Without its last row and prime, it is the same under one prime fewer.
using CrtRows = std::vector<Clwe>;

/// A GSW ciphertext of m, with the gadget scaled by alpha.
struct Gsw {
  CrtRows for_mask;        ///< Of -alpha * m * s.
  CrtRows for_body;        ///< Of alpha * m.
  std::vector<u64> alpha;  ///< Modulo each prime.

  [[nodiscard]] std::size_t level() const noexcept { return for_body.size(); }
};

/// Algorithm 7. The GSW ciphertext may have more primes than the sample.
Clwe external_product(const CirculantRing& ring, const Clwe& sample, const Gsw& factor);

/// Algorithm 8, with the scaling factor of the first.
Gsw gsw_product(const CirculantRing& ring, const Gsw& first, const Gsw& second);

/// Drops the last digit and its prime, and divides the noise by that. Algorithms 5 and 6.
/// The last digit's rows may be absent already.
void shrink(const CirculantRing& ring, Gsw& ciphertext);

/// Algorithm 2, with rows that encrypt minus the old key under the new one.
Clwe switch_key(const CirculantRing& ring, const Clwe& sample, const CrtRows& minus_old);

/// The other half of a GSW ciphertext, from products with GSW(-s). Algorithm 9, line 3, and Algorithm 11, line 9.
Gsw complete_gsw(const CirculantRing& ring, CrtRows for_body, std::vector<u64> alpha, const Gsw& minus_key);

/// Algorithm 9: switches half of the rows, and rebuilds the rest from them.
Gsw switch_gsw_in_layers(const CirculantRing& ring, const Gsw& ciphertext, const CrtRows& minus_old,
                         const Gsw& minus_new);

/// Algorithm 10: builds both halves from the old rows, for less noise. It takes rows of -s, and of s times the old key.
Gsw switch_gsw_in_parallel(const CirculantRing& ring, const Gsw& ciphertext, const CrtRows& minus_old,
                           const CrtRows& minus_new, const CrtRows& product_of_keys);

}  // namespace bootlace
