#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"
#include "frame/frame.h"
#include "frame/render_pass.h"

namespace rc {
namespace {

// The message is formatted only on failure: this runs for every draw of every frame.
template <class... Args>
void require(bool condition, fmt::format_string<Args...> message, Args&&... args) {
  if (!condition) throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

void validate_texture(const Texture& texture) {
  require(texture.texels != nullptr, "a texture needs texels");
  const Texels& texels = *texture.texels;
  require(!texels.is_target() ||
              (layout_of(texels.format).aspect != Aspect::stencil && !texture.is_cube_map() &&
               texture.target != TextureTarget::texture_3d),
          "a texture's target must be of colours or depths, in two dimensions");
  const bool is_resolved = texels.is_target() && texels.format == BufferFormat::rgba8 &&
                           texture.sampler.mag_filter == MagFilter::linear;
  require(texels.samples == 1 || texture.target >= TextureTarget::multisample || is_resolved,
          "only a multisample texture, or a filtered target of rgba8, can have several samples");
  require(!texture.sampler.compare || texture.is_depth(), "only a depth texture can compare");
  require(texture.sampler.anisotropy >= 1 && texture.sampler.anisotropy <= 16,
          "anisotropy must be from 1 to 16");
}

void validate_light(const Light& light) {
  if (const auto& shadow = light.shadow) {
    require(shadow->map && shadow->map->sampler.compare, "a shadow needs a map that compares");
    validate_texture(*shadow->map);
    require(is_finite(shadow->to_map), "a light's shadow cannot be fitted; use smaller numbers");
    require(shadow->taps >= 1 && shadow->taps <= limits::shadow_taps && shadow->spacing >= 0,
            "a shadow takes 1 to 8 taps a side, at a spacing that is not negative");
  }
  require(is_finite(light.position) && light.position != vec4(0),
          "a light's position or direction is zero or too large");
  const vec3& k = light.attenuation;
  require(is_finite(k) && std::min({k.x, k.y, k.z}) >= 0 && k != vec3(0),
          "a light's attenuation must not be negative, nor all zero");
  if (!light.spot) return;
  require(light.position.w != 0, "a spot light needs a position");
  require(is_finite(light.spot->direction) && light.spot->direction != vec3(0),
          "a spot light's direction is zero or too large");
  require(light.spot->cutoff >= 0 && light.spot->cutoff <= 90, "cutoff must be from 0 to 90");
  require(light.spot->exponent >= 0 && light.spot->exponent <= 128,
          "exponent must be from 0 to 128");
}

void validate_lights(const Lights* lights) {
  require(lights != nullptr, "lighting needs its lights");
  for (std::size_t i = 0; i < lights->sources.size(); ++i) {
    validate_light(lights->sources[i]);
    require(i < limits::lights || !lights->sources[i].shadow,
            "only the first {} lights can cast shadows", limits::lights);
  }
}

void validate_lighting(const Lighting& lighting) {
  validate_lights(lighting.lights.get());
  require(lighting.lights->sources.size() <= limits::lights, "lighting takes up to {} lights",
          limits::lights);
  require(lighting.material.shininess >= 0, "shininess must not be negative");
}

void validate_combiner(const Combiner& combiner, std::size_t unit, const char* name,
                       std::size_t unit_count) {
  require(combiner.scale == 1 || combiner.scale == 2 || combiner.scale == 4,
          "units[{}].{}.scale must be 1, 2 or 4", unit, name);
  for (int i = 0; i < argument_count(combiner.combine); ++i) {
    require(crossbar_unit(combiner.sources[i]).value_or(0) < static_cast<int>(unit_count),
            "units[{}].{}.sources[{}] names {}, but the pass has no such unit", unit, name, i,
            name_of(combiner.sources[i]));
  }
}

void validate_unit(const FixedFunction& shading, std::size_t index) {
  const TextureUnit& unit = shading.units[index];
  require(unit.texture != nullptr, "units[{}] needs a texture", index);
  validate_texture(*unit.texture);
  require(unit.uv_set >= 0 && unit.uv_set < limits::texture_units,
          "units[{}].uv_set is out of range", index);
  require(is_finite(unit.matrix), "units[{}].matrix is not finite", index);
  for (int axis = 0; axis < 4; ++axis) {
    if (!unit.texgen[axis]) continue;
    const TexGenMode mode = unit.texgen[axis]->mode;
    const bool linear = mode == TexGenMode::object_linear || mode == TexGenMode::eye_linear;
    require(linear || axis < (mode == TexGenMode::sphere_map ? 2 : 3),
            "units[{}].texgen.{}: OpenGL cannot generate this coordinate by {}", index,
            "strq"[axis], name_of(mode));
    require(is_finite(unit.texgen[axis]->plane), "units[{}].texgen.{}.plane is not finite", index,
            "strq"[axis]);
  }
  if (unit.env != TextureEnv::combine) return;
  validate_combiner(unit.rgb, index, "rgb", shading.units.size());
  validate_combiner(unit.alpha, index, "alpha", shading.units.size());
  require(unit.alpha.combine < CombineFunc::dot3_rgb,
          "units[{}].alpha.combine cannot be dot3; set rgb.combine to dot3_rgba", index);
  require(std::ranges::min(unit.alpha.operands) >= CombineOperand::src_alpha,
          "units[{}].alpha.operands must be src_alpha or one_minus_src_alpha", index);
}

void validate_shading(const FixedFunction& shading, const Primitives& /*primitives*/) {
  if (shading.lighting) {
    validate_lighting(*shading.lighting);
    require(shading.lighting->material.shininess <= 128,
            "fixed-function lighting takes a shininess up to 128; lower it, or light per pixel");
  }
  require(shading.units.size() <= limits::texture_units, "takes up to {} texture units",
          limits::texture_units);
  for (std::size_t i = 0; i < shading.units.size(); ++i) validate_unit(shading, i);
}

void validate_shading(const LightingModel& shading, const Primitives& primitives) {
  validate_lighting(shading.lighting);
  require(!shading.lighting.color_material || primitives.attributes[attribute::color],
          "needs vertex colours");
  require(shading.roughness > 0, "roughness must be above 0");
  require(shading.ior >= 1, "ior must be at least 1");
  require(!shading.base_map || !shading.base_map->is_cube_map(), "base_map cannot be a cube map");
  if (!shading.normal_map) return;
  require(!shading.normal_map->is_cube_map(), "normal_map cannot be a cube map");
  require(shading.per_pixel && primitives.attributes[attribute::tangent],
          "a normal map needs per-pixel lighting and a mesh with tangents");
}

void validate_shading(const Pbr& shading, const Primitives& primitives) {
  validate_lights(shading.lights.get());
  for (const PbrMap& map : shading.maps) {
    if (map) validate_texture(*map.texture);
  }
  if (shading.refraction.behind) validate_texture(*shading.refraction.behind);
  validate_pbr(shading, primitives);
}

void validate_state(const DrawState& state, const Primitives& primitives) {
  require(state.clip_planes.size() <= limits::clip_planes, "takes up to {} clip planes",
          limits::clip_planes);
  for (const vec4& plane : state.clip_planes) require(is_finite(plane), "a clip plane overflows");
  if (const auto& blend = state.ops.blend) {
    require(blend->dst != BlendFactor::src_alpha_saturate &&
                blend->dst_alpha != BlendFactor::src_alpha_saturate,
            "blend: src_alpha_saturate is a source factor only");
  }
  if (const auto& fog = state.fog; fog && !state.shaders.has(shader::Stage::fragment)) {
    require(fog->density >= 0, "fog.density must not be negative");
    require(fog->mode != FogMode::linear || fog->start != fog->end,
            "fog.start and fog.end must differ");
  }
  require(state.lines.width > 0 && state.lines.width <= limits::line_width,
          "lines are {} samples wide, and must be above 0 and up to {}", state.lines.width,
          limits::line_width);
  require(state.points.size > 0 && state.points.size <= limits::point_size,
          "points are {} samples wide, and must be above 0 and up to {}", state.points.size,
          limits::point_size);
  if (const auto& stipple = state.lines.stipple) {
    require(stipple->factor >= 1 && stipple->factor <= 256,
            "line_stipple's factor must be from 1 to 256");
  }
  for (const TextureHandle& texture : state.shaders.textures) {
    if (texture) validate_texture(*texture);
  }
  if (state.shaders.has(shader::Stage::fragment)) {  // whose units need no textures
    const auto* fixed = std::get_if<FixedFunction>(&state.shading);
    require(fixed != nullptr, "a user's shaders take the place of fixed function only");
    if (fixed->lighting && !state.shaders.has(shader::Stage::vertex))
      validate_lighting(*fixed->lighting);
    return;
  }
  std::visit([&](const auto& shading) { validate_shading(shading, primitives); }, state.shading);
}

void validate_draw(const Draw& draw) {
  require(draw.primitives != nullptr, "needs a mesh");
  require(is_finite(draw.modelview) && is_finite(draw.projection),
          "its transform or the camera's overflows; use smaller numbers");
  require(!draw.viewport ||
              std::max(draw.viewport->size.x, draw.viewport->size.y) <= limits::sample_side,
          "a viewport may be up to {} a side", limits::sample_side);
  const DepthRange& range = draw.depth_range;
  require(std::min(range.near, range.far) >= 0 && std::max(range.near, range.far) <= 1,
          "the depth range must lie from 0 to 1");
  validate_state(*draw.state, *draw.primitives);
}

void validate_pass(const RenderPass& pass) {
  require(std::min(pass.size.x, pass.size.y) >= 1 &&
              std::max(pass.size.x, pass.size.y) <= limits::sample_side,
          "a pass is {}x{}; each side must be from 1 to {}", pass.size.x, pass.size.y,
          limits::sample_side);
  require(pass.samples == 1 || pass.samples == 4, "msaa must be 1 or 4");
  const auto validate_buffer = [&](const TexelsHandle& buffer, Aspect aspect) {
    if (!buffer) return;
    require(buffer->is_target() && buffer->size == pass.size && buffer->samples == pass.samples,
            "a pass's buffers must be targets of its size and its samples");
    require(layout_of(buffer->format).aspect == aspect,
            "a pass's buffer has the format of another attachment");
    require(!tests_gbuffer_apart(pass),
            "a pass with a G-buffer can have buffers only without msaa and edges");
  };
  require(!pass.colors.empty() && pass.colors.size() <= most_color_attachments,
          "a pass takes 1 to {} colour attachments", most_color_attachments);
  for (const ColorAttachment& color : pass.colors) {
    validate_buffer(color.buffer, Aspect::color);
    require(
        color.is_stored() || (&color == &pass.colors[0] && format_of(color) == BufferFormat::rgba8),
        "only a pass's first colours, in rgba8, may go unstored");
    require(format_of(color) != BufferFormat::rgb9_e5, "nothing can be drawn in rgb9_e5");
  }
  validate_buffer(pass.depth.buffer, Aspect::depth);
  validate_buffer(pass.stencil.buffer, Aspect::stencil);
  require(std::ranges::is_sorted(pass.clears, {}, &Clear::draws_before) &&
              (pass.clears.empty() || pass.clears.back().draws_before <= pass.draws.size()),
          "a pass's clears must be in order, among its draws");
}

}  // namespace

void validate_size(const Frame& frame) {
  const int longest = std::max(frame.size.x, frame.size.y);
  require(std::min(frame.size.x, frame.size.y) >= 1 && longest <= limits::image_side,
          "the image is {}x{}; each side must be from 1 to {}", frame.size.x, frame.size.y,
          limits::image_side);
  require(frame.sample_grid >= 1 && frame.sample_grid <= 4, "samples must be 1, 4, 9 or 16");
  require(longest * frame.sample_grid <= limits::sample_side,
          "the image is {} samples across, and the limit is {}; use fewer samples",
          longest * frame.sample_grid, limits::sample_side);
}

void validate(const Frame& frame) {
  validate_size(frame);
  require(!frame.passes.empty() && frame.passes.back().size == frame.size * frame.sample_grid,
          "a frame's last pass must have the size of its picture");
  require(frame.draw_count() <= limits::draws, "the frame has {} draws; the limit is {}",
          frame.draw_count(), limits::draws);
  std::int64_t primitives = 0;
  for (const RenderPass& pass : frame.passes) {
    validate_pass(pass);
    require(!pass.gbuffer || frame.sample_grid == 1 || &pass != &frame.passes.back(),
            "a supersampled picture's G-buffer needs a pass of its own");
    for (const Draw& draw : pass.draws) {
      try {
        validate_draw(draw);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", draw.label, error.what()));
      }
      primitives += static_cast<std::int64_t>(draw.primitives->count());
    }
  }
  require(format_of(frame.passes.back().colors[0]) == BufferFormat::rgba8,
          "a frame's picture must be in rgba8");
  require(primitives <= limits::triangles, "the frame has {} triangles; the limit is {}",
          primitives, limits::triangles);
}

}  // namespace rc
