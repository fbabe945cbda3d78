// Depth, normals, ids and cameras, used as a reader of the dataset would use them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

// A sphere of radius 0.8 about (-1, 0.2, 0), a box of half sides 0.5, 0.75 and 0.6 about
// (1, 0, 0.3), and a plane at z = -1.
std::string solids_scene(const std::string& camera) {
  return fmt::format(R"({{
    "image": {{"size": [96, 64]}}, "camera": {{{}}},
    "objects": [
      {{"mesh": "sphere", "scale": 0.8, "translate": [-1, 0.2, 0]}},
      {{"mesh": "cube", "scale": [0.5, 0.75, 0.6], "translate": [1, 0, 0.3]}},
      {{"mesh": "plane", "scale": 1.5, "translate": [0, 0, -1]}}]}})",
                     camera);
}

struct SurfacePoint {
  double distance;  // from the surface
  dvec3 normal;     // zero on an edge
};

SurfacePoint on_solid(std::uint32_t id, const dvec3& point, const dvec3& eye) {
  if (id == 1) {
    const dvec3 radius = point - dvec3(-1, 0.2, 0);
    return {glm::length(radius) - 0.8, glm::normalize(radius)};
  }
  if (id == 3) return {point.z + 1, {0, 0, eye.z > -1 ? 1 : -1}};
  const dvec3 offset = point - dvec3(1, 0, 0.3);
  const dvec3 beyond = glm::abs(offset) - dvec3(0.5, 0.75, 0.6);
  const dvec3 normal = glm::sign(offset) * dvec3(glm::greaterThan(beyond, dvec3(-0.01)));
  return {std::max({beyond.x, beyond.y, beyond.z}), glm::length(normal) == 1 ? normal : dvec3(0)};
}

template <class Value>
std::vector<Value> npy_values(const std::string& file) {
  const std::size_t start = file.find('\n', 10) + 1;
  std::vector<Value> values((file.size() - start) / sizeof(Value));
  std::memcpy(values.data(), &file[start], file.size() - start);
  return values;
}

// By id.
struct Errors {
  std::array<int, 4> pixels{};
  std::array<double, 4> distance{};
  std::array<double, 4> normal{};
};

void back_project(const Shell& shell, const nlohmann::json& cameras, const nlohmann::json& frame,
                  Errors& errors) {
  const auto depths = npy_values<float>(shell.read(frame["depth_file_path"]));
  const auto normals = npy_values<vec3>(shell.read(frame["normals_file_path"]));
  const auto ids = npy_values<std::uint32_t>(shell.read(frame["ids_file_path"]));
  const int width = cameras["w"];
  REQUIRE(std::ssize(ids) == width * cameras["h"].get<int>());
  dmat4 pose;
  for (int i = 0; i < 16; ++i) pose[i % 4][i / 4] = frame["transform_matrix"][i / 4][i % 4];
  const dvec4 lens(cameras["fl_x"].get<double>(), cameras["fl_y"].get<double>(),
                   cameras["cx"].get<double>(), cameras["cy"].get<double>());
  for (int i = 0; i < std::ssize(ids); ++i) {
    const int row = i / width;
    const dvec3 ray((i % width + 0.5 - lens[2]) / lens[0], (lens[3] - row - 0.5) / lens[1], -1);
    const std::uint32_t id = ids[i];
    const SurfacePoint truth =
        id == 0 ? SurfacePoint{depths[i], dvec3(0)}
                : on_solid(id, pose * dvec4(ray * double{depths[i]}, 1), pose[3]);
    ++errors.pixels.at(id);
    errors.distance[id] = std::max(errors.distance[id], std::abs(truth.distance));
    if (id != 0 && truth.normal == dvec3(0)) continue;
    errors.normal[id] = std::max(errors.normal[id], glm::distance(truth.normal, dvec3(normals[i])));
  }
}

const std::string dataset =
    " -o 'rgb/#.png' --depth 'depth/#.npy' --normals 'normals/#.npy' --ids 'ids/#.npy'"
    " --save-cameras transforms.json ";

}  // namespace

