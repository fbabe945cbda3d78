#include "raster/simd/stages/stages.h"

#include "raster/simd/stages/varyings.h"

RC_SIMD_BEGIN
namespace {

class GBufferWriter {
 public:
  explicit GBufferWriter(const FragmentBatch& batch)
      : id_(static_cast<std::int32_t>(batch.draw.id)),
        has_centres_(batch.job.pass.has_centres),
        queue_(batch.tile.queue),
        words_(batch.tile.gbuffer.words.data()) {}

  RC_INLINE void write(PartOfBlock part, const Vec3& normal, Float z) const {
    const unsigned mask = mask_of(part.block) >> part.first;
    std::uint32_t* const out = words_of(part.block) + part.first;
    write_planes(load_quads([&](int) RC_LAMBDA { return primitive_of(part.block); }), normal, z,
                 [&](Float value, int plane)
                     RC_LAMBDA { store_where(mask, as<Int>(value), out + plane); });
  }

  RC_INLINE void write(SomeQuads some, const Vec3& normal, Float z) const {
    std::array<unsigned, quads_per_vector> masks;
    std::array<std::uint32_t*, quads_per_vector> out;
    for (int q = 0; q < quads_per_vector; ++q) {
      masks[q] = mask_of(some.quads[q]) >> some.quads[q].quad_offset();
      out[q] = words_of(some.quads[q]) + some.quads[q].quad_offset();
    }
    write_planes(load_quads([&](int q) RC_LAMBDA { return primitive_of(some.quads[q]); }), normal,
                 z, [&](Float value, int plane) RC_LAMBDA {
                   store_quads_where(masks, value, [&](int q) RC_LAMBDA { return out[q] + plane; });
                 });
  }

 private:
  template <class Put>
  RC_INLINE void write_planes(Float primitives, const Vec3& normal, Float z, const Put& put) const {
    // Primitive::is_back is the last word's top bit.
    const Int side = from_quad_lane<3>(as<Int>(primitives)) & gbuffer_word::back_face;
    put(as<Float>(side | id_), gbuffer_word::id);
    put(normal.x, gbuffer_word::normal);
    put(normal.y, gbuffer_word::normal + block_pixels);
    put(normal.z, gbuffer_word::normal + 2 * block_pixels);
    put(z, gbuffer_word::z);
  }

  RC_INLINE unsigned mask_of(Block block) const {
    return has_centres_ ? queue_.centres_of(block) : block.mask();
  }
  RC_INLINE const Primitive* primitive_of(Block block) const {
    return &queue_.setups[block.setup()].primitive;
  }
  RC_INLINE std::uint32_t* words_of(Block block) const {
    return words_ + block.first_pixel() * gbuffer_word::per_pixel;
  }

  std::int32_t id_;
  bool has_centres_;
  const Queue& queue_;
  std::uint32_t* words_;
};

}  // namespace

void store_gbuffer(const FragmentBatch& batch, const Register& normal, const Plane& eye_z) {
  const GBufferWriter writer(batch);
  const auto write = [&](std::ptrdiff_t i, auto pieces)
                         RC_LAMBDA { writer.write(pieces, load_vec3(normal, i), load(eye_z, i)); };
  batch.is_one_primitive ? for_each_part_of_block(batch, write) : for_each_few_quads(batch, write);
}

void interpolate_gbuffer(const FragmentBatch& batch, int slot, const Register& weights) {
  const GBufferWriter writer(batch);
  for_each_interpolated(batch, slot, weights,
                        [&](std::ptrdiff_t /*i*/, auto pieces, const Words& value) RC_LAMBDA {
                          writer.write(pieces, {value.w0, value.w1, value.w2}, value.w3);
                        });
}

RC_SIMD_END
