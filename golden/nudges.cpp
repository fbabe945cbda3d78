#include "golden/nudges.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/nudge_uniforms.h"

namespace rc {
namespace {

ivec2 viewport_size(const Draw& draw, ivec2 pass_size) {
  return glm::max(draw.viewport ? draw.viewport->size : pass_size, 1);
}

// In subpixels. Way 0 is exact. The others lean, in opposite pairs, so that a half rounds either
// way and a line passes on either side of what it would hit. Vertices that coincide lean alike.
double snap(double coordinate, double lean, int way) {
  const double bit = std::fmod(std::floor(std::ldexp(coordinate + 0.25, -((way - 1) / 2))), 2);
  const int side = way == 0 ? 0 : (bit == 0) == (way % 2 == 0) ? 1 : -1;
  return std::round(coordinate + side / 32.0) + side * lean;
}

void snap_vertices(Draw& draw, ivec2 pass_size, int way) {
  const dmat4 to_clip = dmat4(draw.projection) * dmat4(draw.modelview);
  const dmat4 to_object = glm::inverse(to_clip);
  const glm::dvec2 steps = glm::dvec2(viewport_size(draw, pass_size)) * (256.0 / 2);
  std::vector<vec4> positions(draw.primitives->vertex_count);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const dvec4 position = positions[i] = draw.primitives->attributes[attribute::position][i];
    const dvec4 clip = to_clip * position;
    const glm::dvec2 at = glm::dvec2(clip) / clip.w * steps;
    const glm::dvec2 move = glm::dvec2(snap(at.x, 0.125, way), snap(at.y, 0.0625, way)) - at;
    const vec4 moved = position + to_object * dvec4(move / steps * clip.w, 0, 0);
    if (clip.w > 0 && is_finite(moved)) positions[i] = moved;
  }
  const auto variant = variant_of(draw.primitives);
  variant->attributes[attribute::position] = variant->own(std::move(positions));
  variant->bounds.reset();
  variant->clusters = {};
  draw.primitives = variant;
}

// No further than it could go the other way.
vec4 dithered(const vec4& color, float levels) {
  const vec4 room = glm::max(glm::min(color, 1.0F - color), 0.0F);
  return color + glm::clamp(vec4(levels / 255), -room, room);
}

void dither(Material& material, float levels) {
  material.emission += levels / 255;
  material.diffuse.a = dithered(material.diffuse, levels).a;
}

void dither(DrawState& state, float levels) {
  if (state.ops.blend) state.ops.blend->color = dithered(state.ops.blend->color, levels);
  if (auto* model = std::get_if<LightingModel>(&state.shading)) {
    dither(model->lighting.material, levels);
  } else if (auto* fixed = std::get_if<FixedFunction>(&state.shading)) {
    fixed->color = dithered(fixed->color, levels);
    if (fixed->lighting) dither(fixed->lighting->material, levels);
  }
}

void shift_shaders(UserShaders& shaders, vec2 in_samples, vec2 in_clip_space) {
  auto words = std::make_shared<std::vector<shader::Word>>(*shaders.words);
  for (const shader::Uniform& uniform : shaders.program->uniforms) {
    const bool is_clip = uniform.name == clip_shift_uniform;
    if (!uniform.is_used || !(is_clip || uniform.name == pixel_shift_uniform)) continue;
    for (int i = 0; i < 2; ++i)
      (*words)[uniform.first + i] = shader::to_word((is_clip ? in_clip_space : in_samples)[i]);
  }
  shaders.words = std::move(words);
}

void add_nudged(Draw draw, const Nudge& nudge, ivec2 pass_size, std::vector<Draw>& draws) {
  mat4 shift(1);
  shift[3] = vec4(2.0F * nudge.shift / vec2(viewport_size(draw, pass_size)), 0, 1);
  if (draw.state->shaders.program) shift_shaders(draw.state.edit().shaders, nudge.shift, shift[3]);
  if (!draw.state->shaders.has(shader::Stage::vertex)) draw.projection = shift * draw.projection;
  draw.samples_passed = nullptr;
  if (nudge.alpha != 0 && draw.state->ops.alpha_test) {
    float& ref = draw.state.edit().ops.alpha_test->ref;
    ref = std::clamp(ref + nudge.alpha, 0.0F, 1.0F);
  }
  if (nudge.colors != 0) dither(draw.state.edit(), nudge.colors);
  if (nudge.back_faces == 0 || draw.primitives->topology != Topology::triangles) {
    draws.push_back(std::move(draw));
    return;
  }
  for (const Cull cull : {Cull::back, Cull::front}) {
    if (draw.state->polygons.cull != Cull::none && draw.state->polygons.cull != cull) continue;
    PolygonRasterization& polygons = draws.emplace_back(draw).state.edit().polygons;
    const float push = cull == Cull::front ? nudge.back_faces : -nudge.back_faces;
    polygons.cull = cull;
    polygons.offset.factor += push * fine_shift;
    polygons.offset.units += push * 2;
  }
}

}  // namespace

Frame nudged(Frame frame, const Nudge& nudge) {
  frame.lod_bias += nudge.lod;
  for (RenderPass& pass : frame.passes) {
    pass.gbuffer.reset();
    pass.colors[0].clear_value =
        to_rgba8(dithered(vec4(pass.colors[0].clear_value.rgba8()) / 255.0F, nudge.colors));
    std::vector<std::size_t> new_numbers{0};
    for (Draw& draw : std::exchange(pass.draws, {})) {
      add_nudged(std::move(draw), nudge, pass.size, pass.draws);
      new_numbers.push_back(pass.draws.size());
    }
    for (Clear& clear : pass.clears) clear.draws_before = new_numbers[clear.draws_before];
  }
  return frame;
}

Frame snapped(const Frame& frame, int way) {
  Frame result = nudged(frame, {});
  for (RenderPass& pass : result.passes) {
    for (Draw& draw : pass.draws) snap_vertices(draw, pass.size, way);
  }
  return result;
}

std::vector<Nudge> shifts(float size) {
  std::vector<Nudge> nudges;
  for (const vec2 direction : {vec2(1, 0.4F), vec2(-0.4F, 1), vec2(-1, -0.4F), vec2(0.4F, -1)}) {
    nudges.push_back({.shift = direction * size});
  }
  return nudges;
}

std::vector<Nudge> dithers() {
  std::vector<Nudge> nudges;
  for (int eighths = -15; eighths <= 15; eighths += 2) {
    nudges.push_back({.colors = static_cast<float>(eighths) / 8});
  }
  return nudges;
}

std::vector<Nudge> threshold_moves(int tolerance) {
  // Along a silhouette, a face ties in depth with the one behind it.
  std::vector<Nudge> nudges{{.back_faces = 1}, {.back_faces = -1}};
  for (const float lod : {1, -1, 8, -8}) nudges.push_back({.lod = lod / 32});
  for (const int levels : {1, -1, tolerance, -tolerance}) {
    nudges.push_back({.alpha = static_cast<float>(levels) / 255});
  }
  // A pixel can be on the silhouette for one backend, and just outside it for the other.
  for (Nudge nudge : shifts(fine_shift)) {
    for (const float push : {1, -1}) {
      nudge.back_faces = push;
      nudges.push_back(nudge);
    }
  }
  return nudges;
}

}  // namespace rc
