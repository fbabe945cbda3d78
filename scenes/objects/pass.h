// One draw of an object, as a scene writes it.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "frame/draw.h"
#include "scenes/animated.h"
#include "scenes/material.h"
#include "scenes/view.h"

namespace rc {

struct Shader;

RC_ENUM(PlaneSpace, eye, world, object)

struct Generator {
  TexGenMode mode = TexGenMode::eye_linear;
  dvec4 plane{0};
  PlaneSpace space = PlaneSpace::eye;  // of an eye_linear plane
};

using Generators = std::array<std::optional<Generator>, 4>;  // s, t, r, q

struct PassUnit : TextureUnit {
  Generators generators;
  std::optional<MaterialMap> map;  // in place of the texture
};

// A map of one part's material, as a unit takes it.
struct PassMap {
  TextureHandle texture;
  int uv_set = 0;
  mat4 matrix{1};
};

using PassMaps = std::map<MaterialMap, PassMap>;

// In pixels of the picture.
struct Strokes {
  std::optional<float> line_width;
  std::optional<float> point_size;
};

struct Pass : FragmentOps, Strokes {
  bool lighting = false;
  bool color_material = false;
  bool two_side = false;
  bool separate_specular = false;
  vec4 color{1};
  ShadeModel shade_model = ShadeModel::smooth;
  FrontFace front_face = FrontFace::ccw;
  Cull cull = Cull::none;
  PolygonMode polygon_mode = PolygonMode::fill;
  std::optional<LineStipple> line_stipple;
  std::optional<dvec3> point_attenuation;
  std::vector<PassUnit> units;
  std::shared_ptr<const Shader> shader;  // in place of lighting and units
  PolygonOffset polygon_offset;
  std::optional<Fog> fog;
  std::vector<dvec4> clip_planes;  // in world space
};

// With the plane in the space that GL keeps it in.
TexGen resolve(const Generator& generator, const View& view, const Pose& pose);

// All but its strokes and its shader.
DrawState state_of(const Pass& pass, const Material& material, const PassMaps& maps,
                   const View& view, const Pose& pose);

}  // namespace rc
