#include "engine/ntru/ntru_context.h"

#include "scheme/rgsw.h"

namespace bootlace {
namespace {

/// A vector ciphertext for each bit of the LWE key. Algorithm 1.
class NtruRotation final : public BlindRotation {
 public:
  explicit NtruRotation(const NtruContext& context)
      : context_(&context), count_(context.first_row(context.lwe_dimension())), rows_(context.rings[0], count_) {}

  void encrypt(const SecretKey& f_prime, const SecretKey& lwe_key, Prng& prng, Workers& workers) {
    const NtruContext& c = *context_;
    const NgsKey key(c.rings[0], c.shape, *c.target, f_prime);
    const SecretStreams streams(prng);
    workers.for_each(lwe_key.size(), [&](std::size_t i) {
      Prng errors = streams.stream(i);
      key.encrypt_vector(c.rings[c.base_of(i)], secret_monomial(c.degree(), lwe_key[i], 0), errors, rows_,
                         c.first_row(i));
    });
  }

  void read(ByteSource& source, Workers& workers) {
    constexpr std::size_t kBlockRows = 256;
    const i64 q = context_->rings[0].key_modulus();
    const std::size_t row_bytes = context_->degree() * residue_bytes(q);
    std::vector<std::byte> bytes;
    for (std::size_t first = 0; first < count_; first += kBlockRows) {
      bytes.resize(std::min(kBlockRows, count_ - first) * row_bytes);
      source.read(bytes);
      workers.for_each(bytes.size() / row_bytes, [&](std::size_t i) {
        std::vector<i64> row(context_->degree());
        parse_residues(std::span(bytes).subspan(i * row_bytes, row_bytes), row, q);
        rows_.store(first + i, row);
      });
    }
  }

  void write(ByteSink& sink) const override {
    std::vector<i64> row(context_->degree());
    for (std::size_t i = 0; i < count_; ++i) {
      rows_.load(i, row);
      write_residues(sink, row, context_->rings[0].key_modulus());
    }
  }

  // Algorithm 2. Each step is the binary CMux acc += ((X^a - 1) * acc) x key, of d + 1 transforms.
  void rotate(std::span<const Rotand> tile, Workers& workers) const override {
    const NtruContext& c = *context_;
    const RingKernel& kernel = c.rings[0].kernel();
    Polys accumulators(kernel, tile.size());
    for (std::size_t k = 0; k < tile.size(); ++k) kernel.pack(tile[k].start, accumulators[k]);
    std::array products{ExternalProduct(c.rings[0], 1), ExternalProduct(c.rings[1], 1)};
    for (std::size_t i = 0; i < c.lwe_dimension(); ++i) {
      if (i % 16 == 0) workers.checkpoint();
      ExternalProduct& product = products[c.base_of(i)];
      product.look_ahead({rows_.from(c.first_row(i + 1))[0], rows_.from(std::min(c.first_row(i + 2), count_))[0]});
      for (std::size_t k = 0; k < tile.size(); ++k) {
        if (tile[k].mask[i] == 0) continue;
        product.cut_difference(0, accumulators[k], tile[k].mask[i]);
        product.multiply(rows_.from(c.first_row(i)), 1);
        product.add_to(0, accumulators[k]);
      }
    }
    const i64 q = c.rings[0].gadget().modulus;
    std::vector<i64> scalar(c.degree());
    for (std::size_t k = 0; k < tile.size(); ++k) {
      // Every coefficient gets the offset, since f leaves a polynomial alone only if all are multiples of Q / t.
      kernel.unpack(accumulators[k], q, scalar);
      const i64 offset = from_torus(tile[k].offset, q);
      for (i64& coefficient : scalar) coefficient = center(coefficient + offset, q);
      extract_ngs_sample(scalar, q, c.shape.plain_modulus, tile[k].out);
    }
  }

 private:
  const NtruContext* context_;
  std::size_t count_;
  Multipliers rows_;
};

}  // namespace

NtruContext::NtruContext(const Settings& settings, const Target& chosen_target)
    : RotationScheme(settings, chosen_target),
      rings{gadget_ring_of(settings.under("first."), degree(), chosen_target),
            gadget_ring_of(settings.under("second."), degree(), chosen_target)},
      first_steps(settings.number<std::size_t>("first_steps", 0, lwe_dimension())),
      shape{
          .plain_modulus = i64{1} << settings.number("plain_bits", 2, 16),
          .beta = settings.number<u64>("beta", 1, 4),
          .totient = settings.number<u64>("totient", 2, u64{1} << kMaxModulusBits),
      } {
  require(lwe_key == KeyDistribution::kBinary, "the NTRU engine takes a binary LWE key");
  for (const GadgetRing& ring : rings) {
    require(ring.method() == ProductMethod::kDirect || ring.method() == ProductMethod::kLifted,
            "the NTRU engine's products are direct or lifted");
    require(ring.ring().modulus() == rings[0].ring().modulus() && ring.key_modulus() == rings[0].key_modulus() &&
                ring.gadget().modulus == rings[0].gadget().modulus,
            "both products must have the same moduli");
  }
}

void NtruContext::check_table(const Table& table) const {
  for (const u32 entry : table) {
    require(entry * static_cast<u32>(shape.plain_modulus) == 0, "a table's entries must be multiples of 1 / t");
  }
}

std::unique_ptr<BlindRotation> NtruContext::generate(const SecretKey& ring_secret, const SecretKey& lwe_secret,
                                                     Prng& prng, Workers& workers) const {
  auto rotation = std::make_unique<NtruRotation>(*this);
  rotation->encrypt(ring_secret, lwe_secret, prng, workers);
  return rotation;
}

std::unique_ptr<BlindRotation> NtruContext::read(ByteSource& source, Workers& workers) const {
  auto rotation = std::make_unique<NtruRotation>(*this);
  rotation->read(source, workers);
  return rotation;
}

}  // namespace bootlace
