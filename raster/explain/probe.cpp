#include "raster/explain/probe.h"

#include <bit>

namespace rc::raster {

Probe::Probe(ivec2 position, int samples, std::size_t draws_before, SampleHistory& history)
    : tile_(position / tile_side),
      pixel_(column_offset(position.x % tile_side) + row_offset(position.y % tile_side)),
      samples_(samples),
      draws_before_(draws_before),
      history_(history) {}

void Probe::begin_fragment(const Tile& tile, const Run& run, const Primitive& primitive) {
  run_ = run;
  units_done_ = 0;
  stored_depth_ = std::bit_cast<float>(tile.depth[word()]);
  fragment_ = {.draw = draws_before_ + run.draw->number.value_or(0),
               .triangle = primitive.number - run.draw->first_primitive,
               .front_facing = !primitive.is_back,
               .color_before = std::bit_cast<Rgba8>(tile.colors[0][word()]),
               .stencil_before = static_cast<std::uint8_t>(tile.stencil[word()])};
}

void Probe::record(const Note& note, const Register& vector, const Register& value,
                   const Register& lod) {
  switch (note.kind) {
    case Note::primary: fragment_.primary_color = color(value); break;
    case Note::secondary: fragment_.specular_color = color(value); break;
    case Note::unit_result: fragment_.lookups[units_done_++].result = color(value); break;
    case Note::fog_factor: fragment_.fog_factor = 1 - color(value).r; break;
    case Note::source: fragment_.color = color(value); break;
    case Note::lookup: record_lookup(note, vector, value, lod); break;
    case Note::visibility: fragment_.visibilities.push_back({note.index, floats(vector).x}); break;
    case Note::normal: {
      const vec3 normal = floats(vector);
      fragment_.normal = normal == vec3(0) ? normal : glm::normalize(normal);
      break;
    }
  }
}

void Probe::record_alpha_test(int alpha, int ref, bool passed) {
  if (fragment_.is_discarded) return;
  fragment_.tests.push_back({"alpha_test", run_.draw->state->uniforms.alpha_test.func,
                             alpha / 255.0, ref / 255.0, passed});
}

void Probe::record_depth_stencil(float depth, bool stencil_passed, bool passed) {
  fragment_.depth = static_cast<double>(depth) / max_depth;
  if (fragment_.is_discarded) return;
  std::vector<TestRecord>& tests = fragment_.tests;
  const auto add = [&](const TestRecord& test) {
    if (tests.empty() || tests.back().passed) tests.push_back(test);
  };
  if (const auto& stencil = run_.face->late.stencil) {
    add({"stencil", stencil->func, static_cast<double>(stencil->ref & stencil->mask),
         static_cast<double>(fragment_.stencil_before & stencil->mask), stencil_passed});
  }
  add({"depth", run_.face->late.depth.func, fragment_.depth,
       static_cast<double>(stored_depth_) / max_depth, passed});
  fragment_.passed = passed;
}

void Probe::end_fragment(const Tile& tile) {
  history_.color = fragment_.color_after = std::bit_cast<Rgba8>(tile.colors[0][word()]);
  fragment_.stencil_after = tile.stencil[word()];
  if (run_.draw->number) history_.fragments.push_back(std::move(fragment_));
}

vec3 Probe::floats(const Register& value) const {
  return {value[0].values[lane()], value[1].values[lane()], value[2].values[lane()]};
}

vec4 Probe::color(const Register& value) const {
  return std::bit_cast<FixedColor>(std::array{value[0].values[lane()], value[1].values[lane()]})
      .to_floats();
}

void Probe::record_lookup(const Note& note, const Register& coordinates, const Register& texel,
                          const Register& lod) {
  const TexturePlan& texture = run_.draw->state->uniforms.textures[note.index];
  LookupRecord lookup{.name = note.name, .coordinates = floats(coordinates), .texel = color(texel)};
  if (!texture.is_cube_map && !texture.is_volume && !texture.sampler.compare) {
    lookup.coordinates.z = 0;
  }
  if (needs_level_of_detail(texture.sampler)) {
    const auto level = std::bit_cast<std::int32_t>(lod[0].values[lane()]);
    lookup.level_of_detail = static_cast<float>(level) / (1 << lod_bits);
  }
  fragment_.lookups.push_back(std::move(lookup));
}

}  // namespace rc::raster
