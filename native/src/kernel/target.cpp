#include "kernel/target.h"

namespace bootlace {

std::vector<const Target*> supported_targets() {
  std::vector<const Target*> targets;
#if defined(__x86_64__)
  // These builtins also check that the operating system saves the wide registers.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (avx512) targets.push_back(&kAvx512Target);
  if (avx2) targets.push_back(&kAvx2Target);
#elif defined(__aarch64__)
  targets.push_back(&kNeonTarget);
#endif
  targets.push_back(&kScalarTarget);
  return targets;
}

}  // namespace bootlace
