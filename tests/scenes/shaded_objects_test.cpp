// Shaders among the rest of a scene: alpha, passes, targets, shadows, edges and the G-buffer.
#include "tests/scenes/shader_files.h"

namespace rc::test {
namespace {

// Moves the mesh along x, y and z by a uniform.
constexpr const char* shifting = R"(#version 330
  in vec3 position; uniform vec3 shift; uniform mat4 modelViewMatrix, projectionMatrix;
  void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + shift, 1); })";

TEST_CASE("a shader's alpha counts on a transparent background, and on a translucent part") {
  const std::string half = showing("1, 0, 0, 0.2");
  const Overrides clear{"image.background=transparent"};
  CHECK(ShadedScreen(half).draw({"image.background=white"}).at(0, 0) == Rgba8(255, 0, 0, 255));
  CHECK(ShadedScreen(half).draw(clear).at(0, 0) == Rgba8(255, 0, 0, 51));
  const ShadedCard card(half);
  CHECK(card.draw().at(0, 0) == Rgba8(255, 0, 0, 255));
  CHECK(card.draw(clear).at(0, 0) == Rgba8(255, 0, 0, 255));
  CHECK(card.draw({"objects.0.material.diffuse=1,1,1,0.5"}).at(0, 0) == Rgba8(51, 0, 0, 255));
}

TEST_CASE("a shader without a mesh is a backdrop, which the camera does not fit") {
  const SceneFile file(plain_cube);
  file.write("a.frag", showing("0, 0, 0, 1"));
  const Image behind =
      file.draw({R"(objects=[{"shader": {"fragment": "a.frag"}}, {"mesh": "cube", "scale": 0.1}])",
                 "image.background=white"});
  CHECK(behind == file.draw({"objects.0.scale=0.1"}));
  const std::string warnings = warnings_of(
      ShadedScreen(showing("1")).load_with({.turntable = 2, .edges = true, .view = glm::dvec2(1)}));
  CHECK_THAT(warnings, ContainsSubstring("turntable: changes nothing") &&
                           ContainsSubstring("edges: changes nothing") &&
                           ContainsSubstring("camera: changes nothing"));
}

TEST_CASE("a pass's shader keeps the pass's other state, and samples a render target") {
  const SceneFile file(flat_card);
  file.write("size.frag", showing("u_resolution / 20., 0, 1", "uniform vec2 u_resolution;"));
  file.write("copy.frag", showing("texture(t, vUv)", "in vec2 vUv; uniform sampler2D t;"));
  const Overrides scene{
      R"(textures.t.render={"size": [4, 8], "objects": [0]})",
      R"(objects=[{"shader": {"fragment": "size.frag"}}, {"mesh": "plane", "passes": [{"color": "#0000ff"},
          {"shader": {"fragment": "copy.frag", "uniforms": {"t": "t"}}, "blend": {"src": "one", "dst": "one"},
           "clip_planes": [[1, 0, 0, 0]]}]}])"};
  const Image image = file.draw(scene);
  CHECK(image.at(31, 9) == Rgba8(0, 0, 255, 255));
  CHECK(image.at(32, 9) == Rgba8(51, 102, 255, 255));
  CHECK_THAT(file.error(scene + Overrides{"objects.1.passes.1.lighting=true"}),
             ContainsSubstring(R"(has both "lighting" and "shader")"));
}

TEST_CASE("objects that name one shader share its program") {
  const ShadedCard file(showing("v", "uniform float v;"));
  const Frame frame =
      file.load(
              {uniforms(R"({"v": 1})"),
               R"(objects.1={"mesh": "cube", "shader": {"fragment": "a.frag", "uniforms": {"v": 0}}})"})
          .frame(0);
  CHECK(frame.draw(0).state->shaders.program == frame.draw(1).state->shaders.program);
}

TEST_CASE("edges, depth and ids follow a vertex shader") {
  const ShadedCard file(showing("1, 0, 0, 1"), shifting);
  const Overrides scene{"objects.0.scale=0.5",
                        R"(objects.0.edges={"color": "#00ff00", "width": 2})"};
  const Overrides moved = scene + Overrides{uniforms(R"({"shift": [0.5, 0, 2]})")};
  const Image plain =
      SceneFile(flat_card).draw(scene + Overrides{"objects.0.translate=0.25,0,1",
                                                  R"(objects.0.passes=[{"color": "#ff0000"}])"});
  CHECK(difference(file.draw(moved), plain).within(8));  // a line may run the other way

  Framebuffer drawn;
  raster::make_backend()->render(
      file.load_with({.overrides = moved, .wants_depth = true, .wants_ids = true}).frame(0), drawn);
  CHECK(drawn.ids[32 * 64 + 20] == 0);
  CHECK(drawn.ids[32 * 64 + 52] == 1);
  CHECK(std::abs(drawn.depth[32 * 64 + 52] - 4) < 1e-4);
}

TEST_CASE("a fitted camera leaves room for what a vertex shader moves toward it") {
  const ShadedCard file(showing("1"), shifting);
  CHECK(file.draw({"camera=null", uniforms(R"({"shift": [0, 0, 2]})")}).at(32, 32) == Rgba8(255));
}

TEST_CASE("a shadow follows a vertex shader, and has its fragment shader's holes") {
  const ShadedCard file(
      "#version 330\nuniform bool gone; out vec4 c; void main() { if (gone) discard; c = vec4(1); "
      "}",
      shifting);
  const auto with = [&](const char* gone) {
    return file.draw({"objects.0.scale=0.25", "objects.0.translate=-0.5,0,1",
                      "objects.1.mesh=plane",
                      R"(lights=[{"direction": [1, 0, -1], "shadow": true}])",
                      uniforms(fmt::format(R"({{"shift": [0, 1, 0], "gone": {}}})", gone))});
  };
  CHECK(with("false").at(48, 20).r < 20);
  CHECK(with("false").at(48, 36).r > 100);
  CHECK(with("true").at(48, 20).r > 100);
}

TEST_CASE("what a shader leaves unread gets a warning") {
  const Scene scene = ShadedCard(showing("1"))
                          .load({"lights=[{}]", "fog.density=1", "objects.0.material.shininess=3"});
  CHECK_THAT(warnings_of(scene), ContainsSubstring("no shader reads gl_LightSource") &&
                                     ContainsSubstring("no shader reads gl_Fog") &&
                                     ContainsSubstring("shininess: the shader does not read this"));
}

}  // namespace
}  // namespace rc::test
