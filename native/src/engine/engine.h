// What every bootstrapping engine does: make keys, and map batches of LWE samples through tables.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/settings.h"
#include "kernel/target.h"
#include "scheme/bytes.h"
#include "scheme/lwe.h"
#include "scheme/workers.h"

namespace bootlace {

/// The output for each of a power-of-two count of equal slots around the torus. Slot i is centred on i / count.
using Table = std::vector<u32>;

struct Batch {
  std::span<const u32> samples;
  std::span<const Table> tables;
  std::span<const u32> table_of;  ///< For each sample, an index into the tables.
};

/// A server key. Its methods may run on many threads at once.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Of the samples that it takes and gives.
  [[nodiscard]] virtual std::size_t dimension() const noexcept = 0;

  /// Each output encrypts the table entry of its input's slot. It depends on that input and table alone: not on the
  /// rest of the batch, the kernel or the threads.
  virtual void bootstrap(const Batch& batch, std::span<u32> out, Workers& workers) const = 0;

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
