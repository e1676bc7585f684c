// Rader's transform on every kernel, against plain arithmetic.
#include "math/circulant.h"

#include "circulant_support.h"

namespace bootlace {
namespace {

class CirculantTest : public testing::TestWithParam<std::size_t> {};

Values coefficients_of(const CirculantRing& ring, const Limb& spectrum) {
  Limb words = ring.new_limb();
  Limb work = ring.new_limb();
  ring.inverse(0, spectrum.data(), 1, words.data(), work.data());
  Values values;
  for (std::size_t i = 0; i < ring.degree(); ++i) values.push_back(static_cast<i64>(words.data()[ring.word_of(i)]));
  return values;
}

TEST_P(CirculantTest, SpectraAreTheSameEverywhereAndMultiplyCyclically) {
  const std::size_t p = GetParam();
  const std::vector<u64> primes = circulant_primes(p, 1);
  const auto q = static_cast<i64>(primes[0]);
  const CirculantRing scalar(p, primes, kScalarTarget);
  Prng prng = test_prng(p);
  for (const Target* target : supported_targets()) {
    const CirculantRing ring(p, primes, *target);
    for (const Values& a : {random_values(prng, q, p), Values(p, q / 2)}) {
      const Values b = random_values(prng, q, p);
      RnsPoly left = ring.from_integers(a, 1, Contents::kPublic);
      const RnsPoly right = ring.from_integers(b, 1, Contents::kPublic);
      ASSERT_TRUE(std::equal(left[0].data(), left[0].data() + ring.words(),
                             scalar.from_integers(a, 1, Contents::kPublic)[0].data()));
      ASSERT_EQ(coefficients_of(ring, left[0]), a);

      const std::size_t t = prng.next() % (p - 1);
      const Values image = coefficients_of(ring, automorphism(ring, right, t, Contents::kPublic)[0]);
      for (std::size_t i = 0; i < p; ++i) ASSERT_EQ(image[i * ring.power(t) % p], b[i]);

      const double* x = left[0].data();
      const double* y = right[0].data();
      ring.kernel(0).dot({&x, 1}, {&y, 1}, nullptr, left[0].data(), ring.words());
      const Values product = coefficients_of(ring, left[0]);
      for (std::size_t k = 0; k < p; k += p / 9) {
        i128 want = 0;
        for (std::size_t i = 0; i < p; ++i) want += i128{a[i]} * b[(k + p - i) % p];
        ASSERT_EQ(product[k], centred_mod(want, q)) << target->name << " " << k;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EveryShape, CirculantTest, testing::Values(257, 641, 769, 7681, 12289, 65537));

}  // namespace
}  // namespace bootlace
