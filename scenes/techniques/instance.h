// What a technique works on in each frame, and the pieces that it builds its passes from.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "frame/draw.h"
#include "frame/mesh.h"
#include "scenes/material.h"
#include "scenes/view.h"

namespace rc {

// How translucent objects and overlays blend.
inline constexpr Blend blend_over{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha,
                                  BlendFactor::one, BlendFactor::one_minus_src_alpha};

inline TextureUnit modulating(TextureHandle texture) { return {.texture = std::move(texture)}; }

// The unit with a combiner for its colour. It passes alpha through.
TextureUnit combining(TextureHandle texture, CombineFunc func, CombineSource first,
                      CombineSource second);

// One of the draws that make up an instance.
struct TechniquePass {
  TechniquePass(const MeshHandle& mesh, Shading&& shading);

  PrimitivesHandle primitives;
  DrawState state;
  std::string note;        // for the end of its label
  bool is_surface = true;  // it gives the part's depth, normals and id

  // Gives the pass primitives of its own, whose attributes can be replaced.
  Primitives& own_primitives();
};

// One part of an object in one frame, and the passes that draw it. Units that have no texture are
// left out, so that a technique can list its optional maps.
struct Instance {
  const View& view;
  const Pose& pose;
  const MeshHandle& mesh;
  MaterialFactors factors;
  bool two_side;
  std::vector<TechniquePass>& passes;

  Lighting lighting() const;

  // Diffuse, or white if the material has none, and then the units.
  FixedFunction unlit(std::initializer_list<TextureUnit> units) const;

  // Ambient and diffuse light at the vertices, and then the units.
  FixedFunction lambert(std::initializer_list<TextureUnit> units) const;

  // From each vertex toward the first light: a unit vector in the vertex's tangent frame.
  std::vector<vec3> light_in_tangent_space() const;

  // The reference is good until the next pass is added.
  TechniquePass& add(Shading&& shading);
  TechniquePass& add_blended(Shading&& shading, BlendFactor src, BlendFactor dst);
};

}  // namespace rc
