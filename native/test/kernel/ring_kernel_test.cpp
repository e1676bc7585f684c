// Every kernel that this CPU has, against plain arithmetic, at the edges of each word type's range.
#include <bit>
#include <string>

#include "math/ring.h"
#include "math/roots.h"
#include "reference.h"

namespace bootlace {
namespace {

struct Shape {
  const Target* target;
  std::size_t degree;
  int bits;
};

std::vector<Shape> shapes() {
  std::vector<Shape> all;
  for (const Target* target : supported_targets()) {
    for (const std::size_t degree : {2, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 131072}) {
      for (const int bits : {20, 27, 28, 48, 49, 50, 51, 61, 62}) all.push_back({target, degree, bits});
    }
  }
  return all;
}

class RingKernelTest : public testing::TestWithParam<Shape> {
 protected:
  /// Random values, and those that drive unreduced sums furthest: all at one end, or at both.
  std::vector<Values> inputs() {
    Values ends = random_values(prng, q, n);
    for (i64& x : ends) x = x < 0 ? -(q / 2) : q / 2;
    return {random_values(prng, q, n), Values(n, q / 2), Values(n, -(q / 2)), ends};
  }

  /// All positions of a small ring, and a spread of those of a large one.
  [[nodiscard]] std::vector<std::size_t> positions() const {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < n; i += n <= 256 ? 1 : n / 8 + 1) chosen.push_back(i);
    chosen.push_back(n - 1);
    return chosen;
  }

  Values unpacked(ConstPoly poly) const {
    Values values(n);
    kernel.unpack(poly, q, values);
    return values;
  }

  std::size_t n = GetParam().degree;
  std::vector<u64> primes{ntt_prime_below(u64{1} << GetParam().bits, n)};
  Ring ring{n, primes, *GetParam().target};
  Ring scalar{n, primes, kScalarTarget};
  const RingKernel& kernel = ring.kernel();
  i64 q = ring.modulus();
  Prng prng = test_prng(n + GetParam().bits);
  Lookahead nothing;
};

TEST_P(RingKernelTest, UsesTheNarrowestWords) {
  const int bits = GetParam().bits;
  const bool vector =
      GetParam().target != &kScalarTarget && GetParam().target->name != "hexl" && n >= 128 && bits <= 50;
  EXPECT_EQ(kernel.word_type(), !vector ? "int64" : bits <= 27 && n <= 4096 ? "int32" : "double");
}

TEST_P(RingKernelTest, EvaluatesAtOddPowersOfTheRootAndBack) {
  for (const Values& input : inputs()) {
    Values spectrum = input;
    Values twin = input;
    ring.evaluate(spectrum);
    scalar.evaluate(twin);
    ASSERT_EQ(spectrum, twin);
    for (const std::size_t i : positions()) {
      const u64 point = pow_mod(ring.root(), 2 * i + 1, static_cast<u64>(q));
      i64 value = 0;
      for (std::size_t j = n; j-- > 0;) value = centred_mod(i128{value} * point + input[j], q);
      ASSERT_EQ(spectrum[i], value) << i;
    }
    ring.interpolate(spectrum);
    ASSERT_EQ(spectrum, input);

    // The same extremes as a spectrum, where it is the inverse transform that they strain.
    ring.interpolate(spectrum);
    ring.evaluate(spectrum);
    ASSERT_EQ(spectrum, input);
  }
}

TEST_P(RingKernelTest, SumsOfProductsMatchTheSchoolbook) {
  const std::vector<Values> pool = inputs();
  for (const std::size_t terms : {1, 2, 3, 4, 5, 32}) {
    if (n > 4096 && terms > 2) break;
    Polys spectra(kernel, terms);
    Polys multipliers(kernel, 2 * terms);
    Polys products(kernel, 2);
    for (std::size_t t = 0; t < terms; ++t) ring.to_spectrum(pool[t % 4], spectra[t]);
    for (std::size_t t = 0; t < 2 * terms; ++t) ring.to_multiplier(pool[t % 3], multipliers[t]);
    kernel.multiply(spectra[0], multipliers[0], terms, 2, products[0]);
    for (std::size_t column = 0; column < 2; ++column) {
      kernel.inverse(products[column], nothing);
      const Values got = unpacked(products[column]);
      for (const std::size_t k : positions()) {
        i128 want = 0;
        for (std::size_t t = 0; t < terms; ++t)
          want += product_coefficient(pool[t % 4], pool[(2 * t + column) % 3], k, q);
        ASSERT_EQ(got[k], centred_mod(want, q)) << terms << " terms, coefficient " << k;
      }
    }
  }
}

TEST_P(RingKernelTest, SubtractsRotatedProducts) {
  const Values a = random_values(prng, q, n);
  const Values b = random_values(prng, q, n);
  Values one(n);
  one[0] = 1;
  for (const std::size_t exponent : {std::size_t{0}, std::size_t{1}, n, 2 * n - 1, prng.next() % (2 * n)}) {
    Polys work(kernel, 5);
    ring.to_spectrum(one, work[0]);
    ring.to_multiplier(a, work[1]);
    ring.to_multiplier(b, work[2]);
    kernel.multiply(work[0], work[1], 1, 2, work[3]);
    kernel.subtract_rotated(work[4], exponent, work[3]);
    kernel.inverse(work[3], nothing);
    const Values got = unpacked(work[3]);
    for (std::size_t i = 0; i < n; ++i) {
      const std::size_t from = (i + 2 * n - exponent) % (2 * n);
      ASSERT_EQ(got[i], centred_mod(i128{a[i]} - (from < n ? b[from] : -b[from - n]), q)) << exponent;
    }
  }
}

TEST_P(RingKernelTest, DigitsAreSmallAndRecomposeToTheRoundedDifference) {
  const int bits = static_cast<int>(std::bit_width(static_cast<u64>(q)));
  const std::vector<Values> pool = inputs();
  for (const Gadget gadget : {Gadget{q, 1, 0, bits, 1}, Gadget{q, 1, bits / 2, bits - bits / 2, 1},
                              Gadget{q, 1, bits - 10, 5, 2}, Gadget{q, 1, 0, (bits + 3) / 4, 4}}) {
    for (const std::size_t exponent : {std::size_t{1}, n - 1, n, n + 1, 2 * n - 1, prng.next() % (2 * n)}) {
      const Values& input = pool[prng.next() % pool.size()];
      Polys in(kernel, 1);
      Polys digits(kernel, gadget.digits);
      kernel.pack(input, in[0]);
      kernel.decompose_difference(in[0], exponent, gadget, digits[0]);
      Values sum(n);
      i64 largest = 0;
      for (std::size_t j = 0; j < gadget.digits; ++j) {
        const Values digit = unpacked(digits[j]);
        for (std::size_t i = 0; i < n; ++i) {
          sum[i] += digit[i] << (static_cast<int>(j) * gadget.base_bits);
          largest = std::max(largest, std::abs(digit[i]));
        }
      }
      Values want(n);
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t from = (i + 2 * n - exponent) % (2 * n);
        const i64 difference = centred_mod(i128{from < n ? input[from] : -input[from - n]} - input[i], q);
        want[i] = std::llrint(std::ldexp(static_cast<long double>(difference), -gadget.dropped_bits));
      }
      ASSERT_EQ(sum, want) << exponent;
      ASSERT_LE(largest, i64{1} << (gadget.base_bits - 1));
    }
  }
}

