// What makes many pictures a dataset: one light, one pose, and one scale.
#include "tests/scenes/model_files.h"

namespace rc::test {
namespace {

constexpr std::string_view moving_triangle = R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "animations": [{"samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])";

TEST_CASE("a camera sees the same scene in whatever set it is") {
  const SceneFile file(plain_cube);
  const std::string front = R"({"transform_matrix": [[1,0,0,0], [0,0.8,0.6,3], [0,-0.6,0.8,4]]})";
  const std::string side = R"({"transform_matrix": [[0,-0.6,0.8,4], [0,0.8,0.6,3], [-1,0,0,0]]})";
  const auto a = file.write("a.json", fmt::format(R"({{"frames": [{}, {}]}})", front, side));
  const auto b = file.write("b.json", fmt::format(R"({{"frames": [{}, {}]}})", side, front));
  CHECK(picture(file.load_with({.studio = true, .cameras = a}), 0) ==
        picture(file.load_with({.studio = true, .cameras = b}), 1));

  const auto has_floor = [&](const SceneRequest& request) {
    return file.load_with(request).frame(0).draw(0).label == "floor";
  };
  CHECK_FALSE(has_floor({.studio = true, .cameras = a}));
  CHECK_FALSE(has_floor({.studio = true, .views = 2}));
  CHECK(has_floor({.overrides = {"floor=true"}, .studio = true, .views = 2}));
}

TEST_CASE("under --views, a matt face has one colour from every side, and no face is dark") {
  const SceneFile file(
      R"({"image": {"size": [33, 33]}, "objects": [{"mesh": "plane", "technique": "lambert"}]})");
  const Scene scene = file.load_with(
      {.overrides = {"objects.0.rotate=-90,0,0"}, .views = 5, .elevations = glm::dvec2(20, 80)});
  for (int i = 1; i < 5; ++i) CHECK(picture(scene, i).at(16, 16) == picture(scene, 0).at(16, 16));
  const Scene ball = file.load_with({.overrides = {"objects.0.mesh=sphere"}, .views = 20});
  for (int i = 0; i < 20; ++i) CHECK(picture(ball, i).at(16, 16).r > 64);
}

TEST_CASE("a clip under --views needs a time, and is then held") {
  const GltfTriangles file(moving_triangle);
  CHECK_THAT(refusal([&] { file.load_with({.animation = "0", .views = 3}); }),
             ContainsSubstring("--time"));
  const Scene scene = file.load_with({.animation = "0", .views = 3, .distance = 5, .time = 0.25});
  for (int i = 0; i < 3; ++i)
    CHECK(gap(scene.camera(i).pose * dvec4(0, 0, -5, 1), dvec4(2, 0, 0, 1)) < 1e-6);
}

TEST_CASE("normalize centres the bounds and makes their longest side 1, before the transform") {
  const GltfTriangles file(moving_triangle);
  const Overrides fixed{R"(camera={"position": [0, 0, 5], "ortho": 2})",
                        "objects.0.normalize=true"};
  const Image plain = file.draw(fixed);
  CHECK(gap(drawn_box(plain), glm::ivec4(16, 16, 48, 48)) <= 1);
  CHECK(file.draw(fixed + Overrides{"objects.0.clip=0", "objects.0.time=0.25"}) == plain);
  CHECK(drawn_box(file.draw(fixed + Overrides{"objects.0.translate=0.25,0,0"})) ==
        drawn_box(plain) + glm::ivec4(8, 0, 8, 0));
  CHECK(drawn_box(file.draw(fixed + Overrides{"objects.0.mesh=cube"})) ==
        glm::ivec4(16, 16, 48, 48));
}

TEST_CASE("a normalised model's own lamp lights it as before") {
  const GltfTriangles file(R"("scenes": [{"nodes": [0, 1]}],
    "nodes": [{"mesh": 0}, {"translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 3, "range": 4}]}},
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])");
  CHECK(difference(file.draw(), picture(file.load_with({.normalize = true})), 1).beyond_tolerance ==
        0);
}

TEST_CASE("normals are refused where a vertex shader has made them wrong") {
  const SceneFile file(R"({"objects": [{"mesh": "sphere", "shader": {"vertex": "a.vert"}}]})");
  const auto outcome = [&](const char* position, bool wants_normals) {
    file.write("a.vert", fmt::format("void main() {{ vec4 p = gl_Vertex; gl_FrontColor = vec4(1.0);"
                                     " gl_Position = gl_ModelViewProjectionMatrix * ({}); }}",
                                     position));
    return refusal([&] { file.load_with({.wants_depth = true, .wants_normals = wants_normals}); });
  };
  const char* wave = "p + vec4(0.1 * sin(5.0 * p.y), 0.0, 0.0, 0.0)";
  CHECK(outcome("p", true) == "no error");
  CHECK(outcome("vec4(0.5 * p.xyz + 0.2, 1.0)", true) == "no error");
  CHECK(outcome(wave, false) == "no error");
  CHECK_THAT(outcome(wave, true), ContainsSubstring("objects[0]: the vertex shader bends"));
  CHECK_THAT(outcome("p.zyxw", true), ContainsSubstring("--normals"));
}

}  // namespace
}  // namespace rc::test
