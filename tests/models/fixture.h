// Models written to a scratch folder and loaded from there.
#pragma once

#include <string>

#include "base/errors.h"
#include "images/png.h"
#include "models/model.h"
#include "tests/models/binary_files.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

struct ModelFolder : ScratchFolder {
  Assets assets{path()};
  ModelOptions options;

  Model load(const std::string& name, std::string_view content) {
    return load_model(write(name, content), assets, options);
  }

  ModelPart only_part(const std::string& name, std::string_view content) {
    Model model = load(name, content);
    REQUIRE(model.parts.size() == 1);
    return model.parts[0];
  }

  std::string refusal(const std::string& name, std::string_view content) {
    try {
      load(name, content);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  }
};

inline std::string solid_png(Rgba8 color) {
  return encode_png(Image(ivec2(2), color), PngChannels::rgba);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline bool same_mesh(const MeshData& a, const MeshData& b) {
  return a.positions == b.positions && a.normals == b.normals && a.uvs == b.uvs &&
         a.colors == b.colors && a.indices == b.indices;
}

// Twice the area, along the front's normal.
inline vec3 area_vector(const MeshData& mesh, std::size_t triangle) {
  const auto corner = [&](int k) { return mesh.positions[mesh.indices[3 * triangle + k]]; };
  return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

inline std::string warnings_of(const Model& model) {
  std::string text;
  for (const std::string& warning : model.warnings) text += warning + "\n";
  return text;
}

inline bool is_near(const dvec3& a, const dvec3& b, double tolerance = 1e-5) {
  return glm::distance(a, b) <= tolerance;
}

}  // namespace rc::test
