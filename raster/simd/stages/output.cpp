#include "raster/simd/stages/output.h"

#include "raster/simd/color.h"

RC_SIMD_BEGIN
namespace {

template <class Pieces>
RC_INLINE Int load_words_at(const std::uint32_t* plane, Pieces pieces) {
  return as<Int>(pieces.at([&](Block block) RC_LAMBDA { return plane + block.first_pixel(); }));
}

// Writes the bits `channels` of value(i), for the lanes from i on, to each of `samples` planes.
template <int samples, class Value>
RC_INLINE void store_fragments(const FragmentBatch& batch, std::uint32_t* planes,
                               std::int32_t channels, const Value& value) {
  const Queue& queue = batch.tile.queue;
  const int sample_count = batch.job.pass.samples;
  const int first_sample = batch.first_sample;
  const auto masks_of = [&](Block piece) RC_LAMBDA {
    return queue.samples_of(piece, samples > 1 ? samples : sample_count) >>
           first_sample * block_pixels;
  };
  // The channels that are kept are the same before and after any fragment of this draw.
  const auto merged = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
    return channels == ~0 ? value(i)
                          : select_bits(channels, value(i), load_words_at(planes, pieces));
  };
  if (batch.is_one_primitive) {
    return for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
      const Int words = merged(i, part);
      const SampleMasks masks = masks_of(part.block) >> part.first;
      std::uint32_t* out = planes + part.block.first_pixel() + part.first;
      for (int s = 0; s < samples; ++s)
        store_where(masks >> s * block_pixels, words, out + s * tile_pixels);
    });
  }
  Plane words;
  for_each_few_quads(batch, [&](std::ptrdiff_t i, SomeQuads quads)
                                RC_LAMBDA { store(merged(i, quads), words, i); });
  // One quad after another, since several may lie on the same pixels.
  const float* next = words.values.data();
  for (const Block quad : batch.pieces) {
    const SampleMasks masks = masks_of(quad) >> quad.quad_offset();
    std::uint32_t* out = planes + quad.first_pixel() + quad.quad_offset();
    for (int s = 0; s < samples; ++s)
      store_quad_where(masks >> s * block_pixels, next, out + s * tile_pixels);
    next += 4;
  }
}

void store_surface(const FragmentBatch& batch, const Plane& values, TilePlanes<1>& surface) {
  if (batch.draw.id == 0) return;
  store_fragments<1>(batch, surface.words.data(), ~0,
                     [&](std::ptrdiff_t i) RC_LAMBDA { return load<Int>(values, i); });
}

}  // namespace

void load_destination(const FragmentBatch& batch, Register& out) {
  const std::uint32_t* plane = batch.tile.color + batch.first_sample * tile_pixels;
  const auto unpack = [&](std::ptrdiff_t i, auto pieces)
                          RC_LAMBDA { store(from_rgba8(load_words_at(plane, pieces)), out, i); };
  batch.is_one_primitive ? for_each_part_of_block(batch, unpack)
                         : for_each_few_quads(batch, unpack);
}

void store_colors(FragmentBatch batch, const Register& color) {
  const auto channels = static_cast<std::int32_t>(batch.state.channels);
  const auto packed = [&](std::ptrdiff_t i) RC_LAMBDA { return to_rgba8(load_color(color, i)); };
  if (batch.last_sample > batch.first_sample && channels == ~0) {
    return store_fragments<most_samples>(batch, batch.tile.color, ~0, packed);
  }
  for (; batch.first_sample <= batch.last_sample; ++batch.first_sample) {
    store_fragments<1>(batch, batch.tile.color + batch.first_sample * tile_pixels, channels,
                       packed);
  }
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
    store(load(position[2], i) / load(position[3], i) * scale, distances, i);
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
