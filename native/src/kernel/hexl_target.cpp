// The adapter to Intel HEXL: Boemer et al., "Intel HEXL: accelerating homomorphic encryption with Intel AVX512-IFMA52".
// HEXL has negacyclic transforms for primes. Composite moduli and cyclic transforms stay with our own best kernel.
#include <array>
#include <cstring>
#include <hexl/hexl.hpp>

#include "kernel/scalar_ring.h"
#include "kernel/target.h"

namespace bootlace {
namespace {

namespace hexl = intel::hexl;

/// HEXL's own allocator returns null where it fails, which HEXL never checks. This one throws, and is counted.
struct ThrowingAllocator final : hexl::AllocatorBase {
  void* allocate(std::size_t bytes) override { return ::operator new(bytes); }
  void deallocate(void* memory, std::size_t /*count*/) override { ::operator delete(memory); }
};

/// With our root, its output is in the scalar kernel's order. Transforms only read it, though they are not const.
hexl::NTT new_ntt(const RingTables& tables) {
  return {tables.degree, tables.modulus, tables.root_powers[1],
          std::shared_ptr<hexl::AllocatorBase>(std::make_shared<ThrowingAllocator>())};
}

/// HEXL's fused product takes moduli below 2^61.
bool suits_hexl(const RingTables& tables) {
  return !tables.cyclic && (tables.modulus | tables.partner) >> 61 == 0 && hexl::IsPrime(tables.modulus);
}

/// Multipliers are residues with 1/N folded in, and all other states are centred, as in the scalar kernel.
class HexlRing final : public ScalarRing {
 public:
  explicit HexlRing(const RingTables& tables)
      : ScalarRing(tables), ntt_(new_ntt(tables)), modulus_(tables.modulus), inverse_degree_(tables.inverse_degree()) {}

  void forward(Poly poly, Lookahead& /*ahead*/) const noexcept override {
    u64* x = to_residues(poly);
    ntt_.ComputeForward(x, x, 1, 1);
    centre(x);
  }

  void inverse(Poly poly, Lookahead& /*ahead*/) const noexcept override {
    u64* x = to_residues(poly);
    ntt_.ComputeInverse(x, x, 1, 1);
    hexl::EltwiseFMAMod(x, x, degree_, nullptr, degree_, modulus_, 1);  // HEXL divides by N, and kernels do not.
    centre(x);
  }

  void make_multiplier(Poly poly) const noexcept override {
    u64* x = to_residues(poly);
    hexl::EltwiseFMAMod(x, x, inverse_degree_, nullptr, degree_, modulus_, 1);
  }

  void multiply(ConstPoly spectra, ConstPoly multipliers, std::size_t terms, std::size_t columns,
                Poly products) const noexcept override {
    constexpr std::size_t kRun = 512;
    const std::size_t run = std::min(kRun, degree_);
    alignas(kCacheLine) std::array<u64, kRun> factor;  // NOLINT(*-member-init): written before it is read.
    alignas(kCacheLine) std::array<u64, kRun> term;    // NOLINT(*-member-init)
    const auto residues = [](auto* poly) { return reinterpret_cast<u64*>(const_cast<Poly>(poly)); };
    for (std::size_t first = 0; first < degree_; first += run) {
      for (std::size_t t = 0; t < terms; ++t) {
        const i64* x = words(spectra + t * stride()) + first;
        std::transform(x, x + run, factor.begin(), [q = q_](i64 value) { return to_residue(value, q); });
        for (std::size_t column = 0; column < columns; ++column) {
          u64* sum = residues(products + column * stride()) + first;
          const u64* y = residues(multipliers + (t * columns + column) * stride()) + first;
          hexl::EltwiseMultMod(t == 0 ? sum : term.data(), factor.data(), y, run, modulus_, 1);
          if (t != 0) hexl::EltwiseAddMod(sum, sum, term.data(), run, modulus_);
        }
      }
    }
    for (std::size_t column = 0; column < columns; ++column) centre(residues(products + column * stride()));
  }

 private:
  void centre(u64* residues) const noexcept {
    const i64 q = q_;
    for (u64& x : std::span(residues, degree_)) x -= static_cast<u64>(q & ((q / 2 - static_cast<i64>(x)) >> 63));
  }

  mutable hexl::NTT ntt_;
  u64 modulus_;
  u64 inverse_degree_;
};

/// HEXL's transforms on limbs. Their products stay with our own kernel, which sums many before it reduces.
class HexlLimb final : public LimbKernel {
 public:
  explicit HexlLimb(const RingTables& tables)
      : order_{tables.degree, tables.modulus, {}},
        ntt_(new_ntt(tables)),
        own_(own_targets()[0]->new_limb_kernel(tables)) {}