TEST_CASE_METHOD(Shell,
                 "each pixel, sent back through its camera, lands on the surface of its id") {
  const auto [camera, options] = GENERATE(table<std::string, std::string>({
      {"", "--views 5"},
      {R"("position": [2, 1.5, 5], "target": [0, 0, 0], "intrinsics": [110, 80, 39.25, 37])", ""},
      {R"("intrinsics": [70, 95, 55, 27.5])", "--views 3 --samples 4"},
      {"", "--view -35,20 --msaa 4"},
  }));
  write("solids.json", solids_scene(camera));
  for (const std::string backend : {"raster", "gl"}) {
    INFO(backend << ' ' << camera << ' ' << options);
    succeed(fmt::format("render-cube solids.json -b {} {} {}", backend, options, dataset));
    const auto cameras = nlohmann::json::parse(read("transforms.json"));
    CHECK(cameras["parts"].size() == 3);
    Errors errors;
    for (const auto& frame : cameras["frames"]) back_project(*this, cameras, frame, errors);
    // A pixel is about 0.06 wide there. The sphere's facets are 7.5 degrees a side, so their
    // middles lie 0.8 (1 - cos 5.3) = 0.0034 inside it.
    const std::array distances{0.0, 0.0034 + 0.0005, 0.0005, 0.0005};
    const std::array normals{0.0, 0.002, 1e-4, 1e-4};
    for (std::size_t id = 0; id < 4; ++id) {
      INFO("id " << id);
      CHECK(errors.pixels[id] > 100);
      CHECK(errors.distance[id] <= distances[id]);
      CHECK(errors.normal[id] <= normals[id]);
    }
  }
}

TEST_CASE_METHOD(Shell, "saved cameras, read back, give the same pictures") {
  const std::string options = GENERATE("--views 4", "--view 40,25 -D headlight=false",
                                       "--views 2 -D camera.distortion=-0.2,0.1,0.01,0.02,0.03",
                                       "--views 2 --studio", "--views 2 -D camera.ortho=true",
                                       "-D 'camera.intrinsics=[70, 95, 55, 27.5]' --views 2");
  INFO(options);
  write("solids.json", solids_scene(""));
  succeed("render-cube solids.json -o 'a/#.png' --save-cameras c.json " + options);
  succeed(fmt::format("render-cube solids.json -o 'b/#.png' --cameras c.json {}",
                      options.ends_with("--studio") ? "--studio" : ""));
  REQUIRE(files("a") == files("b"));
  for (const std::string& name : files("a")) CHECK(picture("a/" + name) == picture("b/" + name));
}

TEST_CASE_METHOD(Shell, "asking for surfaces leaves the picture as it was") {
  write("solids.json", solids_scene(""));
  succeed("render-cube solids.json -o plain.png && render-cube solids.json" + dataset);
  CHECK(read("plain.png") == read("rgb/0.png"));
}

TEST_CASE_METHOD(Shell, "the PNG surfaces hold what the arrays do") {
  write("card.json", card_scene());
  succeed("render-cube card.json --depth d.png --normals n.png --ids i.png --depth-scale 300");
  CHECK(picture("n.png").at(20, 20) == Rgba8(128, 128, 255, 255));
  CHECK(picture("i.png").at(20, 20) == Rgba8(1, 0, 0, 255));
  CHECK(picture("n.png").at(2, 2) == Rgba8(0, 0, 0, 255));
  CHECK(picture("i.png").at(2, 2) == Rgba8(0, 0, 0, 255));
  const std::string levels = succeed("ffmpeg -i d.png -f rawvideo -pix_fmt gray16be -").out;
  REQUIRE(levels.size() == 2UL * 40 * 40);
  CHECK(levels.substr(2UL * (20 * 40 + 20), 2) == "\x05\xDC");  // 5 times 300
  CHECK(levels.substr(0, 2) == std::string(2, '\0'));
}

TEST_CASE_METHOD(Shell, "a depth that won't fit a PNG is an error, and its frame writes nothing") {
  write("card.json", card_scene());
  expect(2, "render-cube card.json --depth d.png --depth-scale 20000", "--depth-scale");
  CHECK(files() == Names{"card.json"});
}

TEST_CASE_METHOD(Shell, "NumPy opens the arrays") {
  write("solids.json", solids_scene(""));
  succeed("render-cube solids.json" + dataset);
  write("checks.py", R"(
import numpy as np
for name, shape, dtype in [("depth", (64, 96), "float32"), ("normals", (64, 96, 3), "float32"),
                           ("ids", (64, 96), "uint32")]:
    array = np.load(name + "/0.npy", mmap_mode="r")
    assert array.shape == shape and array.dtype == dtype
)");
  succeed("/usr/bin/python3 checks.py");
}

// What the manual has in that language under its heading on datasets.
std::string dataset_recipe(const std::string& language) {
  const std::string page = read_file(source_folder() / "docs/batches.md");
  const std::size_t fence = page.find("```" + language, page.find("## A dataset"));
  REQUIRE(fence != std::string::npos);
  const std::size_t start = page.find('\n', fence) + 1;
  return page.substr(start, page.find("```", start) - start);
}

TEST_CASE_METHOD(Shell, "NeRF, nerfstudio and instant-ngp find the model in the manual's dataset") {
  // A box of sides 40, 20 and 30, far from the origin.
  write("models/box.obj",
        "v 100 0 0\nv 140 0 0\nv 140 20 0\nv 100 20 0\nv 100 0 30\nv 140 0 30\nv 140 20 30\n"
        "v 100 20 30\nf 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n");
  write("recipe.sh", dataset_recipe("sh"));
  write("cloud.py", dataset_recipe("python"));
  succeed(
      "sed 's/800x800/96x96/; s/ [12]00 / 4 /' recipe.sh | sh -e && cd data/box && "
      R"(/usr/bin/python3 ../../cloud.py && /usr/bin/python3 "$SOURCE/tests/cli/dataset_readers.py" nerf)");
}

