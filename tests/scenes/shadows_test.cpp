#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

// From above: a box on a wide floor, lit at 45 degrees from the left. Pixel (x, y) shows the point
// (x - 63.5, y - 63.5) / 16. The box covers 48 to 79, and its shadow runs on from 80 to 111.
struct BoxOnFloor : SceneFile {
  explicit BoxOnFloor(double size = 1)
      : SceneFile(fmt::format(R"({{
    "image": {{"size": [128, 128]}}, "camera": {{"position": [0, {2}, 0], "up": [0, 0, -1], "ortho": {1}}},
    "lights": [{{"direction": [1, -1, 0], "shadow": true}}],
    "textures": {{"flat": {{"pattern": "checker", "size": [8, 8], "scale": 0}}}},
    "objects": [{{"mesh": "plane", "rotate": [-90, 0, 0], "scale": {2}}},
                {{"mesh": "cube", "translate": [0, {0}, 0], "scale": {0}}}]}})",
                              size, 8 * size, 50 * size)) {}
};

// Away from the shadow's soft outline, each pixel has the full light or only the ambient.
void check_shadow(const Image& image, const Image& lit, const Image& dark) {
  int faults = 0;
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) {
      if (x >= 80 && x < 111 && y >= 49 && y < 79) faults += gap(image.at(x, y), dark.at(x, y)) > 2;
      if (x < 80 || x > 112 || y < 47 || y > 80) faults += gap(image.at(x, y), lit.at(x, y)) > 2;
    }
  }
  CHECK(faults == 0);
  CHECK(gap(lit.at(96, 64), dark.at(96, 64)) > 40);
}

TEST_CASE("a shadow has no acne and no gap at the foot, at any scale") {
  const double size = GENERATE(1e-6, 0.0005, 1.0, 500.0, 1e7);
  CAPTURE(size);
  const BoxOnFloor file(size);
  check_shadow(file.draw(), file.draw({"lights.0.shadow=false"}),
               file.draw({"lights.0.diffuse=0,0,0"}));
}

TEST_CASE("every lit technique takes shadows") {
  const std::string technique(GENERATE(from_range(technique_names())));
  if (technique == "unlit" || technique == "emboss-only" || technique == "sphere-map") return;
  CAPTURE(technique);
  const BoxOnFloor file;
  const Overrides floor{"objects.0.technique=" + technique, "objects.0.material.height_map=flat",
                        "lights.0.specular=0,0,0"};
  check_shadow(file.draw(floor), file.draw(floor + Overrides{"lights.0.shadow=false"}),
               file.draw(floor + Overrides{"lights.0.diffuse=0,0,0"}));
}

TEST_CASE("dot3 keeps a mesh's colours under a shadow") {
  const BoxOnFloor file;
  const Overrides floor{
      "objects.0.technique=dot3", "objects.0.material.height_map=flat",
      R"(objects.0.mesh={"positions": [[-1,-1,0], [1,-1,0], [0,1,0]], "uvs": [[0,0], [1,0], [0.5,1]],
                         "colors": ["#ff8000", "#ff8000", "#ff8000"]})"};
  check_shadow(file.draw(floor), file.draw(floor + Overrides{"lights.0.shadow=false"}),
               file.draw(floor + Overrides{"lights.0.diffuse=0,0,0"}));
}

TEST_CASE("a spot's shadow spreads from the lamp") {
  // From (-4, 6, 0), the box's top edge at x = 1 falls on x = 3.5, and its corners on z = 1.5.
  const BoxOnFloor file;
  const Overrides spot{"lights.0.position=-4,6,0",
                       GENERATE("lights.0.cutoff=50", "lights.0.cutoff=90")};
  const Image image = file.draw(spot);
  const Image lit = file.draw(spot + Overrides{"lights.0.shadow=false"});
  for (const ivec2 at : {ivec2(80, 64), ivec2(118, 64), ivec2(118, 42)})
    CHECK(image.at(at.x, at.y).r == 10);
  for (const ivec2 at : {ivec2(64, 64), ivec2(121, 64), ivec2(118, 38), ivec2(47, 64)}) {
    CHECK(image.at(at.x, at.y) == lit.at(at.x, at.y));
  }
}

TEST_CASE("a curved surface does not shadow its own lit side, however soft the shadow") {
  const SceneFile file(R"({"image": {"size": [96, 96]}, "objects": [{"mesh": "sphere"}],
                           "lights": [{"direction": [2, -1, -1]}]})");
  const std::string softness = GENERATE("0", "1", "8");
  CHECK(difference(file.draw(), file.draw({"lights.0.shadow.softness=" + softness})).largest <= 4);
}

TEST_CASE("softness widens a shadow's edge") {
  const auto blurred = [](const std::string& softness) {
    return count_pixels(BoxOnFloor().draw({"lights.0.shadow.softness=" + softness}),
                        [](Rgba8 pixel) { return pixel.r > 20 && pixel.r < 140; });
  };
  CHECK(blurred("0") == 0);
  CHECK(blurred("32") > 100);
}

TEST_CASE("a window casts no shadow, and thick glass does") {
  const auto floor_behind = [](const std::string& material) {
    return BoxOnFloor()
        .draw({"objects.1.technique=pbr", "objects.1.material=" + material})
        .at(96, 64)
        .r;
  };
  CHECK(floor_behind(R"({"transmission": 1})") > 100);
  CHECK(floor_behind(R"({"transmission": 1, "thickness": 1})") == 10);
  CHECK(floor_behind(R"({"transmission": 0.4})") == 10);
}

TEST_CASE("holes let the light through") {
  const BoxOnFloor file;
  file.write_image(
      "half.png", {2, 1}, [](int x, int) { return Rgba8(255, 255, 255, 255 * x); },
      PngChannels::rgba);
  const Image image = file.draw(
      {R"(textures.half={"file": "half.png", "min_filter": "nearest", "mag_filter": "nearest"})",
       R"(objects.1={"mesh": "plane", "rotate": [-90, 0, 0], "translate": [0, 2, 0]})",
       GENERATE("objects.1.material.base_map=half",
                R"(objects.1.passes=[{"units": [{"texture": "half"}],
                                   "alpha_test": {"func": "greater", "ref": 0.5}}])")});
  CHECK(image.at(88, 64) == image.at(10, 10));
  CHECK(image.at(104, 64).r == 10);
}

TEST_CASE("a shadow's pass keeps only depth, and a light that cannot cast one says so") {
  const BoxOnFloor file;
  const Frame frame = file.load({"lights.0.shadow.size=300"}).frame(0);
  CHECK(frame.passes.at(0).size == ivec2(300));
  CHECK_FALSE(frame.passes[0].colors[0].is_stored());
  CHECK(file.load({"objects.1=null"}).frame(0).passes.size() == 1);
  CHECK_THAT(file.error({"lights.0.position=0,9,0"}),
             ContainsSubstring("lights[0].shadow: only a directional or a spot light"));
}

}  // namespace
}  // namespace rc::test
