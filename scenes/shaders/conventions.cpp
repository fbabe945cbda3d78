#include "scenes/shaders/conventions.h"

#include <algorithm>

#include "frame/nudge_uniforms.h"
#include "scenes/shaders/stage_text.h"

namespace rc {
namespace {

using Context = const ShaderContext&;

dmat4 in_columns(const dvec4& value) { return {value, value, value, value}; }
dmat4 in_columns(const dvec3& value) { return in_columns(dvec4(value, 1)); }
dmat4 in_columns(double value) { return in_columns(dvec4(value)); }

dmat4 zeros(Context /*unused*/) { return dmat4(0); }
dmat4 resolution(Context c) { return in_columns(dvec3(c.view.size, 1)); }
dmat4 seconds(Context c) { return in_columns(c.start + c.view.frame / c.view.fps); }

dmat4 normal_matrix(Context c) {
  return glm::transpose(glm::inverse(glm::dmat3(c.pose.mesh_to_eye)));
}

// Zero if it has no texture.
dvec4 texture_size(Context c, std::string_view sampler) {
  for (const shader::Uniform& uniform : c.shaders->program->uniforms) {
    if (uniform.name != sampler || !uniform.type.sampler) continue;
    if (const TextureHandle& texture = c.shaders->textures[uniform.first])
      return {texture->size(), 1, 0};
  }
  return dvec4(0);
}

dmat4 channel_resolutions(Context c) {
  return {texture_size(c, "iChannel0"), texture_size(c, "iChannel1"), texture_size(c, "iChannel2"),
          texture_size(c, "iChannel3")};
}

}  // namespace

std::optional<int> mesh_attribute_of(const shader::VertexInput& input) {
  const auto* found =
      std::ranges::find(mesh_attributes, without_own_prefix(input.name), &MeshAttribute::name);
  return found == std::end(mesh_attributes) ? std::nullopt : std::optional(found->number);
}

bool Supply::fits(const shader::Uniform& uniform) const {
  const std::string own = type_of(uniform);
  const auto is_vector = [](std::string_view text) {
    return text.size() == 4 && text.starts_with("vec");
  };
  return own == type || (is_vector(own) && is_vector(type)) || (own == "float" && type == "int");
}

std::span<const Supply> supplied_uniforms() {
  static constexpr Supply table[] = {
      {"modelMatrix", "mat4",
       [](Context c) { return c.pose.object_to_world * c.pose.mesh_to_object; }},
      {"viewMatrix", "mat4", [](Context c) { return c.view.world_to_eye; }},
      {"modelViewMatrix", "mat4", [](Context c) { return c.pose.mesh_to_eye; }},
      {"projectionMatrix", "mat4", [](Context c) { return dmat4(c.view.projection); }},
      {"normalMatrix", "mat3", normal_matrix},
      {"cameraPosition", "vec3", [](Context c) { return in_columns(c.view.eye_to_world[3]); }},

      {"iResolution", "vec3", resolution},
      {"iTime", "float", seconds},
      {"iTimeDelta", "float", [](Context c) { return in_columns(1 / c.view.fps); }},
      {"iFrameRate", "float", [](Context c) { return in_columns(c.view.fps); }},
      {"iFrame", "int", [](Context c) { return in_columns(c.view.frame); }},
      {"iMouse", "vec4", zeros},
      {"iDate", "vec4", [](Context) { return in_columns(dvec4(2000, 0, 1, 0)); }},
      {"iSampleRate", "float", [](Context) { return in_columns(44100); }},
      {"iChannelTime", "float[4]", seconds},
      {"iChannelResolution", "vec3[4]", channel_resolutions},

      {"u_resolution", "vec2", resolution},
      {"u_time", "float", seconds},
      {"u_mouse", "vec2", zeros},
      {"u_tex0Resolution", "vec2", [](Context c) { return in_columns(texture_size(c, "u_tex0")); }},
      {"u_tex1Resolution", "vec2", [](Context c) { return in_columns(texture_size(c, "u_tex1")); }},

      {"rc_grid", "float", [](Context c) { return in_columns(c.view.sample_grid); }},
      {"rc_paint", "vec4", [](Context c) { return in_columns(dvec4(c.paint)); }},
      {clip_shift_uniform, "vec2", zeros},
      {pixel_shift_uniform, "vec2", zeros},
  };
  return table;
}

std::span<const Supply> material_numbers() {
  static constexpr Supply table[] = {
      {"ambient", "vec3", [](Context c) { return in_columns(dvec3(c.material.ambient)); }},
      {"diffuse", "vec4", [](Context c) { return in_columns(dvec4(c.material.diffuse)); }},
      {"specular", "vec3", [](Context c) { return in_columns(dvec3(c.material.specular)); }},
      {"emission", "vec3", [](Context c) { return in_columns(dvec3(c.material.emission)); }},
      {"shininess", "float", [](Context c) { return in_columns(c.material.shininess); }},
      {"roughness", "float", [](Context c) { return in_columns(c.material.roughness); }},
      {"metallic", "float", [](Context c) { return in_columns(*c.material.metallic); }},
      {"ior", "float", [](Context c) { return in_columns(*c.material.ior); }},
      {"emboss", "float", [](Context c) { return in_columns(c.material.emboss); }},
      {"bump_scale", "float", [](Context c) { return in_columns(c.material.bump_scale); }},
      {"flip_green", "bool", [](Context c) { return in_columns(c.material.flip_green ? 1 : 0); }},
  };
  return table;
}

}  // namespace rc
