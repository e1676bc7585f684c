#include "engine/bfv/table_polynomial.h"

#include "reference.h"

namespace bootlace {
namespace {

constexpr u32 kQuarter = u32{1} << 30;
constexpr u32 kThird = 0x55550000;

u32 value_at(std::span<const u32> coefficients, u64 x) {
  u64 sum = 0;
  for (std::size_t i = coefficients.size(); i-- > 0;) sum = (sum * x + coefficients[i]) % coefficients.size();
  return static_cast<u32>(sum);
}

TEST(TablePolynomial, InterpolationAgreesWithHornerWhateverTheOddPart) {
  Prng prng = test_prng(23);
  for (const i64 t : {257, 769, 7681, 65537, 786433}) {
    std::vector<u32> values;
    for (const i64 value : random_values(prng, t, t)) values.push_back(static_cast<u32>(to_residue(value, t)));
    const std::vector<u32> coefficients = interpolate(values);
    for (i64 x = 0; x < t; x += t < 1000 ? 1 : t / 16) ASSERT_EQ(value_at(coefficients, x), values[x]) << t << " " << x;
  }
}

TEST(TablePolynomial, ErrorsOfEitherSignStayInTheirSlot) {
  const Table table{0, 5U << 29, 1U << 29, 7U << 29, 2U << 29, 2U << 29, 3U << 29, 4U << 29};
  const TablePolynomial polynomial(table, 257, true);
  for (u32 slot = 0; slot < 8; ++slot) {
    for (int error = -15; error <= 15; ++error) {
      EXPECT_EQ(value_at(polynomial.coefficients, (round_to_plain(slot << 29, 257) + 257 + error) % 257),
                round_to_plain(table[slot], 257));
    }
  }
}

TEST(TablePolynomial, AllGatesShareOneEvenPolynomial) {
  for (const std::vector<Table>& gates :
       {std::vector<Table>{{0, 0, kQuarter, kQuarter}, {0, kQuarter}, {0, kQuarter, kQuarter, 0}},
        {{kThird, kThird, 0}, {kThird, 0, kThird}, {0, kThird, kThird}}}) {
    const TablePolynomial first(gates[0], 65537, true);
    EXPECT_TRUE(first.even);
    for (std::size_t i = 1; i < first.coefficients.size(); i += 2) ASSERT_EQ(first.coefficients[i], 0);
    for (const Table& gate : gates) EXPECT_TRUE(TablePolynomial(gate, 65537, true).coefficients == first.coefficients);
  }
}

TEST(PolynomialCache, KeepsTheTablesThatWereUsedLast) {
  PolynomialCache cache(257);
  const auto kept = cache.get({0, 1}, true);
  const auto evicted = cache.get({0, 1}, false);
  for (u32 entry = 2; entry <= PolynomialCache::kCapacity; ++entry) {
    EXPECT_EQ(cache.get({0, 1}, true), kept);
    cache.get({0, entry}, true);
  }
  EXPECT_EQ(cache.get({0, 1}, true), kept);
  EXPECT_NE(cache.get({0, 1}, false), evicted);
}

}  // namespace
}  // namespace bootlace
