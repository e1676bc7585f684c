#include "engine/rgsw/rgsw_context.h"

#include <utility>

#include "math/roots.h"

namespace bootlace {
namespace {

class RgswRotation final : public BlindRotation {
 public:
  RgswRotation(const RgswContext& context, GadgetRows rows) : context_(&context), rows_(std::move(rows)) {}

  void rotate(std::span<const Rotand> tile, Workers& workers) const override {
    const GadgetRing& ring = context_->ring;
    const RingKernel& kernel = ring.kernel();
    Polys accumulators(kernel, 2 * (tile.size() + ring.lanes() - 1));
    for (std::size_t k = 0; k < tile.size(); ++k) kernel.pack(tile[k].start, accumulators[2 * k + 1]);
    context_->method->rotate(rows_, tile, accumulators, workers);
    std::vector<i64> rlwe(2 * ring.degree());
    for (std::size_t k = 0; k < tile.size(); ++k) {
      const i64 q = ring.gadget(k % ring.lanes()).modulus;
      kernel.unpack(accumulators[2 * k], q, std::span(rlwe).first(ring.degree()));
      kernel.unpack(accumulators[2 * k + 1], q, std::span(rlwe).last(ring.degree()));
      extract_sample(rlwe, q, tile[k].out);
      tile[k].out.back() += tile[k].offset;
    }
  }

  void write(ByteSink& sink) const override { rows_.write(sink); }

 private:
  const RgswContext* context_;
  GadgetRows rows_;
};

std::unique_ptr<RotationMethod> method_of(const Settings& settings, const RgswContext& context) {
  const std::size_t n = context.lwe_dimension();
  if (!settings.list("ap_digits").empty()) {
    return new_ap(context.ring, n, settings.number("ap_base_bits", 1, 16), settings.number("ap_digits", 1, 18));
  }
  if (!settings.list("lmk_window").empty()) {
    return new_lmk(context.ring, n, settings.number<std::size_t>("lmk_window", 1, kMaxDegree));
  }
  return new_ginx(context.ring, n, context.lwe_key);
}

}  // namespace

RgswContext::RgswContext(const Settings& settings, const Target& chosen_target)
    : RotationScheme(settings, chosen_target),
      ring(gadget_ring_of(settings, degree(), chosen_target)),
      ring_key(distribution_of(settings, "ring_key")),
      method(method_of(settings, *this)) {
  require(ring.method() != ProductMethod::kLifted, "the RGSW engine needs a modulus with an NTT");
}

std::unique_ptr<BlindRotation> RgswContext::generate(const SecretKey& ring_secret, const SecretKey& lwe_secret,
                                                     Prng& prng, Workers& workers) const {
  GadgetRows rows(ring, method->groups(), prng.next_seed());
  const RlweKey encryptor(ring.ring(), ring_secret, error_stddev, ring.lane_units());
  const SecretStreams errors(prng);
  method->encrypt({lwe_secret, ring_secret, encryptor, errors}, rows, workers);
  return std::make_unique<RgswRotation>(*this, std::move(rows));
}

std::unique_ptr<BlindRotation> RgswContext::read(ByteSource& source, Workers& workers) const {
  return std::make_unique<RgswRotation>(*this, GadgetRows::read(ring, method->groups(), source, workers));
}

}  // namespace bootlace
