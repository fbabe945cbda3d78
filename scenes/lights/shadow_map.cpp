#include "scenes/lights/shadow_map.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "scenes/cameras/camera.h"
#include "scenes/meshes/tangents.h"
#include "scenes/objects/draw_list.h"
#include "scenes/shaders/shader.h"
#include "scenes/techniques/instance.h"

namespace rc {
namespace {

using glm::dvec2;

constexpr double softness_steps = 1024;  // softness is the blur's radius, in these of a map's side
constexpr double widest_cone = 85;       // one map cannot hold a whole hemisphere

// The first pass that leaves a solid surface.
const Animated<Pass>* casting_pass(const Object& object) {
  const auto found = std::ranges::find_if(object.passes, [](const Animated<Pass>& animated) {
    const Pass& pass = animated.initial();
    return pass.depth.write && !pass.blend && pass.polygon_mode == PolygonMode::fill &&
           (!pass.stencil || pass.stencil->func == CompareFunc::always);
  });
  return found == object.passes.end() ? nullptr : &*found;
}

bool casts(const Object& object, const PosedPart& part) {
  return part.mesh->topology == Topology::triangles && !part.part.is_window &&
         (object.technique != nullptr || casting_pass(object) != nullptr);
}

// Its shading matters only if it has holes. What is translucent casts where it is half opaque.
DrawState caster_state(const Object& object, const Part& part, const View& view, const Pose& pose) {
  DrawState state;
  const MaterialFactors factors = part.factors.at(view.time);
  if (object.technique == nullptr) {
    const Pass pass = casting_pass(object)->at(view.time);
    DrawState own = state_of(pass, factors.for_fixed_function(), part.maps, view, pose);
    state.clip_planes = std::move(own.clip_planes);
    state.ops.alpha_test = pass.alpha_test;
    if (pass.alpha_test) state.shading = std::move(own.shading);
  } else if (part.cutoff || part.is_translucent) {
    FixedFunction shading{.color = factors.diffuse};
    if (part.alpha_map) shading.units.push_back(modulating(part.alpha_map));
    state.shading = std::move(shading);
    state.ops.alpha_test = {CompareFunc::gequal, part.cutoff.value_or(0.5F)};
  }
  const auto is_drawn_later = [](const TextureUnit& unit) {
    return unit.texture->texels->is_target();
  };
  if (std::ranges::any_of(std::get<FixedFunction>(state.shading).units, is_drawn_later)) state = {};
  state.ops.color_mask = {};
  state.polygons.offset = {1, 2};
  return state;
}

// A shader matters if it moves the vertices or makes holes. It then has the light for its camera.
void apply_caster_shader(const Object& object, const Part& part, const View& view, const Pose& pose,
                         PrimitivesHandle& primitives, DrawState& state) {
  const Shader* shader = object.technique != nullptr ? object.shader.get()
                                                     : casting_pass(object)->initial().shader.get();
  if (shader == nullptr) return;
  const ShaderProgram& program = *shader->program;
  if (!program.moves_vertices && !program.fragment().discards && !state.ops.alpha_test &&
      state.clip_planes.empty())
    return;
  std::get<FixedFunction>(state.shading).units.clear();
  apply_shader(*shader, {view, pose, part.factors.at(view.time), object.time.value_or(0)},
               part.maps, primitives, state);
  for (TextureHandle& texture : state.shaders.textures) {
    if (texture && texture->texels->is_target()) texture = nullptr;  // it is drawn later
  }
}

template <class Visit>
void for_each_posed_part(std::span<const PosedObject> objects, Visit visit) {
  for (const PosedObject& posed : objects) {
    if (posed.object->is_screen) continue;
    for (std::size_t i = 0; posed.is_visible && i < posed.object->parts.size(); ++i) {
      visit(posed, posed.part(i));
    }
  }
}

// Where things are for a light. x and y are across its rays, as tangents for a spot, and z is the
// distance along its axis.
struct Survey {
  Box everything;
  Box shadows;  // in x and y, all that can be in shadow
};

Box outline_of(const Box& box, const dmat4& to_light, std::optional<double> cone) {
  Box outline;
  const auto add = [&](const dvec3& point) {
    if (!cone) return outline.add(dvec3(point.x, point.y, -point.z));
    if (point.z < 0)
      return outline.add(dvec3(glm::clamp(dvec2(point) / -point.z, -*cone, *cone), -point.z));
    outline.add(Box{{-*cone, -*cone, -point.z}, {*cone, *cone, -point.z}});
  };
  for (int corner = 0; corner < 8; ++corner) visit_transformed(to_light, box.corner(corner), add);
  return cone && outline.upper.z <= 0 ? Box() : outline;
}

// A shadow takes two parts, or one that is not convex. So a floor, however large, costs no texels.
Survey survey(std::span<const PosedObject> objects, const dmat4& world_to_light,
              std::optional<double> cone) {
  Survey result;
  Box largest_convex;
  const auto area = [](const Box& box) { return box.empty() ? -1 : box.size().x * box.size().y; };
  for_each_posed_part(objects, [&](const PosedObject& posed, const PosedPart& part) {
    Box box = box_of(part.mesh->bounds());
    const bool is_moved = moving_shader_of(*posed.object) != nullptr;
    if (is_moved) {  // nobody knows where to, so it gets half its size on every side
      const double room = std::max({box.size().x, box.size().y, box.size().z}) / 2;
      box = {box.lower - room, box.upper + room};
    }
    Box outline = outline_of(box, world_to_light * posed.to_world * part.mesh_to_object, cone);
    result.everything.add(outline);
    const bool is_flat = std::min({box.size().x, box.size().y, box.size().z}) == 0;
    if (!is_moved && (is_flat || posed.object->asset->is_convex) &&
        area(outline) > area(largest_convex)) {
      std::swap(outline, largest_convex);
    }
    result.shadows.add(outline);
  });
  return result;
}

dmat4 light_space(const WorldLight& light, const dvec3& origin) {
  const dvec3 backward = -unit_or(*light.direction, {0, 0, -1});
  const glm::dmat3 axes = axes_of(
      {.up = std::abs(backward.y) < 0.99 ? dvec3(0, 1, 0) : dvec3(0, 0, -1), .bearing = backward});
  dmat4 matrix(glm::transpose(axes));
  matrix[3] = dvec4(-(origin * axes), 1);
  return matrix;
}

// Looks at a square of this side, in the survey's terms, and at all the depths.
dmat4 light_projection(const Survey& seen, double side, bool is_spot, double unit) {
  const double slack = 0.01 * seen.everything.size().z + (is_spot ? 0 : 0.1 * side);
  const double far = ((is_spot ? 1.1 : 1) * seen.everything.upper.z + slack) / unit;
  const dvec2 centre(seen.shadows.centre());
  if (!is_spot) {
    dmat4 matrix = orthographic(side / unit, 1, (seen.everything.lower.z - slack) / unit, far);
    matrix[3] = dvec4(-2.0 * centre / side, matrix[3].z, 1);
    return matrix;
  }
  // What reaches past the light, such as the floor, says nothing about how near its casters come.
  const double closest =
      seen.shadows.lower.z > 0 ? seen.shadows.lower.z : 0.002 * seen.shadows.upper.z;
  const double near = seen.everything.lower.z > 0 ? 0.9 * seen.everything.lower.z : closest / 16;
  dmat4 matrix = perspective(90, 1, near / unit, far);
  matrix[0][0] = matrix[1][1] = 2 / side;
  matrix[2] = dvec4(2.0 * centre / side, matrix[2].z, -1);
  return matrix;
}

}  // namespace

Shadow ShadowMap::seen_from(const View& view) const {
  Shadow shadow = lookup;
  shadow.to_map = world_to_map * view.eye_to_world;
  shadow.normal_offset = static_cast<float>(normal_offset / view.unit);
  return shadow;
}

TextureHandle make_shadow_texture(const ShadowSettings& settings, ivec2 picture) {
  int side = std::clamp<int>(std::bit_ceil<unsigned>(std::max(picture.x, picture.y)), 1024, 4096);
  // More texels than the taps can reach would only show as bands.
  while (2 * settings.softness * side / softness_steps > 1.5 * (limits::shadow_taps - 1)) side /= 2;
  return std::make_shared<const Texture>(Texture{
      .texels =
          std::make_shared<Texels>(BufferFormat::depth24, ivec2(settings.size.value_or(side))),
      .sampler = {.min_filter = MinFilter::linear,
                  .wrap = {Wrap::clamp_to_border, Wrap::clamp_to_border},
                  .border = vec4(1),
                  .compare = CompareFunc::lequal},
      .format = TextureFormat::luminance});
}

std::optional<ShadowMap> draw_shadow_map(const WorldLight& light, const TextureHandle& texture,
                                         std::span<const PosedObject> objects, const View& world,
                                         const std::string& label) {
  if (objects.empty()) return std::nullopt;
  std::optional<double> cone;
  if (light.position) {
    const double cutoff = std::clamp<double>(*light.cutoff, 0.01, widest_cone);
    cone = sin_degrees(cutoff) / cos_degrees(cutoff);
  }
  const dvec4 origin =
      light.position.value_or(objects[0].to_world * objects[0].object->placement[3]);
  const dmat4 world_to_light = light_space(light, origin);
  const Survey seen = survey(objects, world_to_light, cone);
  const double width = std::max(seen.shadows.size().x, seen.shadows.size().y);
  if (seen.shadows.empty() || !std::isnormal(width)) return std::nullopt;

  const int texels = texture->size().x;
  const double radius = light.shadow->softness * texels / softness_steps;
  // The corner taps must clear a surface at any slope. The polygon offset pays for filtering.
  const double offset = std::numbers::sqrt2 * radius + 0.75;
  const double side = width * (1 + 2 * (radius + offset + 1) / texels);

  View view{.time = world.time,
            .frame = world.frame,
            .fps = world.fps,
            .unit = cone ? seen.shadows.upper.z : side,
            .size = world.size,
            .lights = std::make_shared<const Lights>()};
  view.world_to_eye = dmat4(glm::dmat3(1 / view.unit)) * world_to_light;
  view.eye_to_world = glm::inverse(world_to_light) * dmat4(glm::dmat3(view.unit));
  const dmat4 projection = light_projection(seen, side, cone.has_value(), view.unit);
  view.projection = projection;
  DrawList draws(objects.size(), label);
  for_each_posed_part(objects, [&](const PosedObject& posed, const PosedPart& part) {
    if (!casts(*posed.object, part)) return;
    const Pose pose = posed.pose_of(part, view);
    PrimitivesHandle primitives = primitives_of(part.mesh);
    DrawState state = caster_state(*posed.object, part.part, view, pose);
    apply_caster_shader(*posed.object, part.part, view, pose, primitives, state);
    draws.add(part.part.label, std::move(primitives), pose.mesh_to_eye, projection,
              std::move(state));
  });

  dmat4 clip_to_map(glm::dmat3(0.5));
  clip_to_map[3] = {0.5, 0.5, 0.5, 1};
  const int taps = std::min(limits::shadow_taps, 1 + static_cast<int>(std::ceil(2 * radius)));
  return ShadowMap{
      .pass = {.size = texture->size(), .depth = {1, texture->texels}, .draws = draws.take()},
      .world_to_map = clip_to_map * projection * view.world_to_eye,
      .normal_offset = offset * side / texels * (cone ? view.unit : 1),
      .lookup = {.map = texture,
                 .taps = taps,
                 .spacing = taps > 1 ? static_cast<float>(2 * radius / (taps - 1)) : 1}};
}

}  // namespace rc
