// The texture units: bindings, coordinate generation, matrices and environments.
#pragma once

#include <array>
#include <vector>

#include "frame/shading.h"
#include "gl_backend/resources.h"
#include "gl_backend/transform_state.h"

namespace rc::gl {

class TextureState {
 public:
  TextureState(const Api& api, Resources& resources, TransformState& transform, int unit_count)
      : gl(api), resources_(resources), transform_(transform), unit_count_(unit_count) {}

  void apply(const std::vector<TextureUnit>& units);

  // All that a shader needs of a unit.
  void bind(int index, const TextureHandle& texture);

 private:
  struct Unit {
    Shadow<GLenum> enabled_target;
    Shadow<const Texture*> texture;
    std::array<Shadow<std::optional<TexGen>>, 4> texgen;
    Shadow<mat4> matrix;
    Shadow<TextureEnv> env;
    Shadow<vec4> color;
    Shadow<Combiner> rgb;
    Shadow<Combiner> alpha;
  };

  // Whether `value` is news to GL. If so, makes the unit the active one.
  template <class T>
  bool change(int index, Shadow<T>& shadow, const T& value);

  void enable(int index, GLenum target);
  void set_coordinates(int index, const TextureUnit& unit);
  void set_environment(int index, const TextureUnit& unit);

  const Api& gl;
  Resources& resources_;
  TransformState& transform_;
  int unit_count_;
  Shadow<int> active_;
  std::array<Unit, limits::texture_units> units_;
};

}  // namespace rc::gl
