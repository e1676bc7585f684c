#include "kernel/target.h"

#include <array>

namespace bootlace {

std::span<const Target* const> own_targets() noexcept {
#if defined(__x86_64__)
  static constexpr std::array kTargets{&kAvx512Target, &kAvx2Target, &kScalarTarget};
  // These builtins also check that the operating system saves the wide registers.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return std::span(kTargets).subspan(avx512 ? 0 : avx2 ? 1 : 2);
#elif defined(__aarch64__)
  static constexpr std::array kTargets{&kNeonTarget, &kScalarTarget};
  return kTargets;
#else
  static constexpr std::array kTargets{&kScalarTarget};
  return kTargets;
#endif
}

std::vector<const Target*> supported_targets() {
  std::vector<const Target*> targets(own_targets().begin(), own_targets().end());
#ifdef BOOTLACE_HAS_HEXL
  if (targets[0] == &kAvx512Target) targets.insert(targets.begin(), &kMixedTarget);
  targets.push_back(&kHexlTarget);
#endif
  return targets;
}

}  // namespace bootlace
