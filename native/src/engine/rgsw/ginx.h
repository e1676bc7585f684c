// GINX blind rotation. Li et al., "Faster bootstrapping via modulus raising and composite NTT", Algorithms 1, 3 and 4,
// which differ only in their gadget.
#pragma once

#include <cstddef>
#include <span>

#include "scheme/rgsw.h"
#include "scheme/workers.h"

namespace bootlace {

/// For each coefficient of the LWE key, RGSW([s = 1]), and for a ternary key then RGSW([s = -1]). Equation 4.
class GinxKey {
 public:
  static GinxKey generate(const GadgetRing& context, const SecretKey& lwe_key, KeyDistribution distribution,
                          const SecretKey& ring_key, double error_stddev, Prng& prng, Workers& workers);
  static GinxKey read(const GadgetRing& context, std::size_t dimension, KeyDistribution distribution,
                      ByteSource& source, Workers& workers);

  void write(ByteSink& sink) const { rows_.write(sink); }

  /// Multiplies accumulator k, the polynomials 2k and 2k + 1, by X^<a, s> for the mask a of sample k modulo 2N.
  /// All accumulators go through each key element together, so that it is fetched from memory once.
  void rotate(std::span<const u32> samples, Polys& accumulators, Workers& workers) const;

 private:
  GinxKey(const GadgetRing& context, std::size_t dimension, GadgetRows rows);

  const GadgetRing* context_;
  std::size_t dimension_;
  std::size_t signs_;  // RGSW ciphertexts for each coefficient.
  GadgetRows rows_;
};

}  // namespace bootlace
