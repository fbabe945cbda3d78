#include "raster/explain/probe.h"

#include <fmt/core.h>

#include <bit>

namespace rc::raster {
namespace {

int pixel_index(ivec2 position) {
  const ivec2 block = position / block_side;
  const ivec2 quad = position % block_side / 2;
  const ivec2 corner = position % 2;
  return (block.y * tile_blocks_across + block.x) * block_pixels + (quad.y * 2 + quad.x) * 4 +
         corner.y * 2 + corner.x;
}

}  // namespace

Probe::Probe(ivec2 position, SampleHistory& history)
    : pixel_(pixel_index(position)), history_(history) {}

void Probe::begin_fragment(const Tile& tile, std::size_t draw, const DrawPlan& plan,
                           const Triangle& triangle) {
  draw_ = plan.draw;
  units_done_ = 0;
  stored_depth_ = tile.depth[pixel_];
  history_.fragments.push_back({.draw = draw,
                                .triangle = triangle.number - plan.first_triangle,
                                .front_facing = !triangle.is_back,
                                .color_before = std::bit_cast<Rgba8>(tile.color[pixel_]),
                                .stencil_before = static_cast<std::uint8_t>(tile.stencil[pixel_])});
}

void Probe::record(Note note, const Register& value) {
  switch (note) {
    case Note::primary: fragment().primary_color = color(value); break;
    case Note::secondary: fragment().specular_color = color(value); break;
    case Note::unit_result: fragment().lookups[units_done_++].result = color(value); break;
    case Note::fog_factor: fragment().fog_factor = 1 - color(value).r; break;
    case Note::source: fragment().color = color(value); break;
    case Note::coordinates: begin_lookup(value); break;
    case Note::normal: {
      const vec3 normal = floats(value);
      fragment().normal = normal == vec3(0) ? normal : glm::normalize(normal);
      break;
    }
    case Note::texel:
      fragment().lookups.back().texel = color(value);
      if (needs_level_of_detail(texture_->sampler())) {
        const auto lod = std::bit_cast<std::int32_t>(value[lod_plane].values[lane()]);
        fragment().lookups.back().level_of_detail = static_cast<float>(lod) / (1 << lod_bits);
      }
      break;
  }
}

void Probe::record_alpha_test(int alpha, int ref, std::uint16_t passed) {
  fragment().tests.push_back(
      {"alpha_test", draw_->ops.alpha_test->func, alpha / 255.0, ref / 255.0, passed != 0});
}

void Probe::record_depth_stencil(float depth, std::uint16_t stencil_passed, std::uint16_t passed) {
  fragment().depth = static_cast<double>(depth) / max_depth;
  std::vector<TestRecord>& tests = fragment().tests;
  const auto add = [&](const TestRecord& test) {
    if (tests.empty() || tests.back().passed) tests.push_back(test);
  };
  if (const auto& stencil = draw_->ops.stencil) {
    add({"stencil", stencil->func, static_cast<double>(stencil->ref & stencil->mask),
         static_cast<double>(fragment().stencil_before & stencil->mask), stencil_passed != 0});
  }
  add({"depth", draw_->ops.depth.func, fragment().depth,
       static_cast<double>(stored_depth_) / max_depth, passed != 0});
  fragment().passed = passed != 0;
}

void Probe::end_fragment(const Tile& tile) {
  history_.color = fragment().color_after = std::bit_cast<Rgba8>(tile.color[pixel_]);
  fragment().stencil_after = tile.stencil[pixel_];
}

vec3 Probe::floats(const Register& value) const {
  return {value[0].values[lane()], value[1].values[lane()], value[2].values[lane()]};
}

vec4 Probe::color(const Register& value) const {
  const auto c =
      std::bit_cast<FixedColor>(std::array{value[0].values[lane()], value[1].values[lane()]});
  return vec4(c.r, c.g, c.b, c.a) / static_cast<float>(fixed_one);
}

void Probe::begin_lookup(const Register& coordinates) {
  const std::size_t index = fragment().lookups.size();
  LookupRecord& lookup = fragment().lookups.emplace_back();
  if (const auto* model = std::get_if<LightingModel>(&draw_->shading)) {
    const bool is_normal_map = model->normal_map && index == 0;
    lookup.name = is_normal_map ? "normal_map" : "base_map";
    texture_ = (is_normal_map ? model->normal_map : model->base_map).get();
  } else {
    lookup.name = fmt::format("units[{}]", index);
    texture_ = std::get<FixedFunction>(draw_->shading).units[index].texture.get();
  }
  lookup.coordinates = floats(coordinates);
  if (!texture_->is_cube_map()) lookup.coordinates.z = 0;
}

}  // namespace rc::raster
