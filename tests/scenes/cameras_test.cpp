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
  file.write("t.json", R"({"camera_angle_x": 1.5707963267948966, "frames": [
      {"transform_matrix": [[1,0,0,3], [0,1,0,2], [0,0,1,5], [0,0,0,1]]}]})");
  const Scene scene = file.load({"camera.file=t.json"});
  CHECK(gap(scene.camera(0).intrinsics, dvec4(48, 48, 48, 32)) < 1e-9);
  CHECK_THAT(file.error({"camera.file=t.json", "animation.frames=3"}),
             ContainsSubstring("camera.file has 1 cameras"));
  file.write("t.json", R"({"frames": [{"transform_matrix": [[1,0,0,0], [0,1,0,0], [0,0,-1,0]]}]})");
  CHECK_THAT(file.error({"camera.file=t.json"}),
             ContainsSubstring("frames[0].transform_matrix: is no rotation"));
}

TEST_CASE("random views depend on the seed alone, and stay within their elevations") {
  const SceneFile file(lopsided);
  const auto views = [&](int count, std::optional<int> seed, glm::dvec2 elevations) {
    const Scene scene =
        file.load_with({.views = count, .seed = seed, .elevations = elevations, .distance = 7});
    std::vector<dvec3> bearings(count);
    for (int i = 0; i < count; ++i)
      bearings[i] = (position_of(scene.camera(i)) - dvec3(3, 2, -1)) / 7.0;
    return bearings;
  };
  for (const std::optional<int> seed : {std::optional<int>(), std::optional(5)}) {
    dvec3 sum(0);
    for (const dvec3& bearing : views(400, seed, {-30, 90})) {
      REQUIRE(std::abs(glm::length(bearing) - 1) < 1e-12);
      REQUIRE(bearing.y >= -0.5);
      sum += bearing;
    }
    CHECK(gap(sum / 400.0, dvec3(0, 0.25, 0)) < (seed ? 0.08 : 0.005));
    CHECK(gap(views(3, seed, {90, 90})[1], dvec3(0, 1, 0)) < 1e-12);
  }
  CHECK(views(3, 5, {0, 60})[2] == views(9, 5, {0, 60})[2]);
  CHECK(views(3, 5, {0, 60})[2] != views(3, 6, {0, 60})[2]);
  // The standard gives the 10,000th number from this seed, which is the last view's height.
  CHECK(std::abs(views(5000, 5489, {-90, 90}).back().y - (1 - 9981545732273789042.0 * 0x1p-63)) <
        1e-12);

  CHECK_THAT(file.error({"animation.seed=1"}), ContainsSubstring(R"(seed: needs "views")"));
  CHECK_THAT(file.error({"animation.views=2", "animation.elevations=9,3"}),
             ContainsSubstring("elevations[1]"));
  CHECK_THAT(file.error({"animation.views=2", "animation.elevations=3,9", "camera.azimuth=0"}),
             ContainsSubstring("on a ring"));
}

TEST_CASE("--size scales the scene's intrinsics, but not those that come with it") {
  const SceneFile file(R"({"image": {"size": [96, 64]}, "camera": {"intrinsics": [80, 90, 40, 30]},
                           "objects": [{"mesh": "cube"}]})");
  CHECK(file.load_with({.size = ivec2(48, 32)}).camera(0).intrinsics == dvec4(40, 45, 20, 15));
  CHECK(file.load_with({.size = ivec2(48, 32), .overrides = {"camera.intrinsics=9,9,24,16"}})
            .camera(0)
            .intrinsics == dvec4(9, 9, 24, 16));
}

// `top` and each of `frames` are keys, each followed by a comma.
Scene with_cameras(const std::string& top, std::vector<std::string> frames,
                   SceneRequest request = {}) {
  const SceneFile file(lopsided);
  for (std::string& frame : frames) {
    frame = fmt::format(
        R"({{{} "transform_matrix": [[1,0,0,3], [0,1,0,2], [0,0,1,5], [0,1e-9,0,1.0000001]]}})",
        frame);
  }
  request.cameras =
      file.write("t.json", fmt::format(R"({{{} "frames": [{}]}})", top, fmt::join(frames, ", ")));
  return file.load_with(request);
}

