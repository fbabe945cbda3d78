// One GLSL program for each variant of a lighting model, compiled when it is first drawn.
#pragma once

#include <array>
#include <compare>
#include <map>

#include "base/limits.h"
#include "frame/frame.h"
#include "gl_backend/api.h"
#include "gl_backend/shadow.h"

namespace rc::gl {

inline constexpr int base_map_unit = 0;
inline constexpr int normal_map_unit = 1;

// NOLINTBEGIN(modernize-use-nullptr): clang-tidy 14 takes the 0 in a defaulted <=> for a pointer
struct LightKind {
  bool positional = false;
  bool attenuated = false;
  bool spot = false;
  auto operator<=>(const LightKind&) const = default;
};

struct ProgramVariant {
  Highlight highlight = Highlight::phong;
  bool per_pixel = false;
  bool color_material = false;
  bool two_side = false;
  bool base_color = false;
  bool base_alpha = false;  // the base map has nothing but alpha
  bool normal_map = false;
  bool flip_green = false;
  bool clipped = false;
  int light_count = 0;
  std::array<LightKind, limits::lights> lights{};
  auto operator<=>(const ProgramVariant&) const = default;
};
// NOLINTEND(modernize-use-nullptr)

// The context must be current.
class Programs {
 public:
  Programs(const Api& api, bool has_glsl) : gl(api), has_glsl_(has_glsl) {}

  void use(const LightingModel& model, bool clipped);
  void use_fixed_function() { bind(0); }

 private:
  struct Program {
    GLuint name = 0;
    GLint surface_location = -1;
    Shadow<vec3> surface;
  };

  Program build(const ProgramVariant& variant);
  void bind(GLuint name);

  const Api& gl;
  bool has_glsl_;
  GLuint bound_ = 0;
  std::map<ProgramVariant, Program> programs_;
};

}  // namespace rc::gl
