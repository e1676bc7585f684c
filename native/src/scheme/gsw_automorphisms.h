// Automorphisms of circulant ciphertexts, and scalar products in the exponent. Guimaraes, Pereira and van Leeuwen,
// "Amortized bootstrapping revisited", Algorithms 3 and 11, with the decomposed keys of section 5.3.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scheme/gsw_keys.h"

namespace bootlace {

/// Which automorphisms X -> X^(g^t) have keys. t is written with a lowest digit below `cosets` and the rest in base
/// 2^base_bits, and each non-zero digit takes a key switch. So a multiple of `cosets` is cheaper than other powers.
struct AutomorphismShape {
  std::size_t cosets;  ///< Divides p - 1.
  int base_bits;
};

/// One term of a sum in the exponent.
struct ExponentTerm {
  const Gsw* power;  ///< Of X^m.
  u32 scalar;        ///< Modulo p.
};

class Automorphisms {
 public:
  /// The ring must outlive each of these.
  static Automorphisms generate(const ClweKey& key, const AutomorphismShape& shape, Prng& prng, Workers& workers);
  static Automorphisms read(const CirculantRing& ring, const AutomorphismShape& shape, ByteSource& source,
                            Workers& workers);
  void write(ByteSink& sink) const;

  /// m(X) -> m(X^unit), under the same key. Algorithm 3.
  [[nodiscard]] Clwe apply(Clwe sample, u32 unit) const;

  /// The same for a GSW ciphertext. Section 3.6, with Algorithm 9.
  [[nodiscard]] Gsw apply(const Gsw& ciphertext, u32 unit) const;

  /// GSW(X^(sum of scalar * m)) under so many primes, or one fewer if it shrinks. Its alpha is 1. Algorithm 11.
  [[nodiscard]] Gsw scalar_product(std::span<const ExponentTerm> terms, std::size_t level, bool shrinks,
                                   Workers& workers) const;

  /// A sample whose constant coefficient is that of polynomial * X^(sum of scalar * m). Remark 1.
  /// The last automorphism would leave that coefficient alone, and is skipped.
  [[nodiscard]] Clwe rotate(const RnsPoly& polynomial, std::span<const ExponentTerm> terms, Workers& workers) const;

 private:
  Automorphisms(const CirculantRing& ring, const AutomorphismShape& shape, SeededRows switches, SeededGsws minus_key);

  /// The t of each key, in order.
  static std::vector<std::size_t> keyed_powers(const CirculantRing& ring, const AutomorphismShape& shape);

  /// Without those of scalar 0, and with each coset's together.
  [[nodiscard]] std::vector<ExponentTerm> ordered(std::span<const ExponentTerm> terms) const;

  [[nodiscard]] Clwe apply_power(Clwe sample, std::size_t t) const;

  /// Multiplies each sample by each term's power in turn, moving from one scalar's frame to the next between them.
  void chain(std::span<Clwe> samples, std::span<const ExponentTerm> terms, Workers& workers) const;

  const CirculantRing* ring_;
  AutomorphismShape shape_;
  std::vector<std::size_t> powers_;
  SeededRows switches_;
  SeededGsws minus_key_;
};

}  // namespace bootlace
