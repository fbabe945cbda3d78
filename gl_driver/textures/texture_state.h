// The texture units of a context (tables 6.15 to 6.19).
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/limits.h"
#include "frame/texture_unit.h"
#include "gl_driver/api/names.h"
#include "shader/linked.h"

namespace rc::gl {

struct Context;
class TextureObject;
struct SamplerObject;

using TextureNames = Names<TextureObject>;
using SamplerNames = Names<SamplerObject>;

// Fixed function has only the first limits::texture_units of them.
inline constexpr int stage_image_units = 32;
inline constexpr int image_units = 3 * stage_image_units;

// A unit's number, for state that only those have.
inline int coordinate_set_of(int unit) {
  require(unit < limits::texture_units, GL_INVALID_OPERATION,
          "the active unit has no texture coordinates");
  return unit;
}

// Something for each TextureTarget.
template <class T>
struct ForEachTarget : std::array<T, 10> {
  T& operator[](TextureTarget target) { return this->at(static_cast<std::size_t>(target)); }
  const T& operator[](TextureTarget target) const {
    return this->at(static_cast<std::size_t>(target));
  }
};

struct TexGenState {
  bool enabled = false;
  TexGenMode mode = TexGenMode::eye_linear;
  vec4 object_plane{0};
  vec4 eye_plane{0};
};

struct UnitState {
  ForEachTarget<bool> enabled{};
  ForEachTarget<std::shared_ptr<TextureObject>> bound;
  std::shared_ptr<SamplerObject> sampler;
  std::array<TexGenState, 4> texgen{{{.object_plane = {1, 0, 0, 0}, .eye_plane = {1, 0, 0, 0}},
                                     {.object_plane = {0, 1, 0, 0}, .eye_plane = {0, 1, 0, 0}}}};
  TextureUnit environment;  // its crossbar sources have GL's numbers
};

struct TextureState {
  TextureState();

  UnitState& active_unit() { return units[active]; }

  int active_coordinate_set() const { return coordinate_set_of(active); }

  int active = 0;
  int used_units = 1;  // the others are as they started
  std::array<UnitState, image_units> units;
  bool seamless_cube_maps = false;
  ForEachTarget<std::shared_ptr<TextureObject>> defaults;
  ForEachTarget<std::shared_ptr<TextureObject>> proxies;
};

// The units of a draw, each with its matrix, and its number for `uv_set`. Asked for only after
// Context::changed(stale::textures). It may flush.
std::vector<TextureUnit> texture_units(Context& c);

// What a shader's sampler of this type reads from an image unit; null for (0, 0, 0, 1). Asked for
// after Context::changed(stale::textures), and for a buffer's sampler at every draw. It may flush.
TextureHandle sampled_texture(Context& c, int unit, shader::SamplerShape shape, bool is_scalar);

// Any unit, enabled or not, with only what makes its coordinates: `uv_set`, `texgen` and `matrix`.
TextureUnit coordinate_unit(const Context& c, int unit);

}  // namespace rc::gl
