#include "engine/bfv/slots_to_coefficients.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/require.h"

namespace bootlace {
namespace {

enum KeyIndex : std::size_t { kShift, kBabyStep, kGiantStep, kSwap };

/// Each baby is a rotation of the one before, and carries the noise of them all into the products.
constexpr std::size_t kMaxBabies = 16;

std::vector<u32> root_powers(const BgvContext& context, u64 factor) {
  std::vector<u32> powers{static_cast<u32>(factor)};
  while (powers.size() < 2 * context.degree()) {
    powers.push_back(static_cast<u32>(context.plain().times(powers.back(), context.plain().root())));
  }
  return powers;
}

}  // namespace

SlotsToCoefficients::SlotsToCoefficients(const BfvContext& context, const KeySource& key_for, Workers& workers)
    : context_(&context) {
  const std::size_t columns = context.slots() / 2;
  const std::vector<u32> roots = root_powers(*context.leveled, 1);
  while (exponents_.size() < context.slots()) {
    exponents_.push_back(static_cast<u32>(context.leveled->slot_exponent(exponents_.size())));
  }
  for (std::size_t step = 1; stages_.size() < context.decoding_stages; step = stages_.back().block) {
    const auto layers =
        static_cast<std::size_t>(std::countr_zero(columns / step)) / (context.decoding_stages - stages_.size());
    // Offsets run to either side within a block, except in the last stage, where they wrap around the row.
    const std::size_t count = std::min(std::size_t{2} << layers, columns / step);
    Stage stage;
    stage.step = step;
    stage.block = step << layers;
    stage.back = columns - count / 2 * step;
    stage.rows = step == 1 ? 2 : 1;
    stage.babies = std::min(kMaxBabies, std::size_t{1} << (std::bit_width(count) / 2));
    stage.giants = count / stage.babies;
    stage.powers = input_powers(stage);
    for (const std::size_t slot : {stage.back, step, stage.babies * step % columns}) {
      stage.keys.push_back(key_for(exponents_[slot]));
    }
    if (stage.rows == 2) stage.keys.push_back(key_for(exponents_[columns]));

    if (context.decoding_stages > 1) stage.plaintexts.resize(count * stage.rows);
    workers.for_each(stage.plaintexts.size(), [&](std::size_t index) {
      const std::size_t babies = stage.babies * stage.rows;
      stage.plaintexts[index] = diagonal(stage, roots, index / babies, index % babies);
    });
    stages_.push_back(std::move(stage));
  }
}

std::size_t SlotsToCoefficients::slot_for(std::size_t output) const noexcept {
  if (context_->decoding_stages == 1) return output;
  const std::size_t coefficient = context_->coefficient_for(output);
  const RingTables row{context_->slots() / 2, 0, {}};
  return coefficient / row.degree * row.degree + row.reversed(coefficient % row.degree);
}

// One path of butterflies joins an input to an output, and picks up a twiddle wherever it enters through the upper
// half.
std::vector<u32> SlotsToCoefficients::input_powers(const Stage& stage) const {
  const std::size_t degree = context_->slots();
  std::vector<u32> powers;
  for (std::size_t slot = 0; slot < degree; ++slot) {
    std::size_t power = stage.step == 1 && slot >= degree / 2 ? degree / 2 : 0;
    for (std::size_t half = stage.step; half < stage.block; half *= 2) {
      if ((slot & half) != 0) power += degree / (4 * half);
    }
    powers.push_back(static_cast<u32>(context_->decoding_stages == 1 ? context_->coefficient_for(slot) : power));
  }
  return powers;
}

Limb SlotsToCoefficients::diagonal(const Stage& stage, std::span<const u32> roots, std::size_t giant,
                                   std::size_t baby) const {
  const std::size_t columns = context_->slots() / 2;
  const std::size_t giant_shift = giant * stage.babies * stage.step;
  const std::size_t baby_shift = stage.back + baby % stage.babies * stage.step;
  std::vector<i32> slots(2 * columns);
  for (const std::size_t row : {std::size_t{0}, columns}) {
    const std::size_t from_row = baby < stage.babies ? row : columns - row;
    for (std::size_t column = 0; column < columns; ++column) {
      // This slot meets its baby here, and reaches its output only after the giant steps.
      const std::size_t to = (column - giant_shift) & (columns - 1);
      const std::size_t from = (column + baby_shift) & (columns - 1);
      if ((to ^ from) >= stage.block) continue;
      const u32 power = exponents_[row + to] * stage.powers[from_row + from];
      slots[row + column] = static_cast<i32>(roots[power & (roots.size() - 1)]);
    }
  }
  return context_->leveled->encode(slots);
}

BgvCiphertext SlotsToCoefficients::apply(const BgvEvaluator& evaluator, BgvCiphertext ciphertext, u64 factor) const {
  require(factor == 1 || stages_.size() == 1, "only a single decoding stage takes a factor");
  const BgvContext& leveled = evaluator.context();
  const std::vector<u32> roots = root_powers(leveled, factor);
  for (const Stage& stage : stages_) {
    const std::size_t count = stage.babies * stage.rows;
    std::vector<BgvCiphertext> babies(count);
    std::vector<const BgvCiphertext*> pointers;
    for (std::size_t i = 0; i < count; ++i) {
      babies[i] = i == 0             ? evaluator.rotate(ciphertext, stage.keys[kShift])
                  : i < stage.babies ? evaluator.rotate(babies[i - 1], stage.keys[kBabyStep])
                                     : evaluator.rotate(babies[i - stage.babies], stage.keys[kSwap]);
      pointers.push_back(&babies[i]);
    }
    ciphertext =
        evaluator.linear_map(pointers, stage.giants, stage.keys[kGiantStep], [&](std::size_t k, std::size_t i) {
          if (stage.plaintexts.empty()) return diagonal(stage, roots, k, i);
          Limb copy = leveled.new_limb();
          std::copy_n(stage.plaintexts[k * count + i].data(), leveled.degree(), copy.data());
          return copy;
        });
  }
  return ciphertext;
}

void SlotsToCoefficients::write(ByteSink& sink) const {
  for (const Stage& stage : stages_) {
    for (const BgvSwitchKey& key : stage.keys) key.write(*context_->leveled, sink);
  }
}

}  // namespace bootlace
