#include "kernel/target.h"

#include <array>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace bootlace {

#if defined(__x86_64__)
namespace {

bool has_all(unsigned word, unsigned bits) noexcept { return (word & bits) == bits; }

/// 0 with AVX-512, 1 with AVX2 alone, and 2 with neither. The release's runtime has no __builtin_cpu_supports.
std::size_t missing_instruction_sets() noexcept {
  constexpr unsigned kAvxState = 0x06;  // The registers that the operating system must save, in XCR0.
  constexpr unsigned kAvx512State = 0xe6;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA)) return 2;
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (!has_all(saved, kAvxState) || __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0 ||
      !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2)) {
    return 2;
  }
  return has_all(saved, kAvx512State) && has_all(ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW) ? 0 : 1;
}

}  // namespace
#endif

std::span<const Target* const> own_targets() noexcept {
#if defined(__x86_64__)
  static constexpr std::array kTargets{&kAvx512Target, &kAvx2Target, &kScalarTarget};
  static const std::size_t missing = missing_instruction_sets();
  return std::span(kTargets).subspan(missing);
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
