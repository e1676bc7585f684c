#include "engine/gsw/inverse_ntt.h"

#include <map>
#include <numeric>

namespace bootlace {
namespace {

/// psi^exponent modulo p, where psi = g^((p - 1) / 2N).
u64 psi(const GswContext& context, std::size_t exponent) noexcept {
  return context.ring.power(exponent % (2 * context.terms) * ((context.ring.degree() - 1) / (2 * context.terms)));
}

/// The value at psi^(2i + 1), by the schoolbook: a million steps, beside minutes. Neither branches nor divides.
template <class Values>
u32 evaluate(const GswContext& context, const Values& coefficients, std::size_t i) {
  const auto p = static_cast<i64>(context.ring.degree());
  i64 sum = 0;
  for (std::size_t j = 0; j < context.terms; ++j)
    sum += coefficients[j] * static_cast<i64>(psi(context, (2 * i + 1) * j));
  return static_cast<u32>(to_residue(Reducer(p)(sum), p));
}

/// Layer d holds, for each offset o < m^d and each k < N / m^d, the sum over t of f[o + t * m^d] * w^(-t * k * m^d),
/// where f is the product of the transforms of mask and key, and w = psi^2. The deepest is made from the key, each
/// other from m ciphertexts of the one below, and layer 0, times psi^-k / N, is the result.
class Transform {
 public:
  Transform(const GswContext& context, const SeededGsws& key, const Automorphisms& automorphisms,
            std::span<const u32> mask, std::span<const u32> sample_of, const LastLayer& last, Workers& workers)
      : context_(&context),
        key_(&key),
        automorphisms_(&automorphisms),
        sample_of_(sample_of),
        last_(&last),
        workers_(&workers),
        layers_(context.depth) {
    for (std::size_t i = 0; i < context.terms; ++i) spectrum_.push_back(evaluate(context, mask, i));
  }

  /// The outputs all agree modulo the size of the layer below, which holds its ciphertexts for them.
  void run(std::size_t layer, const std::vector<std::size_t>& outputs) {
    if (layer == 0) {
      return workers_->for_each(outputs.size(), [&](std::size_t i) { (*last_)(outputs[i], top_terms(outputs[i])); });
    }
    std::map<std::size_t, std::vector<std::size_t>> by_k;
    for (const std::size_t output : outputs)
      by_k[sample_of_[output] % (context_->terms / stride(layer))].push_back(output);
    const std::size_t level = context_->ring.levels() - (context_->shrinks ? context_->depth - 1 - layer : 0);
    for (const auto& share : by_k) {
      layers_[layer].clear();
      layers_[layer].resize(stride(layer));
      workers_->for_each(stride(layer), [&](std::size_t offset) {
        layers_[layer][offset] =
            automorphisms_->scalar_product(terms(layer, offset, share.first, 1), level, context_->shrinks, *workers_);
      });
      run(layer - 1, share.second);
    }
  }

 private:
  [[nodiscard]] std::size_t stride(std::size_t layer) const noexcept {
    std::size_t power = 1;
    for (std::size_t i = 0; i < layer; ++i) power *= context_->radix;
    return power;
  }

  [[nodiscard]] std::vector<ExponentTerm> top_terms(std::size_t output) const {
    const u64 p = context_->ring.degree();
    const std::size_t k = sample_of_[output];
    return terms(0, 0, k, psi(*context_, 2 * context_->terms - k) * (p - (p - 1) / context_->terms) % p);
  }

  // The mask's transform is folded into the deepest scalars. Applying it to the key first would cost a prime.
  [[nodiscard]] std::vector<ExponentTerm> terms(std::size_t layer, std::size_t offset, std::size_t k, u64 scale) const {
    const u64 p = context_->ring.degree();
    const std::size_t n = context_->terms;
    const bool deepest = layer + 1 == context_->depth;
    std::vector<ExponentTerm> list;
    for (std::size_t t = 0; t < (deepest ? n / stride(layer) : context_->radix); ++t) {
      const std::size_t index = offset + t * stride(layer);
      const u64 scalar = psi(*context_, 2 * (n - t * k * stride(layer) % n)) * scale * (deepest ? spectrum_[index] : 1);
      list.push_back({deepest ? &(*key_)[index] : &layers_[layer + 1][index], static_cast<u32>(scalar % p)});
    }
    return list;
  }

  const GswContext* context_;
  const SeededGsws* key_;
  const Automorphisms* automorphisms_;
  std::span<const u32> sample_of_;
  const LastLayer* last_;
  Workers* workers_;
  std::vector<u32> spectrum_;
  std::vector<std::vector<Gsw>> layers_;
};

}  // namespace

SecretVector<u32> key_exponents(const GswContext& context, const SecretKey& z) {
  SecretKey minus_z;
  for (const i8 bit : z) minus_z.push_back(static_cast<i8>(-bit));
  SecretVector<u32> exponents;
  for (std::size_t i = 0; i < z.size(); ++i) {
    exponents.push_back(context.amortized()
                            ? evaluate(context, minus_z, i)
                            : static_cast<u32>(to_residue(minus_z[i], static_cast<i64>(context.ring.degree()))));
  }
  return exponents;
}

void decrypt_in_exponent(const GswContext& context, const SeededGsws& key, const Automorphisms& automorphisms,
                         const Exponents& exponents, std::span<const u32> sample_of, const LastLayer& last,
                         Workers& workers) {
  if (context.amortized()) {
    std::vector<std::size_t> outputs(sample_of.size());
    std::iota(outputs.begin(), outputs.end(), 0);
    return Transform(context, key, automorphisms, exponents.masks, sample_of, last, workers)
        .run(context.depth - 1, outputs);
  }
  workers.for_each(sample_of.size(), [&](std::size_t output) {
    std::vector<ExponentTerm> terms;
    for (std::size_t i = 0; i < context.terms; ++i) {
      terms.push_back({&key[i], exponents.masks[sample_of[output] * context.terms + i]});
    }
    last(output, terms);
  });
}

}  // namespace bootlace
