// OBJ, glTF, GLB, PLY and STL files in.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/mesh.h"
#include "models/assets.h"
#include "models/material.h"

namespace rc {

struct ModelPart {
  std::string name;
  MeshData mesh;  // with node transforms applied; always has normals, never tangents
  ModelMaterial material;
};

struct Model {
  std::vector<ModelPart> parts;  // never empty
  dvec3 origin{0};  // add to the positions; keeps a model far from zero exact in floats
  std::vector<std::string> warnings;
};

bool is_model_file(const std::filesystem::path& path);

// Throws InputError.
Model load_model(const std::filesystem::path& path, Assets& assets);

}  // namespace rc
