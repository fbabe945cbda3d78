#include "gl_backend/lighting_state.h"

#include <algorithm>

#include "base/limits.h"
#include "gl_backend/enums.h"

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

}  // namespace

void LightingState::apply(const FixedFunction& shading) {
  set_shade_model(shading.shade_model);
  const std::optional<Lighting>& lighting = shading.lighting;
  if (enabled_.change(lighting.has_value())) gl.set_enabled(GL_LIGHTING, lighting.has_value());
  if (!lighting) return;
  set_lights(*lighting->lights);
  set_material(without_mesa_shortcut(lighting->material, *lighting->lights),
               lighting->color_material);
  if (two_side_.change(lighting->two_side)) {
    gl.LightModeli(GL_LIGHT_MODEL_TWO_SIDE, lighting->two_side);
  }
  if (separate_specular_.change(shading.separate_specular)) {
    gl.LightModeli(GL_LIGHT_MODEL_COLOR_CONTROL,
                   shading.separate_specular ? GL_SEPARATE_SPECULAR_COLOR : GL_SINGLE_COLOR);
  }
}

void LightingState::apply(const LightingModel& shading) {
  set_shade_model(ShadeModel::smooth);
  set_lights(*shading.lighting.lights);
  Material material = shading.lighting.material;
  material.shininess = 0;  // GL stops at 128, so the shaders have a uniform for it
  set_material(material, false);
  const bool two_colors = shading.lighting.two_side && !shading.per_pixel;
  if (shader_two_side_.change(two_colors)) gl.set_enabled(GL_VERTEX_PROGRAM_TWO_SIDE, two_colors);
}

void LightingState::set_lights(const Lights& lights) {
  if (!lights_.change(&lights)) return;
  transform_.enter_eye_space();
  const vec4 ambient(lights.ambient, 1);
  gl.LightModelfv(GL_LIGHT_MODEL_AMBIENT, &ambient[0]);
  for (int i = 0; i < limits::lights; ++i) {
    const bool used = i < std::ssize(lights.sources);
    if (used) set_light(gl, GL_LIGHT0 + i, lights.sources[i]);
    gl.set_enabled(GL_LIGHT0 + i, used);
  }
}

void LightingState::set_material(const Material& material, bool color_material) {
  if (color_material_.change(color_material)) {
    gl.set_enabled(GL_COLOR_MATERIAL, color_material);
    material_.forget();  // while it is on, the vertex colour overwrites the material
  }
  if (!material_.change(material)) return;
  const auto set = [&](GLenum parameter, const vec4& value) {
    gl.Materialfv(GL_FRONT_AND_BACK, parameter, &value[0]);
  };
  set(GL_AMBIENT, {material.ambient, 1});
  set(GL_DIFFUSE, material.diffuse);
  set(GL_SPECULAR, {material.specular, 1});
  set(GL_EMISSION, {material.emission, 1});
  gl.Materialf(GL_FRONT_AND_BACK, GL_SHININESS, material.shininess);
}

void LightingState::set_shade_model(ShadeModel model) {
  if (shade_model_.change(model)) gl.ShadeModel(to_gl(model));
}

}  // namespace rc::gl
