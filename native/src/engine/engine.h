// What every bootstrapping engine does: make keys, and map batches of LWE samples through tables.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/settings.h"
#include "kernel/target.h"
#include "math/require.h"
#include "scheme/bytes.h"
#include "scheme/lwe.h"
#include "scheme/workers.h"

namespace bootlace {

/// The output for each of some equal slots around the torus. Slot i is centred on i / count.
using Table = std::vector<u32>;

/// Each output maps one sample through one table. An engine may share work between the outputs of a sample.
struct Batch {
  std::span<const u32> samples;
  std::span<const Table> tables;
  std::span<const u32> sample_of;  ///< For each output, an index into the samples.
  std::span<const u32> table_of;   ///< For each output, an index into the tables.

  [[nodiscard]] std::size_t outputs() const noexcept { return table_of.size(); }

  void check(std::size_t dimension) const {
    require(samples.size() % (dimension + 1) == 0, "the batch is not a whole number of samples");
    require_size(sample_of.size(), outputs(), "the list of samples to map");
    for (const u32 index : sample_of)
      require(index < samples.size() / (dimension + 1), "an output names a missing sample");
    for (const u32 index : table_of) require(index < tables.size(), "an output names a missing table");
  }
};

/// Outputs in order, in ring form. A run is one mask and then up to n bodies. The first has that mask, and each of the
/// rest has the one before times X, modulo X^n + 1. So a run of one is an ordinary sample.
using Runs = std::vector<std::vector<u32>>;

/// A server key. Its methods may run on many threads at once.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Of the samples that it takes and gives.
  [[nodiscard]] virtual std::size_t dimension() const noexcept = 0;

  /// Each output encrypts the table entry of its input's slot. The words never depend on the kernel or the threads.
  [[nodiscard]] virtual Runs bootstrap(const Batch& batch, Workers& workers) const = 0;

  virtual void write(ByteSink& sink) const = 0;
};

/// A client key.
class EngineSecret {
 public:
  virtual ~EngineSecret() = default;

  /// The key under which ciphertexts rest.
  [[nodiscard]] virtual const SecretKey& ciphertext_key() const noexcept = 0;

  [[nodiscard]] virtual std::unique_ptr<Engine> new_engine(Prng& prng, Workers& workers) const = 0;

  /// For each sample, the phase by which a bootstrap with this engine would choose its slot.
  [[nodiscard]] virtual std::vector<u32> decision_phases(const Engine& engine, std::span<const u32> samples) const = 0;

  /// Starts with the ciphertext key, one byte for each coefficient.
  virtual void write(ByteSink& sink) const = 0;
};

struct EngineFactory {
  std::string_view name;
  std::unique_ptr<EngineSecret> (*generate_secret)(const Settings&, const Target&, Prng&);
  std::unique_ptr<EngineSecret> (*read_secret)(const Settings&, const Target&, ByteSource&);
  std::unique_ptr<Engine> (*read_engine)(const Settings&, const Target&, ByteSource&, Workers&);
};

const EngineFactory& find_engine(std::string_view name);

}  // namespace bootlace
