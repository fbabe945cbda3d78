// The texture units: bindings, coordinate generation, matrices and environments.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "frame/shading.h"
#include "frame/user_shaders.h"
#include "gl_backend/objects/textures.h"
#include "gl_backend/state/transform_state.h"

namespace rc::gl {

// A shader has the units below this for its own maps. Each light's shadow map comes after them.
inline constexpr int first_shadow_unit = 16;

class TextureState {
 public:
  TextureState(const Api& api, Textures& textures, TransformState& transform, int unit_count,
               float frame_lod_bias)
      : gl(api),
        textures_(textures),
        transform_(transform),
        unit_count_(unit_count),
        frame_lod_bias_(frame_lod_bias) {}

  void apply(const std::vector<TextureUnit>& units);

  // Each sampler gets the unit of its number, and the built-in uniforms their defaults.
  void apply(const UserShaders& shaders);

  // All that a shader needs of a unit. The second is as in Textures.
  void bind(int index, const Texture& texture, Encoding encoding = Encoding::linear,
            float lod_bias = 0);
  void bind(int index, const std::shared_ptr<const void>& source, const Textures::Upload& upload);

  // After a pass, which may have changed what a texture shows.
  void forget_bindings();

 private:
  struct ImageUnit {
    Cached<std::pair<const void*, Encoding>> source;
    Cached<float> lod_bias;
  };

  struct Unit {
    Cached<std::optional<TextureTarget>> enabled_target;
    Cached<bool> point_sprite;
    std::array<Cached<std::optional<TexGen>>, 4> texgen;
    Cached<mat4> matrix;
    Cached<TextureEnv> env;
    Cached<vec4> color;
    Cached<Combiner> rgb;
    Cached<Combiner> alpha;
  };

  // Whether `value` is news to GL. If so, makes the unit the active one.
  template <class T>
  bool change(int index, Cached<T>& cached, const T& value);

  void enable(int index, std::optional<TextureTarget> target);
  void set_coordinates(int index, const TextureUnit& unit);
  void set_environment(int index, const TextureUnit& unit);

  const Api& gl;
  Textures& textures_;
  TransformState& transform_;
  int unit_count_;
  float frame_lod_bias_;
  Cached<int> active_;
  std::array<Unit, limits::texture_units> units_;
  std::array<ImageUnit, 2 * limits::samplers> images_;
};

}  // namespace rc::gl
