// Scenes around shaders that a test writes.
#pragma once

#include <string>

#include "tests/scenes/fixture.h"

namespace rc::test {

// `a.frag` covers a picture of 8x8 pixels.
struct ShadedScreen : SceneFile {
  explicit ShadedScreen(const std::string& fragment)
      : SceneFile(
            R"({"image": {"size": [8, 8]}, "objects": [{"shader": {"fragment": "a.frag"}}]})") {
    write("a.frag", fragment);
  }
};

// `flat_card`, drawn by `a.frag` and, if there is one, `a.vert`.
struct ShadedCard : SceneFile {
  explicit ShadedCard(const std::string& fragment, const std::string& vertex = "")
      : SceneFile(flat_card) {
    const char* own = vertex.empty() ? "" : R"(, "vertex": "a.vert")";
    text.replace(text.find("\"plane\""), 7,
                 fmt::format(R"("plane", "shader": {{"fragment": "a.frag"{}}})", own));
    write("a.frag", fragment);
    write("a.vert", vertex);
  }
};

// A shader of GLSL 3.30 whose colour is that expression.
inline std::string showing(std::string_view color, std::string_view declarations = "") {
  return fmt::format("#version 330\n{}\nout vec4 result;\nvoid main() {{ result = vec4({}); }}\n",
                     declarations, color);
}

inline std::string uniforms(std::string_view json) {
  return fmt::format("objects.0.shader.uniforms={}", json);
}

inline std::string warnings_of(const Scene& scene) {
  std::string all;
  for (const std::string& warning : scene.warnings()) all += warning + '\n';
  return all;
}

}  // namespace rc::test
