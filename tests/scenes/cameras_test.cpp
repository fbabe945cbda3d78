#include <fmt/ranges.h>

#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

constexpr std::string_view lopsided = R"({"image": {"size": [96, 64]}, "objects": [
    {"mesh": "cube", "scale": [1.5, 0.4, 0.7], "translate": [3, 2, -1]}]})";

dvec3 position_of(const FrameCamera& camera) { return camera.pose[3]; }

// The most that any frame fills of the picture's width or height, about its centre.
double filled_share(const Scene& scene) {
  const vec3 reach = reach_in_view(scene);
  REQUIRE(reach.z < 1);
  return std::max(reach.x, reach.y);
}

TEST_CASE("azimuth turns from +z toward +x, and elevation rises") {
  const auto [view, toward] =
      GENERATE(table<glm::dvec2, dvec3>({{{0, 0}, {0, 0, 1}},
                                         {{90, 0}, {1, 0, 0}},
                                         {{180, -30}, {0, -0.5, -std::sqrt(0.75)}},
                                         {{40, 90}, {0, 1, 0}}}));
  const FrameCamera camera = SceneFile(lopsided).load_with({.view = view}).camera(0);
  CHECK(gap(glm::normalize(position_of(camera) - dvec3(3, 2, -1)), toward) < 1e-12);
  CHECK(gap(dvec3(camera.pose[2]), toward) < 1e-12);
  CHECK(camera.pose[0].y == 0);
}

TEST_CASE("an aimed camera is still fitted, as tightly as fill says") {
  const SceneFile file(lopsided);
  const Overrides aimed{
      "camera.azimuth=50", "camera.elevation=35", "camera.fill=0.7",
      GENERATE("camera.fov=30", "camera.ortho=true", "camera.intrinsics=70,90,48,32")};
  CHECK(std::abs(filled_share(file.load(aimed)) - 0.7) < 1e-5);

  const Scene turning = file.load_with({.turntable = 72, .overrides = aimed});
  CHECK(std::abs(filled_share(turning) - 0.699) < 0.0011);
  CHECK(turning.frame(0).draw(0).modelview[1] == turning.frame(20).draw(0).modelview[1]);

  const Scene circling = file.load(
      aimed + Overrides{"animation.frames=24", R"(camera.azimuth={"keys": [[0, 0], [1, 360]]})"});
  CHECK(filled_share(circling) <= 0.7);  // it is fitted to a sphere, which the box does not fill
  CHECK(filled_share(circling) > 0.5);
}

TEST_CASE("intrinsics count pixels from the top left, and a pose looks along its -z") {
  // The point is 4 in front of the camera, 1 to its right and 0.5 above it.
  const Image image = SceneFile(R"({"image": {"size": [64, 48]},
    "camera": {"intrinsics": [40, 80, 20.5, 30.5], "pose": [[0,0,1,4], [0,1,0,0], [-1,0,0,0], [0,0,0,1]]},
    "objects": [{"mesh": {"primitive": "points", "positions": [[0, 0.5, -1]]}}]})")
                          .draw();
  CHECK(drawn_box(image) == glm::ivec4(30, 20, 31, 21));
}

TEST_CASE("views are spread over a sphere, or around a ring, at one distance") {
  const SceneFile file(lopsided);
  const Scene scene = file.load_with({.overrides = {"camera.position=0,0,9"}, .views = 40});
  REQUIRE(scene.frame_count() == 40);
  CHECK(filled_share(scene) <= 0.85);
  const auto offset = [&](int i) { return position_of(scene.camera(i)) - dvec3(3, 2, -1); };
  const double distance = glm::length(offset(0));
  dvec3 sum(0);
  for (int i = 0; i < 40; ++i) {
    sum += offset(i);
    CHECK(std::abs(glm::length(offset(i)) - distance) < 1e-9);
    for (int k = 0; k < i; ++k) REQUIRE(glm::distance(offset(i), offset(k)) > 0.45 * distance);
  }
  CHECK(glm::length(sum / 40.0) < 0.01 * distance);

  const Scene ring = file.load_with({.view = glm::dvec2(0, 30), .views = 4});
  CHECK(gap(dvec3(ring.camera(1).pose[2]), dvec3(std::sqrt(0.75), 0.5, 0)) < 1e-12);
}

