#include "scenes/environment/floor.h"

#include <algorithm>

#include "frame/mesh.h"
#include "scenes/environment/contact_shadow.h"
#include "scenes/techniques/instance.h"

namespace rc {
namespace {

constexpr int floor_cells = ContactShadow::side;

// As shares of the objects' size.
constexpr double floor_margin = 0.3;
constexpr double shadow_reach = 0.6;

struct FloorPlace {
  double size;  // of the objects
  double cell;
  dmat4 cells_to_eye;
};

FloorPlace place_of_floor(const Box& bounds, const View& view) {
  const auto& [lower, upper] = bounds;
  const dvec3 extent = bounds.size();
  const double width = std::max(extent.x, extent.z);
  const double size = std::max({width, extent.y * 0.75, view.unit * 1e-9});
  const double cell = (width + 2 * floor_margin * size) / floor_cells;
  dmat4 cells_to_world(cell);
  cells_to_world[3] = dvec4((lower.x + upper.x - cell * floor_cells) / 2, lower.y,
                            (lower.z + upper.z - cell * floor_cells) / 2, 1);
  return {size, cell, view.world_to_eye * view.turntable * cells_to_world};
}

// 1 in the middle of the square from -1 to 1, falling to 0 over the last `width` of each side.
float faded_at_edges(vec2 place, float width) {
  const vec2 inside = glm::smoothstep(vec2(0), vec2(width), 1.0F - glm::abs(place));
  return inside.x * inside.y;
}

// The shadow ends softly within the floor and the picture, so that no edge shows on a page.
TextureHandle shadow_texture(const std::vector<float>& occlusion, float opacity,
                             const mat4& cells_to_clip) {
  Image image{ivec2(floor_cells)};
  for (int z = 0; z < floor_cells; ++z) {
    for (int x = 0; x < floor_cells; ++x) {
      const vec2 cell = vec2(x, z) + 0.5F;
      const vec4 clip = cells_to_clip * vec4(cell.x, 0, cell.y, 1);
      if (clip.w <= 0) continue;
      const float fade = faded_at_edges(cell * (2.0F / floor_cells) - 1.0F, 0.35F) *
                         faded_at_edges(vec2(clip) * (1.02F / clip.w), 0.35F);
      const float lost = occlusion[z * floor_cells + x];
      // A thin haze is played down.
      const float alpha = opacity * lost * (0.45F + 0.55F * lost) * fade;
      image.at(x, floor_cells - 1 - z) = to_rgba8({0, 0, 0, alpha});
    }
  }
  return make_texture(
      std::move(image), TextureFormat::rgba,
      {.min_filter = MinFilter::linear, .wrap = {Wrap::clamp_to_edge, Wrap::clamp_to_edge}});
}

PrimitivesHandle floor_square() {
  constexpr float far = floor_cells;
  return primitives_of(MeshData{.positions = {{0, 0, 0}, {0, 0, far}, {far, 0, 0}, {far, 0, far}},
                                .uvs = {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
                                .indices = {0, 1, 2, 2, 1, 3}});
}

}  // namespace

FloorShadow cast_on_floor(const Box& bounds, const View& view, std::span<const Draw> objects) {
  const auto [size, cell, cells_to_eye] = place_of_floor(bounds, view);
  const dmat4 eye_to_cells = glm::inverse(cells_to_eye);
  ContactShadow shadow(static_cast<float>(shadow_reach * size / cell));
  const Draw* last = nullptr;
  for (const Draw& draw : objects) {
    const bool is_another_pass =
        last != nullptr && last->modelview == draw.modelview &&
        last->primitives->attributes[attribute::position] ==
            draw.primitives->attributes[attribute::position] &&
        last->primitives->indices.data() == draw.primitives->indices.data();
    if (!is_another_pass) shadow.add(*draw.primitives, eye_to_cells * dmat4(draw.modelview));
    last = &draw;
  }
  return shadow.occlusion();
}

Draw draw_floor(const Floor& floor, const Box& bounds, const View& view,
                const FloorShadow& shadow) {
  const auto [size, cell, cells_to_eye] = place_of_floor(bounds, view);

  // The near and far planes were fitted to the objects alone. The floor needs no depth, so it gets
  // one that is in range everywhere in front of the eye.
  mat4 projection = view.projection;
  for (int column = 0; column < 3; ++column) projection[column][2] = 0;
  projection[3][2] = static_cast<float>(-std::min(cell / view.unit, 0.5));

  const TextureHandle texture =
      shadow_texture(shadow, floor.opacity, projection * mat4(cells_to_eye));
  DrawState state{.shading = FixedFunction{.units = {modulating(texture)}}};
  state.ops.depth = {CompareFunc::always, false};
  state.ops.blend = blend_over;
  state.polygons.cull = Cull::back;
  return {.label = "floor",
          .primitives = floor_square(),
          .modelview = cells_to_eye,
          .projection = projection,
          .state = std::move(state)};
}

}  // namespace rc
