// The names by which a shader is given a scene's data: three.js's, Shadertoy's and The Book of
// Shaders'.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "frame/user_shaders.h"
#include "scenes/material.h"
#include "scenes/view.h"

namespace rc {

struct MeshAttribute {
  std::string_view name;
  int number;
};

inline constexpr MeshAttribute mesh_attributes[] = {
    {"position", attribute::position}, {"normal", attribute::normal},
    {"uv", attribute::texcoord},       {"uv1", attribute::texcoord + 1},
    {"tangent", attribute::tangent},   {"color", attribute::color}};

// By its name. A layout qualifier may have given the input another number.
std::optional<int> mesh_attribute_of(const shader::VertexInput& input);

// One part of an object in one view.
struct ShaderContext {
  const View& view;
  const Pose& pose;
  const MaterialFactors& material;
  double start = 0;                      // the object's `time`
  vec4 paint{-1};                        // see Adjustments
  const UserShaders* shaders = nullptr;  // with their textures
};

// A value that is found anew for each draw.
struct Supply {
  std::string_view name;
  std::string_view type;                 // the usual one; a vector of another length will do too
  dmat4 (*value)(const ShaderContext&);  // a vector, or each element of an array, is a column

  bool fits(const shader::Uniform& uniform) const;
};

// For a uniform of that name, unless the scene sets it.
std::span<const Supply> supplied_uniforms();

// For a uniform whose value is that name.
std::span<const Supply> material_numbers();

}  // namespace rc
