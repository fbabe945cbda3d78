// A technique turns a part of an object into draws.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "frame/frame.h"
#include "scenes/material.h"
#include "scenes/view.h"

namespace rc {

// How translucent objects and overlays blend.
inline constexpr Blend blend_over{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha,
                                  BlendFactor::one, BlendFactor::one_minus_src_alpha};

inline TextureUnit modulating(TextureHandle texture) { return {.texture = std::move(texture)}; }

// One part of an object in one frame, and the place for its draws. Units that have no texture are
// left out, so that a technique can list its optional maps.
struct Shot {
  const View& view;
  const Pose& pose;
  Finish finish;
  bool two_side;
  const Draw& blank;
  std::vector<Draw>& draws;

  const Mesh& mesh() const { return *blank.mesh; }
  Lighting lighting() const;

  // Diffuse, or white if the material has none, and then the units.
  FixedFunction unlit(std::initializer_list<TextureUnit> units) const;

  // Ambient and diffuse light at the vertices, and then the units.
  FixedFunction lambert(std::initializer_list<TextureUnit> units) const;

  // From each vertex toward the first light: a unit vector in the vertex's tangent frame.
  std::vector<vec3> light_in_tangent_space() const;

  Draw& add(Shading shading) const;
  void add_blended(Shading shading, BlendFactor src, BlendFactor dst) const;
};

class Surface;
using Painter = std::function<void(const Shot&)>;

struct Technique {
  std::string_view name;
  Painter (*prepare)(Surface&);  // takes what the technique needs, once, while the scene loads
  int passes = 1;                // at least
};

std::span<const Technique> techniques();

// The JSON of scenes/builtin/<name>.json.
std::string_view builtin_scene(const Technique& technique);

}  // namespace rc
