// Chooses the instruction set for this process.
#pragma once

#include <span>
#include <string_view>

#include "kernel/target.h"

namespace bootlace {

/// Runs every loop of a target, on every kind of word, beside the scalar one.
bool agrees_with_scalar(const Target& target);

/// The candidate called `forced`, or with an empty name the first that agrees with the scalar kernel.
/// Throws where the forced one is missing or disagrees.
const Target& choose_target(std::span<const Target* const> candidates, std::string_view forced);

/// The choice among this CPU's targets, made once. The environment variable BOOTLACE_KERNEL forces it.
const Target& active_target();

}  // namespace bootlace