TEST_CASE_METHOD(Shell, "nerfstudio and instant-ngp find the model through lenses that vary") {
  write("box.json", R"({"objects": [{"mesh": "cube", "scale": [0.5, 0.25, 0.375]}]})");
  const char* pose =
      R"("transform_matrix": [[0.8,0,0.6,1.2], [0.36,0.8,-0.48,-0.96], [-0.48,0.6,0.64,1.28]])";
  write("c.json", fmt::format(R"({{"w": 96, "h": 64, "fl_x": 100, "frames": [
      {{{0}}}, {{{0}, "k1": -0.3, "k2": 0.1, "p1": 0.02, "p2": -0.03, "cx": 40}},
      {{{0}, "w": 64, "h": 96, "x_fov": 40, "k1": 0.4}}]}})",
                              pose));
  const std::string command = "render-cube box.json --cameras c.json --background transparent ";
  for (const std::string backend : {"raster", "gl"}) {
    const std::string outputs =
        fmt::format("{}-b {} -o '#.png' --depth 'd/#.png' --save-cameras transforms.json --resume",
                    command, backend);
    succeed(fmt::format("rm -f transforms.json; {0} --frames 1 && {0} --frames 0,2", outputs));
    succeed(R"(/usr/bin/python3 "$SOURCE/tests/cli/dataset_readers.py")");
    expect(0, outputs, "Nothing to do");
    expect(2, outputs + " --frames 0 --depth-scale 500", "another --depth-scale");
  }
  expect(2, command + "-o a.mp4", "frame 2 is 64x96");
  expect(0, command + "-o '#.png' --save-cameras transforms_val.json", "assume one centred lens");
}

TEST_CASE_METHOD(Shell, "check and explain see through a lens") {
  write("solids.json", solids_scene(R"("distortion": [-0.25, 0.05, 0.01, 0], "azimuth": 20)"));
  succeed("render-cube solids.json -o a.png && render-cube check solids.json --against gl");
  succeed("render-cube check solids.json --golden g --update");
  CHECK(picture("g/solids.png") == picture("a.png"));
  expect(1, "render-cube check solids.json --golden g -D camera.distortion.0=-0.2");
  const auto told =
      nlohmann::json::parse(succeed("render-cube explain solids.json --pixel 30,30 --json").out);
  const Rgba8 color = picture("a.png").at(30, 30);
  CHECK(told["color"] == nlohmann::json{color.r, color.g, color.b, color.a});
  CHECK_THAT(told["pinhole"].dump(), ContainsSubstring("objects[0]"));
}

TEST_CASE_METHOD(Shell, "--resume redoes a frame if any of its outputs is missing or stale") {
  write("solids.json", solids_scene(""));
  const std::string command = "render-cube solids.json --views 5 --resume" + dataset;
  succeed(command + "&& mkdir copy && cp -r rgb depth normals ids transforms.json copy");
  expect(0, command, "Nothing to do: 5 frames");
  succeed("rm depth/0.npy transforms.json; truncate -s -1 normals/1.npy; cp depth/2.npy ids/2.npy");
  succeed("cp ids/4.npy ids/3.npy");
  expect(0, command, "Wrote 4 frames");
  succeed("rm transforms.json; " + command);
  succeed(
      "for name in rgb depth normals ids transforms.json; do diff -r $name copy/$name || exit; "
      "done");

  const std::string as_png = "render-cube solids.json --resume --depth d.png --depth-scale ";
  expect(0, as_png + "100", "Wrote");
  expect(0, as_png + "100", "Nothing to do");
  expect(0, as_png + "200", "Wrote");
}

TEST_CASE_METHOD(Shell, "every shard writes the whole of the cameras' file") {
  write("solids.json", solids_scene(""));
  const std::string command =
      "render-cube solids.json --views 3 -o 'set/rgb/##.png' --save-cameras set/c.json ";
  succeed(command);
  const std::string whole = read("set/c.json");
  const auto cameras = nlohmann::json::parse(whole);
  REQUIRE(cameras["frames"].size() == 3);
  CHECK(cameras["frames"][2]["file_path"] == "rgb/02.png");
  CHECK(48 / std::tan(cameras["camera_angle_x"].get<double>() / 2) ==
        Approx(cameras["fl_x"].get<double>()));
  for (const std::string shard : {"--shard 1/2", "--shard 3/4", "--shard 0/2 --resume -b gl"}) {
    succeed(fmt::format("rm -r set; {}{}", command, shard));
    CHECK(read("set/c.json") == whole);
  }
}

}  // namespace rc::test
