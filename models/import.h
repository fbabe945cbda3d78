// What Assimp makes of a prepared file, in plain values.
#pragma once

#include <string>
#include <vector>

#include "models/source.h"

namespace rc::models {

struct ImportedMesh {
  MeshData data;  // triangles only, and perhaps none
  std::uint32_t material = 0;
};

struct ImportedPlacement {
  std::string node;
  std::uint32_t mesh = 0;
  dmat4 transform{1};
};

struct ImportedMaterial {
  vec4 diffuse{1};
  std::string texture_file;
  std::string texture_bytes;
};

struct Imported {
  std::vector<ImportedMesh> meshes;
  std::vector<ImportedPlacement> placements;
  std::vector<ImportedMaterial> materials;
  std::string error;
};

// Throws InputError.
Imported import_model(const ModelSource& source);

}  // namespace rc::models
