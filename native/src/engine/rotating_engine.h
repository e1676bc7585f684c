// What the engines that take one value at a time share: key switch, modulus switch, and then a blind rotation of their
// own. Ciphertexts rest under the ring key, so sums of them are formed before the key switch adds its noise.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "engine/engine.h"
#include "scheme/lwe_key_switch.h"

namespace bootlace {

/// A table as a blind rotation reads it: X^-p * polynomial has the entry for phase p, less the offset, as its constant.
struct TestPolynomial {
  TestPolynomial(const Table& table, std::size_t degree, i64 q);

  std::vector<i64> coefficients;
  u32 offset = 0;
};

/// A torus word as the nearest centred residue modulo q.
i64 from_torus(u32 word, i64 q) noexcept;

/// One value on its way through a blind rotation.
struct Rotand {
  std::span<const u32> mask;  ///< Under the small key, modulo 2N.
  std::vector<i64> start;     ///< X^-b times the test polynomial, modulo its lane's Q.
  u32 offset;                 ///< Of the test polynomial.
  std::span<u32> out;         ///< For the resulting LWE sample under the ring key.
};

/// A blind-rotation key.
class BlindRotation {
 public:
  virtual ~BlindRotation() = default;

  /// Multiplies each value's polynomial by X^<mask, s>, and extracts the constant. Value k is in lane k mod lanes.
  virtual void rotate(std::span<const Rotand> tile, Workers& workers) const = 0;

  virtual void write(ByteSink& sink) const = 0;
};

/// The parameters of one such engine, with the tables that follow from them.
class RotationScheme {
 public:
  RotationScheme(const Settings& settings, const Target& chosen_target);
  virtual ~RotationScheme() = default;

  [[nodiscard]] std::size_t degree() const noexcept { return key_switch.from_dimension; }
  [[nodiscard]] std::size_t lwe_dimension() const noexcept { return key_switch.to_dimension; }

  /// Its gadgets give the accumulators' lanes and moduli.
  [[nodiscard]] virtual const GadgetRing& accumulator_ring() const noexcept = 0;

  [[nodiscard]] virtual MaskGrid mask_grid() const noexcept { return {}; }
  virtual void check_table(const Table& /*table*/) const {}

  [[nodiscard]] virtual SecretKey draw_ring_key(Prng& prng) const = 0;
  [[nodiscard]] virtual SecretKey read_ring_key(ByteSource& source) const = 0;

  /// The scheme must outlive what these return.
  [[nodiscard]] virtual std::unique_ptr<BlindRotation> generate(const SecretKey& ring_secret,
                                                                const SecretKey& lwe_secret, Prng& prng,
                                                                Workers& workers) const = 0;
  [[nodiscard]] virtual std::unique_ptr<BlindRotation> read(ByteSource& source, Workers& workers) const = 0;

  const Target* target;
  KeyDistribution lwe_key;
  KeySwitchShape key_switch;
  double error_stddev;
};

using SharedScheme = std::shared_ptr<const RotationScheme>;

std::unique_ptr<EngineSecret> generate_rotating_secret(const SharedScheme& scheme, Prng& prng);
std::unique_ptr<EngineSecret> read_rotating_secret(const SharedScheme& scheme, ByteSource& source);
std::unique_ptr<Engine> read_rotating_engine(const SharedScheme& scheme, ByteSource& source, Workers& workers);

template <class Scheme>
constexpr EngineFactory rotating_factory(std::string_view name) {
  return {name,
          [](const Settings& settings, const Target& target, Prng& prng) {
            return generate_rotating_secret(std::make_shared<Scheme>(settings, target), prng);
          },
          [](const Settings& settings, const Target& target, ByteSource& source) {
            return read_rotating_secret(std::make_shared<Scheme>(settings, target), source);
          },
          [](const Settings& settings, const Target& target, ByteSource& source, Workers& workers) {
            return read_rotating_engine(std::make_shared<Scheme>(settings, target), source, workers);
          }};
}

}  // namespace bootlace