TEST_CASE("a frame's own lens wins over the file's, however each is spelt") {
  const auto [own, intrinsics] = GENERATE(table<std::string, dvec4>({
      {"", {70, 75, 30, 20}},
      {R"("fl_x": 50,)", {50, 50, 30, 20}},
      {R"("camera_angle_x": 1.5707963267948966,)", {40, 40, 30, 20}},
      {R"("x_fov": 90, "fl_y": 33, "cy": 9,)", {40, 33, 30, 9}},
      {R"("y_fov": 90,)", {20, 20, 30, 20}},
      {R"("w": 40, "h": 80,)", {70, 75, 15, 40}},
  }));
  const Scene scene =
      with_cameras(R"("w": 80, "h": 40, "fl_x": 70, "fl_y": 75, "cx": 30, "cy": 20,)", {"", own});
  CHECK(gap(scene.camera(1).intrinsics, intrinsics) < 1e-9);
  CHECK(position_of(scene.camera(1)) == dvec3(3, 2, 5));
}

TEST_CASE("a frame has its own size, and --size scales them all alike") {
  const std::vector<std::string> frames{R"("w": 80, "h": 40,)", R"("w": 40, "h": 80,)"};
  const Scene scene = with_cameras(R"("fl_x": 40,)", frames);
  const Image wide = picture(scene, 0);
  const Image tall = picture(scene, 1);
  REQUIRE(tall.size() == ivec2(40, 80));
  CHECK(drawn_box(tall) == drawn_box(wide) + glm::ivec4(-20, 20, -20, 20));
  const FrameCamera halved =
      with_cameras(R"("fl_x": 40,)", frames, {.size = ivec2(40, 20)}).camera(1);
  CHECK(halved.size == ivec2(20, 40));
  CHECK(halved.intrinsics == dvec4(20, 20, 10, 20));
}

TEST_CASE("a file's distortion is read in each spelling, and any other lens is refused") {
  const Scene scene = with_cameras(
      R"("camera_model": "OPENCV", "fl_x": 90, "k1": 0.1, "p2": 0.01, "k4": 0, "is_fisheye": false,)",
      {"", R"("k1": 0.2,)", R"("distortion_params": [0.1, 0.2, 0.3, 0, 0.04, 0.05],)",
       R"("camera_model": "PINHOLE",)"});
  CHECK(scene.camera(0).distortion == Distortion{.k1 = 0.1, .p2 = 0.01});
  CHECK(scene.camera(1).distortion == Distortion{.k1 = 0.2, .p2 = 0.01});
  CHECK(scene.camera(2).distortion == Distortion{0.1, 0.2, 0.04, 0.05, 0.3});
  CHECK_FALSE(scene.lens(3));
  CHECK_FALSE(
      with_cameras(R"("k1": 0.1,)", {""}, {.overrides = {"camera.distortion=0,0,0,0"}}).lens(0));
  for (const char* lens :
       {R"("camera_model": "OPENCV_FISHEYE",)", R"("camera_model": "EQUIRECTANGULAR",)",
        R"("is_fisheye": true,)", R"("latlong": true,)", R"("ftheta_p0": 0,)", R"("k4": 0.1,)"}) {
    CHECK_THAT(refusal([&] { with_cameras(lens, {""}); }), ContainsSubstring("cannot draw"));
    CHECK_THAT(refusal([&] { with_cameras("", {"", lens}); }), ContainsSubstring("frames[1]"));
  }
}

TEST_CASE("a camera that is given two ways says so") {
  const auto [camera, message] = GENERATE(table<const char*, const char*>({
      {R"({"position": [0, 0, 9], "azimuth": 3})", R"(has both "position" and "azimuth")"},
      {R"({"fov": 9, "intrinsics": [1, 1, 1, 1]})", R"(has both "fov" and "intrinsics")"},
      {R"({"position": [0, 0, 9], "distance": 3})", R"(has both "position" and "distance")"},
      {R"({"distortion": [0.1, 0, 0, 0], "ortho": 2})", R"(has both "distortion" and "ortho")"},
      {R"({"distortion": [-2, 0, 0, 0]})", "camera: the distortion folds back"},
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