TEST_P(RingKernelTest, ResiduesMultiplesAndAutomorphismsMatchPlainArithmetic) {
  const u64 factor = prng.next() % static_cast<u64>(q);
  const std::size_t power = prng.next() % n * 2 + 1;
  for (const Values& input : inputs()) {
    Polys work(kernel, 4);
    kernel.pack(input, work[0]);
    kernel.pack(input, work[2]);
    kernel.residues(work[0], 257, work[1]);
    kernel.add_multiple(work[0], factor, work[2]);
    kernel.gather(work[0], power, work[3]);
    const Values residues = unpacked(work[1]);
    const Values sums = unpacked(work[2]);
    const Values gathered = unpacked(work[3]);
    for (std::size_t i = 0; i < n; ++i) {
      ASSERT_EQ(residues[i], centred_mod(input[i], 257));
      ASSERT_EQ(sums[i], centred_mod(i128{input[i]} * (factor + 1), q));
      ASSERT_EQ(gathered[i], i * power / n % 2 == 0 ? input[i * power % n] : -input[i * power % n]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, RingKernelTest, testing::ValuesIn(shapes()), [](const auto& shape) {
  std::string name(shape.param.target->name);
  std::replace(name.begin(), name.end(), '+', '_');
  return name + "_" + std::to_string(shape.param.degree) + "_" + std::to_string(shape.param.bits);
});

TEST(RingKernel, DivisionByPRoundsToNearestBesideEveryTie) {
  constexpr std::size_t kDegree = 128;
  for (const Target* target : supported_targets()) {
    for (const auto& [p_bits, q_bits] : {std::pair{9, 18}, {18, 9}, {20, 28}, {30, 20}, {31, 31}}) {
      const u64 p = ntt_prime_below(u64{1} << p_bits, kDegree);
      const u64 q = ntt_prime_below((u64{1} << q_bits) - (p_bits == q_bits ? 1 << 20 : 0), kDegree);
      const Ring ring(kDegree, std::vector{p, q}, *target);
      const Gadget gadget{static_cast<i64>(q), static_cast<i64>(p), 0, 1, 1};
      Prng prng = test_prng(p);
      for (int round = 0; round < 50; ++round) {
        const Values quotients = random_values(prng, gadget.modulus, kDegree);
        Values dividends(kDegree);
        for (std::size_t i = 0; i < kDegree; ++i) {
          dividends[i] = quotients[i] * gadget.divisor + (static_cast<i64>(i % 3) - 1) * (gadget.divisor / 2);
        }
        Polys work(ring.kernel(), 2);
        ring.kernel().pack(dividends, work[0]);
        ring.kernel().accumulate(work[0], gadget, work[1]);
        Values got(kDegree);
        ring.kernel().unpack(work[1], gadget.modulus, got);
        ASSERT_EQ(got, quotients) << target->name << " " << p << " " << q;
      }
    }
  }
}

}  // namespace
}  // namespace bootlace