std::string rows_of(const dmat4& matrix) {
  std::vector<std::string> rows(4);
  for (int i = 0; i < 4; ++i)
    rows[i] =
        fmt::format("[{}, {}, {}, {}]", matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i]);
  return fmt::format("[{}]", fmt::join(rows, ", "));
}

TEST_CASE("a scene's cameras, read back from a file, give the same pictures") {
  const SceneFile file(lopsided);
  const Scene scene =
      file.load_with({.size = ivec2(80, 50),
                      .overrides = {"camera.intrinsics=60,75,35,28", "objects.1.mesh=knot"},
                      .views = 5});
  std::vector<std::string> frames(5);
  for (int i = 0; i < 5; ++i)
    frames[i] = fmt::format(R"({{"file_path": "a", "transform_matrix": {}}})",
                            rows_of(scene.camera(i).pose));
  file.write("sub/t.json", fmt::format(R"({{"fl_x": 60, "fl_y": 75, "cx": 35, "cy": 28, "w": 80.0,
      "h": 50, "aabb_scale": 4, "frames": [{}]}})",
                                       fmt::join(frames, ", ")));
  const Scene again =
      file.load_with({.overrides = {"objects.1.mesh=knot"}, .cameras = file.path() / "sub/t.json"});
  REQUIRE(again.frame_count() == 5);
  for (int i = 0; i < 5; ++i) CHECK(picture(again, i) == picture(scene, i));
  CHECK(again.asset_hashes().contains("sub/t.json"));

  const Scene halved =
      file.load_with({.size = ivec2(40, 25), .cameras = file.path() / "sub/t.json"});
  CHECK(halved.camera(0).intrinsics == dvec4(30, 37.5, 17.5, 14));
}

TEST_CASE("a file of cameras may have only an angle, as NeRF's first ones do") {
  const SceneFile file(lopsided);
  file.write("t.json", R"({"camera_angle_x": 1.5707963267948966, "k1": 0.1, "frames": [
      {"transform_matrix": [[1,0,0,3], [0,1,0,2], [0,0,1,5], [0,0,0,1]]}]})");
  const Scene scene = file.load({"camera.file=t.json"});
  CHECK(gap(scene.camera(0).intrinsics, dvec4(48, 48, 48, 32)) < 1e-9);
  CHECK_THAT(scene.warnings().at(0), ContainsSubstring("k1: lens distortion is left out"));
  CHECK_THAT(file.error({"camera.file=t.json", "animation.frames=3"}),
             ContainsSubstring("camera.file has 1 cameras"));
  file.write("t.json", R"({"frames": [{"transform_matrix": [[1,0,0,0], [0,1,0,0], [0,0,-1,0]]}]})");
  CHECK_THAT(file.error({"camera.file=t.json"}),
             ContainsSubstring("frames[0].transform_matrix: is no rotation"));
}

TEST_CASE("a camera that is given two ways says so") {
  const auto [camera, message] = GENERATE(table<const char*, const char*>({
      {R"({"position": [0, 0, 9], "azimuth": 3})", R"(has both "position" and "azimuth")"},
      {R"({"fov": 9, "intrinsics": [1, 1, 1, 1]})", R"(has both "fov" and "intrinsics")"},
      {R"({"fov": 9, "ortho": true})", R"(has both "fov" and "ortho")"},
      {R"({"pose": [[1,0,0,0], [0,1,0,0], [0,0,1,0], [0,0,9,1]]})", "camera.pose: the last row"},
      {R"({"intrinsics": [50, 50, -4, 9]})", "the centre is outside the picture"},
      {R"({"from_model": 0})", R"(camera.from_model: needs an object whose mesh is a "file")"},
  }));
  CHECK_THAT(SceneFile(lopsided).error({std::string("camera=") + camera}),
             ContainsSubstring(message));
}

}  // namespace
}  // namespace rc::test
