#include "gl_backend/state/lighting_state.h"

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"
#include "frame/gl_tokens.h"

namespace rc::gl {
namespace {

// Directions are given as unit vectors, so that a shader need not normalise them at each pixel.
vec4 unit_direction(const vec3& direction) { return {glm::normalize(dvec3(direction)), 0}; }

void set_light(const Api& gl, GLenum name, const Light& light) {
  const auto set = [&](GLenum parameter, const vec4& value) {
    gl.Lightfv(name, parameter, &value[0]);
  };
  set(GL_POSITION, light.position.w != 0 ? light.position : unit_direction(light.position));
  set(GL_AMBIENT, {light.ambient, 1});
  set(GL_DIFFUSE, {light.diffuse, 1});
  set(GL_SPECULAR, {light.specular, 1});
  gl.Lightf(name, GL_CONSTANT_ATTENUATION, light.attenuation[0]);
  gl.Lightf(name, GL_LINEAR_ATTENUATION, light.attenuation[1]);
  gl.Lightf(name, GL_QUADRATIC_ATTENUATION, light.attenuation[2]);
  const Spot spot = light.spot.value_or(Spot{.cutoff = 180});
  set(GL_SPOT_DIRECTION, unit_direction(spot.direction));
  gl.Lightf(name, GL_SPOT_CUTOFF, spot.cutoff);
  gl.Lightf(name, GL_SPOT_EXPONENT, spot.exponent);
}

void set_material(const Api& gl, GLenum face, const Material& material) {
  const auto set = [&](GLenum parameter, const vec4& value) {
    gl.Materialfv(face, parameter, &value[0]);
  };
  set(GL_AMBIENT, {material.ambient, 1});
  set(GL_DIFFUSE, material.diffuse);
  set(GL_SPECULAR, {material.specular, 1});
  set(GL_EMISSION, {material.emission, 1});
  gl.Materialf(face, GL_SHININESS, material.shininess);
}

// The arguments of glColorMaterial.
std::optional<std::pair<GLenum, GLenum>> tracking_of(const Lighting& lighting) {
  const TrackedColor front = lighting.tracked[0];
  const TrackedColor back = lighting.two_side ? lighting.tracked[1] : front;
  if (!lighting.color_material || std::min(front, back) == TrackedColor::none) return std::nullopt;
  if (front == back) return {{GL_FRONT_AND_BACK, to_gl(front)}};
  if (back == TrackedColor::none) return {{GL_FRONT, to_gl(front)}};
  if (front == TrackedColor::none) return {{GL_BACK, to_gl(back)}};
  throw BackendError("OpenGL cannot track one colour in front and another behind");
}

// At a shininess of exactly 0, Mesa gives a light that fades a highlight of N.L to the power N.L.
Material without_mesa_shortcut(Material material, const Lights& lights) {
  const auto fades = [](const Light& light) {
    return light.spot || light.attenuation != vec3(1, 0, 0);
  };
  if (material.shininess == 0 && material.specular != vec3(0) &&
      std::ranges::any_of(lights.sources, fades)) {
    material.shininess = 1e-20F;
  }
  return material;
}

Material within_gl_limits(Material material, const shader::Linked& program) {
  const auto is_shininess = [](const shader::Uniform& uniform) {
    return uniform.name.starts_with("gl_") && uniform.name.ends_with(".shininess");
  };
  if (material.shininess > 128 && std::ranges::any_of(program.uniforms, is_shininess)) {
    throw BackendError(
        "OpenGL's gl_FrontMaterial has a shininess of up to 128; lower it, or use a uniform");
  }
  material.shininess = std::min(material.shininess, 128.0F);
  return material;
}

}  // namespace

void LightingState::apply(const FixedFunction& shading) {
  set_shade_model(shading.shade_model);
  const std::optional<Lighting>& lighting = shading.lighting;
  if (enabled_.change(lighting.has_value())) gl.set_enabled(GL_LIGHTING, lighting.has_value());
  if (!lighting) return;
  set_lights(*lighting->lights);
  set_tracking(tracking_of(*lighting));
  const Material& back = lighting->back_material ? *lighting->back_material : lighting->material;
  set_materials(without_mesa_shortcut(lighting->material, *lighting->lights),
                without_mesa_shortcut(back, *lighting->lights));
  if (two_side_.change(lighting->two_side)) {
    gl.LightModeli(GL_LIGHT_MODEL_TWO_SIDE, lighting->two_side);
  }
  if (local_viewer_.change(lighting->local_viewer)) {
    gl.LightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, lighting->local_viewer);
  }
  if (separate_specular_.change(shading.separate_specular)) {
    gl.LightModeli(GL_LIGHT_MODEL_COLOR_CONTROL,
                   shading.separate_specular ? GL_SEPARATE_SPECULAR_COLOR : GL_SINGLE_COLOR);
  }
}

