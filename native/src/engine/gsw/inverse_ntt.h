// Partial decryption in the exponent. Guimaraes, Pereira and van Leeuwen, "Amortized bootstrapping revisited",
// Algorithms 12 and 13, with the last layer left to the caller, who may run it on a table or on GSW rows.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "engine/gsw/entry.h"

namespace bootlace {

/// The exponents that the bootstrapping key encrypts: minus the NTT of z, or without amortizing minus z itself.
SecretVector<u32> key_exponents(const GswContext& context, const SecretKey& z);

/// Told an output's number, and terms that add up to its sample's phase less its body. Threads call it at once.
using LastLayer = std::function<void(std::size_t output, std::span<const ExponentTerm> terms)>;

/// Runs all layers but the last for the samples that some output names, and calls `last` for each output.
///
/// The transform goes depth first: the outputs whose numbers agree modulo N / m need the same m ciphertexts, and no
/// others. So beside the key it holds only m^(depth - 1) of them, where the paper holds N, and a short batch costs
/// less.
void decrypt_in_exponent(const GswContext& context, const SeededGsws& key, const Automorphisms& automorphisms,
                         const Exponents& exponents, std::span<const u32> sample_of, const LastLayer& last,
                         Workers& workers);

}  // namespace bootlace
