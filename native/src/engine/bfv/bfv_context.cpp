#include "engine/bfv/bfv_context.h"

#include <bit>
#include <utility>

#include "math/require.h"
#include "math/roots.h"

namespace bootlace {

std::shared_ptr<const BgvContext> leveled_context(const Settings& settings, const Target& target) {
  return std::make_shared<const BgvContext>(settings.number<std::size_t>("ring_degree", 2, kMaxDegree),
                                            settings.number<u64>("plaintext_modulus", 3, u64{1} << 20),
                                            settings.list("prime"), target);
}

BfvContext::BfvContext(const Settings& settings, std::shared_ptr<const BgvContext> chain, const Target& target)
    : leveled(std::move(chain)),
      polynomial{settings.number<std::size_t>("baby_bits", 2, 8), settings.number<std::size_t>("giant_bits", 1, 8),
                 settings.number<std::size_t>("leaves", 1, 256)},
      top_level(settings.number<std::size_t>("top_level", polynomial.levels() + 2, leveled->prime_count() - 1)),
      digit_primes(settings.number<std::size_t>("digit_primes", 1, 16)),
      decoding_level(settings.number<std::size_t>("decoding_level", 1, top_level - 1 - polynomial.levels())),
      decoding_stages(settings.number<std::size_t>("decoding_stages", 1, 3)),
      dimension(settings.number<std::size_t>("lwe_dimension", 16, slots() / 2)),
      lwe_key(settings.number("lwe_key_gaussian", 0, 1) == 1 ? KeyDistribution::kGaussian : KeyDistribution::kTernary),
      key_weight(settings.number<std::size_t>("lwe_key_weight", 0, dimension)),
      output_bits(settings.number("output_bits", 8, 32)),
      error_stddev(settings.real("error_stddev")) {
  require(std::has_single_bit(dimension), "the LWE dimension must be a power of two");
  require(polynomial.degree() == plaintext_modulus() - 1,
          "the polynomial's degree must be the plaintext modulus less one");

  const std::vector<u64> degrees = settings.list("switch_degree");
  const std::vector<u64> primes = settings.list("switch_modulus");
  const std::vector<u64> base_bits = settings.list("switch_base_bits");
  require(!degrees.empty() && degrees[0] == slots() && degrees.back() > dimension && primes.size() == degrees.size() &&
              base_bits.size() == degrees.size(),
          "the key switches must lead from the ring degree to the LWE dimension");
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    require((i == 0 || degrees[i] < degrees[i - 1]) && base_bits[i] >= 1 && base_bits[i] <= 16 && primes[i] >> 48 == 0,
            "a key switch is out of range");
    const std::size_t digits = (std::bit_width(primes[i]) + base_bits[i] - 1) / base_bits[i];
    const Gadget gadget{static_cast<i64>(primes[i]), 1, 0, static_cast<int>(base_bits[i]), digits};
    switches.emplace_back(degrees[i], std::span(primes).subspan(i, 1), gadget, target);
  }
}

}  // namespace bootlace