void LightingState::apply(const ShaderSource& shader) {
  set_shade_model(shader.shade_model);
  set_shader_two_side(shader.has_back_colors);
  if (shader.lights != nullptr) set_lights(*shader.lights);
  if (shader.material == nullptr) return;
  Material material = *shader.material;
  material.shininess = 0;  // GL stops at 128, so the shaders have a uniform for it
  set_tracking(std::nullopt);
  set_materials(material, material);
}

void LightingState::apply(const FixedFunction& shading, const UserShaders& shaders) {
  set_shade_model(shading.shade_model);
  set_shader_two_side(shaders.is_two_sided);
  static const Lighting unlit{std::make_shared<const Lights>(), {.shininess = 0}};
  const Lighting& lighting = shading.lighting ? *shading.lighting : unlit;
  set_lights(*lighting.lights);
  // A shader sees a light whether it is enabled or not.
  if (!std::exchange(are_idle_lights_dark_, true)) {
    transform_.enter_eye_space();
    for (auto i = lighting.lights->sources.size(); i < limits::lights; ++i) {
      set_light(gl, GL_LIGHT0 + i,
                {.position = {0, 0, 1, 0}, .diffuse = vec3(0), .specular = vec3(0)});
    }
  }
  set_tracking(std::nullopt);
  const Material material = within_gl_limits(lighting.material, *shaders.program);
  set_materials(material, material);
}

void LightingState::set_lights(const Lights& lights) {
  if (!lights_.change(&lights)) return;
  are_idle_lights_dark_ = false;
  transform_.enter_eye_space();
  const vec4 ambient(lights.ambient, 1);
  gl.LightModelfv(GL_LIGHT_MODEL_AMBIENT, &ambient[0]);
  for (int i = 0; i < limits::lights; ++i) {
    const bool used = i < std::ssize(lights.sources);
    if (used) set_light(gl, GL_LIGHT0 + i, lights.sources[i]);
    gl.set_enabled(GL_LIGHT0 + i, used);
  }
}

void LightingState::set_tracking(const std::optional<Tracking>& tracking) {
  if (!tracking_.change(tracking)) return;
  if (tracking) gl.ColorMaterial(tracking->first, tracking->second);
  gl.set_enabled(GL_COLOR_MATERIAL, tracking.has_value());
  materials_.forget();  // while it is on, the vertex colour overwrites the material
}

void LightingState::set_materials(const Material& front, const Material& back) {
  if (!materials_.change({front, back})) return;
  set_material(gl, GL_FRONT_AND_BACK, front);
  if (back != front) set_material(gl, GL_BACK, back);
}

void LightingState::set_shade_model(ShadeModel model) {
  if (shade_model_.change(model)) gl.ShadeModel(to_gl(model));
}

void LightingState::set_shader_two_side(bool is_two_sided) {
  if (!shader_two_side_.change(is_two_sided)) return;
  gl.set_enabled(GL_VERTEX_PROGRAM_TWO_SIDE, is_two_sided);
}

}  // namespace rc::gl
