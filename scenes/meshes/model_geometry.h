// A model file as the parts of a scene's object.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/mesh.h"
#include "models/assets.h"
#include "models/material.h"
#include "models/rig.h"

namespace rc {

struct Model;
struct ModelOptions;

// A part's vertices are at ModelGeometry::placement * transform * position.
struct PartPose {
  MeshHandle mesh;
  dmat4 transform{1};  // the identity, unless the mesh is shared by many parts or a clip plays
};

struct ModelGeometry {
  struct Part {
    std::string name;
    std::shared_ptr<const ModelMaterial> material;

    // With a clip, only at() places it. Triangles always have normals, and tangents if the file
    // gives them for a normal map. Lines and points without normals have an unlit material.
    MeshHandle mesh;
    dmat4 transform{1};

    // Of points: the side of the square that each must cover to close the surface, in mesh units.
    double point_spacing = 0;

    glm::dmat3 applied{1};  // as in ModelPart

    std::uint32_t number = 0;  // among all of the model's parts, though some may be hidden
  };

  struct Moment {
    std::vector<PartPose> parts;  // a mesh that the clip doesn't bend is the part's own handle
    std::vector<ModelCamera> cameras;
    std::vector<ModelLight> lights;
  };

  std::vector<Part> parts;
  std::int64_t triangles = 0;  // a line or a point counts as one
  dmat4 placement{1};          // to the file's coordinates, which floats may not hold
  std::vector<ModelCamera> cameras;
  std::vector<ModelLight> lights;
  std::vector<std::string> warnings;
  double clip_seconds = 0;
  MapChoice maps = MapChoice::classic;  // as in Model

  // What a part can be chosen by, besides its own name.
  std::vector<ModelNode> nodes;
  std::vector<std::uint32_t> part_nodes;  // by a part's number

  // For a model that was loaded with a clip. Safe to call from many threads. Throws InputError.
  Moment at(double seconds) const;

  std::shared_ptr<const Model> model;  // kept only for a clip
};

// Throws InputError.
ModelGeometry load_model_geometry(const std::filesystem::path& path, Assets& assets,
                                  const ModelOptions& options);

// A posed mesh, changed as its part's was while loading: `prepared` may have gained tangents, or
// lost its colours.
MeshHandle prepared_like(const Mesh& prepared, const MeshHandle& posed);

}  // namespace rc
