// What `render-cube info MODEL` tells.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/math.h"
#include "models/assets.h"

namespace rc {

struct ModelSummary {
  struct Animation {
    std::string name;
    double seconds = 0;
  };

  struct Node {
    std::string name;
    int depth = 0;  // how many of the listed nodes are above it
  };

  dvec3 lower{0};  // of the model at rest, in the file's units
  dvec3 upper{0};
  std::int64_t triangles = 0;
  std::int64_t lines = 0;
  std::int64_t points = 0;
  std::vector<std::string> parts;  // names, in the order of their ids; a name may be empty
  std::vector<Node> nodes;  // those that have a name and hold a part, each before its children
  std::vector<std::string> materials;  // the file's, that some part uses
  std::vector<std::string> variants;
  std::vector<std::string> cameras;
  std::int64_t lights = 0;
  std::vector<Animation> animations;
  std::vector<std::string> warnings;
};

// Reads no image. Throws InputError.
ModelSummary summarize_model(const std::filesystem::path& path, Assets& assets);

}  // namespace rc
