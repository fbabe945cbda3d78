// Lights and material. The shaders read the same state as fixed function does.
#pragma once

#include "frame/shading.h"
#include "gl_backend/transform_state.h"

namespace rc::gl {

class LightingState {
 public:
  LightingState(const Api& api, TransformState& transform) : gl(api), transform_(transform) {}

  void apply(const FixedFunction& shading);
  void apply(const LightingModel& shading);

 private:
  void set_lights(const Lights& lights);
  void set_material(const Material& material, bool color_material);
  void set_shade_model(ShadeModel model);

  const Api& gl;
  TransformState& transform_;
  Shadow<bool> enabled_;
  Shadow<const Lights*> lights_;
  Shadow<Material> material_;
  Shadow<bool> color_material_;
  Shadow<bool> two_side_;
  Shadow<bool> shader_two_side_;
  Shadow<bool> separate_specular_;
  Shadow<ShadeModel> shade_model_;
};

}  // namespace rc::gl