  [[nodiscard]] std::size_t exponent_at(std::size_t position) const noexcept override {
    return 2 * order_.reversed(position) + 1;
  }

  void forward(double* limb) const noexcept override {
    u64* x = to_integers(limb, 1);
    ntt_.ComputeForward(x, x, 2, 4);
    to_doubles(limb);
  }

  void inverse(double* limb) const noexcept override {
    const auto q = static_cast<i64>(order_.modulus);
    u64* x = to_integers(limb, center(static_cast<i64>(order_.degree), q));  // HEXL divides by N.
    ntt_.ComputeInverse(x, x, 2, 2);
    to_doubles(limb);
  }

  void combine(Inputs in, std::span<const i64> factors, double* out, std::size_t count) const noexcept override {
    own_->combine(in, factors, out, count);
  }

  void dot(Inputs loose, Inputs centred, const double* addend, double* out, std::size_t count) const noexcept override {
    own_->dot(loose, centred, addend, out, count);
  }

  void matrix_product(const double* left, std::size_t rows, std::size_t inner, i64 bound, const double* right,
                      std::size_t width, std::size_t stride, double* out) const noexcept override {
    own_->matrix_product(left, rows, inner, bound, right, width, stride, out);
  }

 private:
  /// An integer below 2^52 is the low bits of the double that is 2^52 more.
  static constexpr double kOffset = 0x1p52;

  /// In place: the limb times a factor, in (0, 2q).
  u64* to_integers(double* limb, i64 factor) const noexcept {
    const double* in = limb;
    own_->combine({&in, 1}, {&factor, 1}, limb, order_.degree);
    const double offset = kOffset + static_cast<double>(order_.modulus);
    for (double& x : std::span(limb, order_.degree)) {
      const u64 word = std::bit_cast<u64>(x + offset) ^ std::bit_cast<u64>(kOffset);
      std::memcpy(&x, &word, sizeof word);
    }
    return reinterpret_cast<u64*>(limb);
  }

  void to_doubles(double* limb) const noexcept {
    for (double& x : std::span(limb, order_.degree)) {
      u64 word = 0;
      std::memcpy(&word, &x, sizeof word);
      x = std::bit_cast<double>(word | std::bit_cast<u64>(kOffset)) - kOffset;
    }
  }

  RingTables order_;  // Without its powers: only for reversing bits.
  mutable hexl::NTT ntt_;
  std::unique_ptr<LimbKernel> own_;
};

// Partners must share their words, so a composite one of a ring in HEXL is scalar.
std::unique_ptr<RingKernel> new_ring_kernel(const RingTables& tables) {
  if (suits_hexl(tables)) return std::make_unique<HexlRing>(tables);
  return (tables.partner == 0 ? *own_targets()[0] : kScalarTarget).new_ring_kernel(tables);
}

std::unique_ptr<LimbKernel> new_limb_kernel(const RingTables& tables) {
  if (suits_hexl(tables)) return std::make_unique<HexlLimb>(tables);
  return own_targets()[0]->new_limb_kernel(tables);
}

/// Our vector kernels end at 2^50. Below that they are the faster, and above it HEXL is.
std::unique_ptr<RingKernel> new_faster_ring_kernel(const RingTables& tables) {
  return (tables.modulus | tables.partner) >> 50 == 0 ? own_targets()[0]->new_ring_kernel(tables)
                                                      : new_ring_kernel(tables);
}

std::unique_ptr<LimbKernel> new_own_limb_kernel(const RingTables& tables) {
  return own_targets()[0]->new_limb_kernel(tables);
}

void add_rows_16(const u16* matrix, std::span<const i32> weights, std::span<u16> sum) noexcept {
  own_targets()[0]->add_rows_16(matrix, weights, sum);
}

void add_rows_32(const u32* matrix, std::span<const i32> weights, std::span<u32> sum) noexcept {
  own_targets()[0]->add_rows_32(matrix, weights, sum);
}

}  // namespace

constinit const Target kHexlTarget{"hexl", new_ring_kernel, add_rows_16, add_rows_32, new_limb_kernel};
constinit const Target kMixedTarget{"avx512+hexl", new_faster_ring_kernel, add_rows_16, add_rows_32,
                                    new_own_limb_kernel};

}  // namespace bootlace
