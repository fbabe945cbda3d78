// Depth, normals and ids, as a user reads them: through the camera of the frame.
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

Framebuffer surfaces_of(const Scene& scene) {
  Framebuffer framebuffer;
  raster::make_backend()->render(scene.frame(0), framebuffer);
  return framebuffer;
}

SceneRequest all_surfaces(Overrides overrides) {
  return {.overrides = std::move(overrides),
          .wants_depth = true,
          .wants_normals = true,
          .wants_ids = true};
}

TEST_CASE("each pixel, sent back through the camera, lands on the surface that its id names") {
  const double size = GENERATE(1.0, 1e-5);
  const SceneFile file(fmt::format(R"({{"image": {{"size": [64, 48]}},
    "camera": {{"azimuth": 35, "elevation": 25, "intrinsics": [70, 55, 28, 26]}},
    "textures": {{"t": {{"pattern": "checker", "size": [8, 8]}}}}, "overlays": [{{"texture": "t"}}],
    "objects": [{{"mesh": "plane", "rotate": [-90, 0, 0], "scale": {1}}},
                {{"mesh": {{"shape": "sphere", "segments": [128, 64]}}, "scale": {0},
                  "technique": "emboss", "material": {{"height_map": "t"}}}}]}})",
                                   size, 1.6 * size));
  const Scene scene = file.load_with(all_surfaces(
      {GENERATE("fog.density=0.1", "image.samples=4", "image.msaa=4", "objects.0.edges=true")}));
  CHECK(scene.part_names() == std::vector<std::string>{"objects[0]", "objects[1]"});
  const Framebuffer seen = surfaces_of(scene);
  const FrameCamera camera = scene.camera(0);
  const dvec4& k = camera.intrinsics;
  std::array<int, 3> counts{};
  double worst = 0;
  for (int i = 0; i < 64 * 48; ++i) {
    const glm::dvec2 pixel = glm::dvec2(ivec2(i % 64, i / 64)) + 0.5;
    const dvec3 ray((pixel.x - k[2]) / k[0], (k[3] - pixel.y) / k[1], -1);
    const dvec3 point = dvec3(camera.pose * dvec4(ray * double{seen.depth[i]}, 1)) / size;
    const std::uint32_t id = seen.ids[i];
    ++counts.at(id);
    if (id == 0) worst = std::max({worst, double{seen.depth[i]}, gap(seen.normals[i], vec3(0))});
    if (id == 1) worst = std::max({worst, std::abs(point.y), gap(seen.normals[i], vec3(0, 1, 0))});
    if (id == 2)
      worst = std::max({worst, std::abs(glm::length(point) - 1), gap(seen.normals[i], point)});
  }
  CHECK(std::ranges::min(counts) > 100);
  CHECK(worst < 0.005);
}

TEST_CASE("surfaces come from the picture's own pass, unless that is supersampled") {
  const SceneFile file(flat_card);
  const auto passes = [&](const char* setting) {
    return file.load_with(all_surfaces({setting})).frame(0).passes.size();
  };
  CHECK(passes("image.msaa=1") == 1);
  CHECK(passes("image.msaa=4") == 1);
  CHECK(passes("objects.0.edges=true") == 1);
  CHECK(passes("image.samples=4") == 2);
}

TEST_CASE("clear texels are no surface, and asking for surfaces changes no colour") {
  const SceneFile file(flat_card);
  file.write_image(
      "half.png", {2, 1}, [](int x, int) { return Rgba8(255, 0, 0, 200 * x); }, PngChannels::rgba);
  const Overrides leaf{
      R"(textures.half={"file": "half.png", "mag_filter": "nearest"})",
      R"(objects.1={"mesh": "plane", "translate": [0, 0, 1], "material": {"base_map": "half"}})"};
  const Scene scene = file.load_with(all_surfaces(leaf));
  const Framebuffer seen = surfaces_of(scene);
  CHECK(seen.ids[10] == 1);
  CHECK(seen.ids[50] == 2);
  CHECK(std::abs(seen.depth[10] - 5) < 1e-5);
  CHECK(std::abs(seen.depth[50] - 4) < 1e-5);
  CHECK(picture(scene) == file.draw(leaf));
}

}  // namespace
}  // namespace rc::test
