// A draw takes its opacity from the base map's alpha. An opacity map that is scaled, moved or
// wrapped in a way of its own is therefore baked, with the base map, over the tiles that show.
#pragma once

#include <array>
#include <optional>

#include "models/geometry.h"
#include "models/materials/material_source.h"

namespace rc::models {

// A rectangle of whole tiles of the base map.
struct Tiles {
  glm::dmat3 uvs_to_unit{1};  // from the mesh's UVs to the rectangle, as the unit square
  std::array<Wrap, 2> wrap{Wrap::clamp_to_edge, Wrap::clamp_to_edge};
};

// `uvs` holds the mesh's. Empty if the two maps agree as they are, or cannot be baked.
std::optional<Tiles> tiles_to_bake(const MapSource& base, const MapSource& opacity,
                                   const Extent& uvs);

// How many texels of the map lie along each side of the unit square.
glm::dvec2 texels_across(const ModelMap& map);

// What the map shows in the unit square, as a map with plain UVs.
ModelMap baked(const ModelMap& map, const Tiles& tiles, ivec2 size);

}  // namespace rc::models
