#include "engine/bfv/phase_key.h"

#include <bit>

#include "scheme/lwe.h"

namespace bootlace {
namespace {

std::size_t giant_count(const BfvContext& context) noexcept {
  return std::size_t{1} << (std::countr_zero(context.dimension) / 2);
}

}  // namespace

PhaseKey PhaseKey::generate(const BfvContext& context, const BgvSecret& secret, const SecretKey& lwe_key, Prng& prng,
                            Workers& workers) {
  const BgvContext& leveled = *context.leveled;
  PhaseKey key(BgvSwitchKey::generate(leveled, secret, leveled.slot_exponent(1), context.phase_keys(), prng, workers));
  SecretVector<i32> slots(context.slots());
  for (std::size_t shift = 0; shift < context.dimension; shift += giant_count(context)) {
    for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[slot] = -lwe_key[(slot + shift) % context.dimension];
    key.rotations_.push_back(SeededBgv::encrypt_slots(leveled, secret, context.top_level, slots, prng, workers));
  }
  return key;
}

PhaseKey PhaseKey::read(const BfvContext& context, ByteSource& source, Workers& workers) {
  const BgvContext& leveled = *context.leveled;
  PhaseKey key(BgvSwitchKey::read(leveled, leveled.slot_exponent(1), context.phase_keys(), source, workers));
  while (key.rotations_.size() < context.dimension / giant_count(context)) {
    key.rotations_.push_back(SeededBgv::read(leveled, context.top_level, source, workers));
  }
  return key;
}

void PhaseKey::write(const BfvContext& context, ByteSink& sink) const {
  step_.write(*context.leveled, sink);
  for (const SeededBgv& rotation : rotations_) rotation.write(*context.leveled, sink);
}

BgvCiphertext PhaseKey::apply(const BfvContext& context, std::span<const u32* const> masks, Workers& workers) const {
  const std::size_t slots = context.slots();
  const std::size_t columns = slots / 2;
  const std::size_t dimension = context.dimension;
  const std::size_t giants = giant_count(context);
  const u32 t = context.plaintext_modulus();

  // Diagonal d has entry (slot + d) mod n of each slot's mask. Sixteen slots at a time fill whole cache lines.
  constexpr std::size_t kRun = kCacheLine / sizeof(i32);
  Buffer buffer(dimension * slots * sizeof(i32));
  auto* diagonals = reinterpret_cast<i32*>(buffer.data());
  const std::size_t tasks = std::max<std::size_t>(1, slots / (16 * kRun));
  workers.for_each(tasks, [&](std::size_t task) {
    for (std::size_t first = task * slots / tasks; first < (task + 1) * slots / tasks; first += kRun) {
      for (std::size_t d = 0; d < dimension; ++d) {
        for (std::size_t slot = first; slot < first + kRun; ++slot) {
          if (masks[slot] == nullptr) continue;
          diagonals[d * slots + slot] = static_cast<i32>(round_to_plain(masks[slot][(slot + d) & (dimension - 1)], t));
        }
      }
    }
  });

  std::vector<const BgvCiphertext*> babies;
  for (const SeededBgv& rotation : rotations_) babies.push_back(&rotation.ciphertext());
  const BgvEvaluator evaluator(*context.leveled, workers);
  return evaluator.drop_prime(evaluator.linear_map(babies, giants, step_, [&](std::size_t k, std::size_t i) {
    // The k giant steps still to come rotate each row on its own, so the diagonal is rotated back within its rows.
    const i32* diagonal = diagonals + (i * giants + k) * slots;
    std::vector<i32> rotated(slots);
    for (const std::size_t row : {std::size_t{0}, columns}) {
      std::rotate_copy(diagonal + row, diagonal + row + columns - k, diagonal + row + columns, &rotated[row]);
    }
    return context.leveled->encode(rotated);
  }));
}

}  // namespace bootlace
