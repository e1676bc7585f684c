#include "scheme/bgv_polynomial.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/require.h"

namespace bootlace {
namespace {

/// Columns in a tile. The babies, the giants and the inner sums of one leaf then fit the second-level cache together.
constexpr std::size_t kTile = LimbKernel::kLimbGrain;
constexpr std::size_t kTilesInTask = 16;

/// Splits a scalar below 2^19 in size into two digits of at most 2^9.
constexpr i64 kHalfRadix = 1024;

/// With fewer products than this between reductions, whole scalars would be no faster than halves.
constexpr u64 kShortestRun = 4;

}  // namespace

BgvPowers::BgvPowers(const BgvEvaluator& evaluator, const BgvSwitchKey& square_key, BgvCiphertext x,
                     const PolynomialShape& shape)
    : evaluator_(&evaluator),
      square_key_(&square_key),
      shape_(shape),
      leaf_level_(x.level() - shape.baby_bits - shape.giant_bits),
      babies_((std::size_t{1} << shape.baby_bits) + 1),
      giants_((std::size_t{1} << shape.giant_bits) + 1) {
  require(shape.leaves >= 1 && x.level() > shape.levels(), "the ciphertext has too few levels for this polynomial");
  const BgvContext& context = evaluator.context();
  for (std::size_t j = 0; j < leaf_level_; ++j) {
    require(context.plain().value() < kHalfRadix * kHalfRadix && context.prime(j).value() >> 43 == 0,
            "the scalar products would not be exact in doubles");
  }
  babies_[1] = std::move(x);
  fill_powers(babies_, shape.baby_bits, leaf_level_);
  giants_[1] = std::move(babies_.back());
  fill_powers(giants_, shape.giant_bits, leaf_level_);
  for (std::size_t height = 0; height + 1 < shape.tree_height(); ++height) {
    const BgvCiphertext& root = tree_power(height);
    const std::size_t level = leaf_level_ - shape.leaf_primes() - height;
    squares_.push_back(evaluator.relinearize(evaluator.product(root, root, level), square_key, 1));
  }
}

void BgvPowers::fill_powers(std::vector<BgvCiphertext>& powers, std::size_t bits, std::size_t needed) const {
  // A leaf's own primes are too small to take a square's noise back down, so products are formed above them.
  for (std::size_t i = 2; i < powers.size(); ++i) {
    const std::size_t high = std::bit_floor(i - 1);
    const std::size_t level =
        std::has_single_bit(i) ? powers[high].level() : needed + 1 + bits - static_cast<std::size_t>(std::bit_width(i));
    powers[i] = evaluator_->relinearize(evaluator_->product(powers[high], powers[i - high], level), *square_key_, 1);
  }
  for (std::size_t i = 1; i + 1 < powers.size(); ++i) powers[i].keep_primes(needed);
}

BgvCiphertext BgvPowers::evaluate(std::span<const u32> coefficients, u64 scale) const {
  require_size(coefficients.size(), shape_.degree() + 1, "the polynomial");
  std::vector<BgvCiphertext> nodes;
  for (BgvProduct& leaf : leaves(coefficients, leaf_scales(scale))) {
    nodes.push_back(evaluator_->relinearize(std::exchange(leaf, {}), *square_key_, shape_.leaf_primes()));
  }
  for (std::size_t height = 0; height < shape_.tree_height(); ++height) {
    const std::size_t level = leaf_level_ - shape_.leaf_primes() - height;
    std::vector<BgvCiphertext> above;
    for (std::size_t low = 0; low + 1 < nodes.size(); low += 2) {
      const BgvProduct sum = evaluator_->product(nodes[low + 1], tree_power(height), level, &nodes[low]);
      above.push_back(evaluator_->relinearize(sum, *square_key_, 1));
    }
    if (nodes.size() % 2 == 1) above.push_back(evaluator_->drop_prime(std::move(nodes.back())));
    nodes = std::move(above);
  }
  evaluator_->add_slots(nodes[0], std::vector<i32>(evaluator_->context().degree(), static_cast<i32>(coefficients[0])));
  return std::move(nodes[0]);
}

// A node is (low + high * x^k) / q, and its two terms must have one scale.
std::vector<u64> BgvPowers::leaf_scales(u64 root) const {
  const BgvContext& context = evaluator_->context();
  const RnsPrime& plain = context.plain();
  std::vector<u64> scales(
      shape_.leaves,
      plain.times(root, context.plain_product(leaf_level_ - shape_.leaf_primes() - shape_.tree_height(), leaf_level_)));
  for (std::size_t height = 0; height < shape_.tree_height(); ++height) {
    const u64 unscale = plain.inverse_of(tree_power(height).scale);
    for (std::size_t leaf = 0; leaf < scales.size(); ++leaf) {
      if ((leaf >> height & 1) != 0) scales[leaf] = plain.times(scales[leaf], unscale);
    }
  }
  return scales;
}

// The kernel takes rows in pairs, so a lone inner sum goes in halves too.
bool BgvPowers::takes_whole_scalars(std::size_t limb) const noexcept {
  const BgvContext& context = evaluator_->context();
  return shape_.giant_bits > 0 &&
         context.plain().value() * context.prime(limb).value() <= (u64{1} << 55) / kShortestRun;
}

std::vector<BgvProduct> BgvPowers::leaves(std::span<const u32> coefficients, std::span<const u64> scales) const {
  const BgvContext& context = evaluator_->context();
  const RnsPrime& plain = context.plain();
  const std::size_t baby_count = babies_.size() - 1;
  const std::size_t giant_count = giants_.size() - 1;

  // The coefficients take up the scales of the powers that they multiply.
  std::vector<u64> unscale_baby;
  for (std::size_t i = 1; i <= baby_count; ++i) unscale_baby.push_back(plain.inverse_of(baby(i).scale));
  Scalars scalars{std::vector<double>(shape_.degree()), std::vector<double>(2 * shape_.degree())};
  std::vector<BgvProduct> products(scales.size());
  evaluator_->workers().for_each(scales.size(), [&](std::size_t leaf) {
    for (std::size_t j = 0; j < giant_count; ++j) {
      const u64 row_scale = plain.times(scales[leaf], plain.inverse_of(j == 0 ? 1 : giants_[j].scale));
      const std::size_t row = (leaf * giant_count + j) * baby_count;
      for (std::size_t i = 0; i < baby_count; ++i) {
        const i64 entry = plain.centred(coefficients[row + i + 1] * row_scale * unscale_baby[i]);
        const i64 low = ((entry + kHalfRadix / 2) & (kHalfRadix - 1)) - kHalfRadix / 2;
        scalars.whole[row + i] = static_cast<double>(entry);
        scalars.halves[2 * row + i] = static_cast<double>(entry - low) / kHalfRadix;
        scalars.halves[2 * row + baby_count + i] = static_cast<double>(low);
      }
    }
    products[leaf].scale = scales[leaf];
    for (RnsPoly& part : products[leaf].parts) {
      while (part.size() < leaf_level_) part.push_back(context.new_limb());
    }
  });

  const std::size_t columns = std::min(context.degree(), kTile * kTilesInTask);
  const std::size_t tasks = context.degree() / columns;
  evaluator_->workers().for_each(leaf_level_ * tasks, [&](std::size_t task) {
    const std::size_t first = task % tasks * columns;
    leaf_columns(scalars, task / tasks, first, first + columns, products);
  });
  return products;
}

void BgvPowers::leaf_columns(const Scalars& scalars, std::size_t limb, std::size_t first, std::size_t end,
                             std::vector<BgvProduct>& out) const {
  const BgvContext& context = evaluator_->context();
  const RnsPrime& prime = context.prime(limb);
  const LimbKernel& kernel = prime.kernel();
  const std::size_t baby_count = babies_.size() - 1;
  const std::size_t giant_count = giants_.size() - 1;
  const bool whole = takes_whole_scalars(limb);
  const std::size_t split = whole ? 1 : 2;
  const std::size_t rows = split * giant_count;
  const double* matrix = whole ? scalars.whole.data() : scalars.halves.data();
  const i64 bound = whole ? static_cast<i64>(context.plain().value() / 2) : kHalfRadix / 2;
  const std::array<i64, 2> radixes{prime.centred(kHalfRadix), 1};

  // A row holds a tile of each part. Its odd length in cache lines keeps a column of rows out of one cache set.
  constexpr std::size_t kRow = 2 * kTile + kCacheLine / sizeof(double);
  Buffer buffer((baby_count + giant_count + rows) * kRow * sizeof(double));
  auto* babies = reinterpret_cast<double*>(buffer.data());
  double* giants = babies + baby_count * kRow;
  double* sums = giants + giant_count * kRow;
  std::array<std::vector<const double*>, 3> left;
  std::array<std::vector<const double*>, 3> right;
  for (std::size_t j = 1; j < giant_count; ++j) {
    for (std::size_t pair = 0; pair < 4; ++pair) {
      left[pair / 2 + pair % 2].push_back(sums + split * j * kRow + pair / 2 * kTile);
      right[pair / 2 + pair % 2].push_back(giants + j * kRow + pair % 2 * kTile);
    }
  }

  for (std::size_t at = first; at < end; at += kTile) {
    evaluator_->workers().checkpoint();
    const auto gather = [&](const BgvCiphertext& power, double* row) {
      for (std::size_t part = 0; part < 2; ++part)
        std::copy_n(power.parts[part][limb].data() + at, kTile, row + part * kTile);
    };
    for (std::size_t i = 0; i < baby_count; ++i) gather(baby(i + 1), babies + i * kRow);
    for (std::size_t j = 1; j < giant_count; ++j) gather(giants_[j], giants + j * kRow);
    for (std::size_t leaf = 0; leaf < out.size(); ++leaf) {
      kernel.matrix_product(matrix + leaf * rows * baby_count, rows, baby_count, bound, babies, 2 * kTile, kRow, sums);
      for (double* high = sums; !whole && high < sums + rows * kRow; high += 2 * kRow) {
        kernel.combine(std::array<const double*, 2>{high, high + kRow}, radixes, high, 2 * kTile);
      }
      for (std::size_t part = 0; part < 3; ++part) {
        // The first giant is x^0, so its inner sum is added as it is.
        kernel.dot(left[part], right[part], part < 2 ? sums + part * kTile : nullptr,
                   out[leaf].parts[part][limb].data() + at, kTile);
      }
    }
  }
}

}  // namespace bootlace
