// OBJ, glTF, GLB, PLY and STL files in.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/mesh.h"
#include "frame/texture.h"
#include "images/image_decoder.h"
#include "models/assets.h"

namespace rc {

struct ModelMap {
  std::shared_ptr<const DecodedImage> image;  // shared by the parts that use one file
  Sampler sampler;
};

enum class AlphaMode {
  from_colors,  // the file doesn't say: translucent if the diffuse colour or the base map is
  opaque,
  cut_out,
  blended,
};

// What the file leaves out is empty.
struct ModelMaterial {
  std::optional<vec3> ambient;
  std::optional<vec4> diffuse;  // a part with vertex colours has it multiplied into them instead
  std::optional<vec3> specular;
  std::optional<vec3> emission;
  std::optional<float> shininess;
  std::optional<float> roughness;
  std::optional<float> bump_scale;
  std::optional<ModelMap> base_map;  // with any separate opacity map as its alpha
  std::optional<ModelMap> height_map;
  std::optional<ModelMap> normal_map;
  bool flip_green = false;
  AlphaMode alpha_mode = AlphaMode::from_colors;
  float alpha_cutoff = 0.5F;
};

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
