#include "raster/simd/stages/output.h"

#include "raster/simd/color.h"

RC_SIMD_BEGIN
namespace {

template <class Pieces>
RC_INLINE Int load_words_at(const std::uint32_t* plane, Pieces pieces) {
  return as<Int>(pieces.at([&](Block block) RC_LAMBDA { return plane + block.first_pixel(); }));
}

// Writes the bits `channels` of value(i), for the lanes from i on, where mask_of(piece) has them.
template <class Value, class MaskOf>
RC_INLINE void store_where(const FragmentBatch& batch, std::uint32_t* plane, std::int32_t channels,
                           const Value& value, const MaskOf& mask_of_piece) {
  if (batch.is_one_primitive) {
    return for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
      const Int before = load_words_at(plane, part);
      const Int after = select_bits(channels, value(i), before);
      store(select(mask_of(mask_of_piece(part.block) >> part.first), after, before),
            plane + part.block.first_pixel() + part.first);
    });
  }
  Plane words;
  for_each_few_quads(batch, [&](std::ptrdiff_t i, SomeQuads quads) RC_LAMBDA {
    // The channels that are kept are the same before and after any fragment of this draw.
    store(channels == ~0 ? value(i) : select_bits(channels, value(i), load_words_at(plane, quads)),
          words, i);
  });
  // One quad after another, since several may lie on the same pixels.
  const float* next = words.values.data();
  for (const Block quad : batch.pieces) {
    store_quad_where(mask_of_piece(quad) >> quad.quad_offset(), next,
                     plane + quad.first_pixel() + quad.quad_offset());
    next += 4;
  }
}

void store_surface(const FragmentBatch& batch, const Plane& values, TilePlanes<1>& surface) {
  if (batch.draw.id == 0) return;
  store_where(
      batch, surface.words.data(), ~0,
      [&](std::ptrdiff_t i) RC_LAMBDA { return load<Int>(values, i); },
      [](Block piece) RC_LAMBDA { return piece.mask(); });
}

void store_samples(const FragmentBatch& batch, const Register& color) {
  Plane packed;
  for (int i = 0; i < batch.lane_count(); i += lanes)
    store(to_rgba8(load_color(color, i)), packed, i);
  const SampleMasks* masks = batch.tile.queue.sample_masks.data();
  for (int s = batch.first_sample; s <= batch.last_sample; ++s) {
    store_where(
        batch, batch.tile.color + s * tile_pixels, static_cast<std::int32_t>(batch.state.channels),
        [&](std::ptrdiff_t i) RC_LAMBDA { return load<Int>(packed, i); },
        [&](Block piece)
            RC_LAMBDA { return piece.mask() & mask_of_sample(masks[piece.sample_masks()], s); });
  }
}

}  // namespace

void load_destination(const FragmentBatch& batch, Register& out) {
  const std::uint32_t* plane = batch.tile.color + batch.first_sample * tile_pixels;
  const auto unpack = [&](std::ptrdiff_t i, auto pieces)
                          RC_LAMBDA { store(from_rgba8(load_words_at(plane, pieces)), out, i); };
  batch.is_one_primitive ? for_each_part_of_block(batch, unpack)
                         : for_each_few_quads(batch, unpack);
}

void store_colors(const FragmentBatch& batch, const Register& color) {
  if (batch.job.pass.samples > 1) return store_samples(batch, color);
  store_where(
      batch, batch.tile.color, static_cast<std::int32_t>(batch.state.channels),
      [&](std::ptrdiff_t i) RC_LAMBDA { return to_rgba8(load_color(color, i)); },
      [](Block piece) RC_LAMBDA { return piece.mask(); });
}

void store_ids(const FragmentBatch& batch) {
  Plane ids;
  const Int id = static_cast<std::int32_t>(batch.draw.id);
  for (int i = 0; i < batch.lane_count(); i += lanes) store(id, ids, i);
  store_surface(batch, ids, batch.tile.ids);
}

void store_distances(const FragmentBatch& batch, const Register& position) {
  Plane distances;
  const Float scale = -batch.job.pass.output.distance_scale;
  for (int i = 0; i < batch.lane_count(); i += lanes)
    store(load(position[2], i) * scale, distances, i);
  store_surface(batch, distances, batch.tile.distances);
}

void store_normals(const FragmentBatch& batch, const Register& normal) {
  Register in_world;
  const mat3 eye_to_world = batch.job.pass.output.eye_to_world;
  for (int i = 0; i < batch.lane_count(); i += lanes) {
    store(normalize(eye_to_world * load_vec3(normal, i)), in_world, i);
  }
  for (int axis = 0; axis < 3; ++axis)
    store_surface(batch, in_world[axis], batch.tile.normals[axis]);
}

RC_SIMD_END
