// Lights and material. The shaders read the same state as fixed function does.
#pragma once

#include <optional>
#include <utility>

#include "frame/shading.h"
#include "gl_backend/glsl/shader_source.h"
#include "gl_backend/state/transform_state.h"

namespace rc::gl {

class LightingState {
 public:
  LightingState(const Api& api, TransformState& transform) : gl(api), transform_(transform) {}

  void apply(const FixedFunction& shading);
  void apply(const ShaderSource& shader);
  void apply(const FixedFunction& shading, const UserShaders& shaders);

 private:
  using Tracking = std::pair<GLenum, GLenum>;

  void set_lights(const Lights& lights);
  void set_tracking(const std::optional<Tracking>& tracking);
  void set_materials(const Material& front, const Material& back);
  void set_shade_model(ShadeModel model);
  void set_shader_two_side(bool is_two_sided);

  const Api& gl;
  TransformState& transform_;
  Cached<bool> enabled_;
  Cached<const Lights*> lights_;
  bool are_idle_lights_dark_ = false;
  Cached<std::pair<Material, Material>> materials_;
  Cached<std::optional<Tracking>> tracking_;
  Cached<bool> local_viewer_;
  Cached<bool> two_side_;
  Cached<bool> shader_two_side_;
  Cached<bool> separate_specular_;
  Cached<ShadeModel> shade_model_;
};

}  // namespace rc::gl
