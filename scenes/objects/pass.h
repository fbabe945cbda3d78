// A fixed-function draw of an object, as a scene writes it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "frame/frame.h"
#include "scenes/animated.h"
#include "scenes/textures/texture_library.h"
#include "scenes/view.h"

namespace rc {

RC_ENUM(PlaneSpace, eye, world, object)

struct Generator {
  TexGenMode mode = TexGenMode::eye_linear;
  dvec4 plane{0};
  PlaneSpace space = PlaneSpace::eye;  // of an eye_linear plane
};

using Generators = std::array<std::optional<Generator>, 4>;  // s, t, r, q

struct PassUnit : TextureUnit {
  Generators generators;
};

struct Pass : FragmentOps {
  bool lighting = false;
  bool color_material = false;
  bool two_side = false;
  bool separate_specular = false;
  vec4 color{1};
  ShadeModel shade_model = ShadeModel::smooth;
  FrontFace front_face = FrontFace::ccw;
  Cull cull = Cull::none;
  std::vector<PassUnit> units;
  PolygonOffset polygon_offset;
  std::optional<Fog> fog;
  std::vector<dvec4> clip_planes;  // in world space
};

Animated<Pass> read_pass(const Node& node, TextureLibrary& textures);

// With the plane in the space that GL keeps it in.
TexGen resolve(const Generator& generator, const View& view, const Pose& pose);

DrawState state_of(const Pass& pass, const Material& material, const View& view, const Pose& pose);

}  // namespace rc
