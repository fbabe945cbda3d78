#include <cmath>
#include <functional>
#include <string>

#include "images/image_decoder.h"
#include "tests/scenes/fixture.h"
#include "tests/support/pbr_reference.h"

namespace rc::test {
namespace {

using SkyFunction = std::function<dvec3(const dvec3&)>;

// Without run lengths, which Radiance allows.
std::string radiance_file(int width, const SkyFunction& sky) {
  const int height = width / 2;
  std::string bytes =
      fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", height, width);
  for (int i = 0; i < width * height; ++i) {
    const int row = i / width;
    const double down = reference::pi * (row + 0.5) / height;
    const double around = 2 * reference::pi * ((i % width + 0.5) / width - 0.5);
    const dvec3 color = sky(
        {std::sin(down) * std::sin(around), std::cos(down), -std::sin(down) * std::cos(around)});
    int exponent = 0;
    std::frexp(reference::largest(color) * 1.002, &exponent);
    for (int c = 0; c < 3; ++c)
      bytes += static_cast<char>(std::lround(std::ldexp(color[c], 8 - exponent)));
    bytes += static_cast<char>(exponent + 128);
  }
  return bytes;
}

dvec3 graded_sky(const dvec3& d) { return 0.4 + 0.35 * d; }

// Pixel (x, y) shows the normal (x - 31.5, 31.5 - y) / 32.
constexpr std::string_view ball_under_sky = R"({
  "image": {"size": [64, 64], "tone_map": "none"},
  "camera": {"position": [0, 0, 5], "ortho": 2, "near": 1, "far": 10},
  "lights": [],
  "environment": {"file": "sky.hdr"},
  "objects": [{"mesh": "sphere", "technique": "pbr", "material": {"diffuse": [1, 1, 1]}}]})";

TEST_CASE("spheres match the brute-force integral of their environment") {
  const SkyFunction sky = [](const dvec3& d) {
    const double glow = std::exp(12 * (glm::dot(d, dvec3(-0.48, 0.64, 0.6)) - 1));
    return 0.5 * graded_sky(d) + dvec3(2, 1.6, 1) * glow;
  };
  const SceneFile file(ball_under_sky);
  file.write("sky.hdr", radiance_file(128, sky));
  const float metallic = GENERATE(0.0F, 1.0F);
  const float roughness = GENERATE(0.3F, 0.6F, 1.0F);
  const Image image = file.draw({fmt::format("objects.0.material.metallic={}", metallic),
                                 fmt::format("objects.0.material.roughness={}", roughness)});
  const PbrFactors white{.metallic = metallic, .roughness = roughness};
  double total = 0;
  double worst = 0;
  for (int i = 0; i < 16; ++i) {
    const ivec2 pixel = 13 + 12 * ivec2(i % 4, i / 4);
    dvec3 n((pixel.x - 31.5) / 32, (31.5 - pixel.y) / 32, 0);
    n.z = std::sqrt(1 - glm::dot(n, n));
    const auto brdf = [&](const dvec3& l) {
      return reference::base_brdf(white, {n, {0, 0, 1}, l});
    };
    const int rings = roughness < 0.5F ? 24 : 10;
    // What one bounce loses is given back, as in the furnace.
    const dvec3 expected =
        reference::integrate(n, rings, [&](const dvec3& l) { return brdf(l) * sky(l); }) /
        reference::integrate(n, rings, brdf);
    const double error = gap(255.0 * reference::encode(expected), image.at(pixel.x, pixel.y));
    total += error;
    worst = std::max(worst, error);
  }
  CAPTURE(metallic, roughness);
  // The split sum takes a lobe to be round. Integrated exactly, that alone is off by a mean of 5.5
  // levels, and by 11.4 at worst, on the metal of roughness 0.6.
  const bool is_stretched = metallic == 1 && roughness == 0.6F;
  CHECK(total / 16 < (metallic == 0 ? 1.5 : is_stretched ? 6 : 4));
  CHECK(worst < (metallic == 0 ? 3 : is_stretched ? 12 : 10));
}

TEST_CASE("a visible environment has its centre toward -z, and turns as an object does") {
  const SceneFile file(R"({"image": {"size": [33, 33], "tone_map": "none"},
                           "camera": {"position": [0, 0, 5], "target": [0, 0, 0], "fov": 90},
                           "environment": {"file": "sky.hdr", "visible": true}, "objects": []})");
  file.write("sky.hdr", radiance_file(64, graded_sky));
  const auto shows = [](Rgba8 pixel, const dvec3& direction, double scale = 1) {
    return gap(255.0 * reference::encode(scale * graded_sky(glm::normalize(direction))), pixel) < 2;
  };
  const Image image = file.draw();
  CHECK(shows(image.at(16, 16), {0, 0, -1}));
  CHECK(shows(image.at(32, 16), {0.97, 0, -1}));
  CHECK(shows(image.at(16, 0), {0, 0.97, -1}));
  CHECK(shows(file.draw({"environment.rotate=90"}).at(16, 16), {1, 0, 0}));
  CHECK(shows(file.draw({"environment.intensity=0.25", "image.exposure=2"}).at(16, 16), {0, 0, -1},
              0.5));
}

TEST_CASE("without an environment, ambient is a uniform one") {
  const SceneFile file(R"({"image": {"size": [16, 16], "tone_map": "none"}, "lights": [],
    "objects": [{"mesh": "sphere", "technique": "pbr", "material": {"diffuse": "#ffffff"}}]})");
  const Image image = file.draw({"ambient=#808080"});
  CHECK(image.at(8, 8) == Rgba8(128, 128, 128, 255));
  CHECK(file.draw({"ambient=#ff0000", "environment.color=#808080"}) == image);
}

TEST_CASE("an unusable environment is refused with its cause") {
  const SceneFile file(ball_under_sky);
  const std::string whole = radiance_file(64, graded_sky);
  const auto error_of = [&](const std::string& bytes) {
    file.write("sky.hdr", bytes);
    return file.error();
  };
  CHECK_THAT(error_of(whole.substr(0, whole.size() / 2)), ContainsSubstring("cut short"));
  CHECK_THAT(error_of(whole.substr(0, 20)), ContainsSubstring("Radiance header"));
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  CHECK_THAT(error_of(header + "-Y 8000 +X 16000\n"), ContainsSubstring("cut short"));
  CHECK_THAT(error_of(header + "-Y 9000 +X 18000\n"), ContainsSubstring("from 1 to 16384"));
  CHECK_THAT(error_of("\x76\x2F\x31\x01"), ContainsSubstring("OpenEXR"));
  CHECK_THAT(file.error({R"(environment={"file": "sky.hdr", "pattern": "studio"})"}),
             ContainsSubstring("not both"));
}

TEST_CASE("the path-traced scenes are matched within a mean of 12 levels", "[.shared]") {
  const std::filesystem::path path = shared_folder() / "traced" / GENERATE("helmet", "suzanne");
  const Image expected = load_image(path.string() + ".expected.png");
  const Image actual = picture(load_scene({.input = path.string() + ".json"}));
  REQUIRE(actual.size() == expected.size());
  double total = 0;
  double covered = 0;
  for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
    if (expected.pixels[i].a < 255) continue;
    total += gap(expected.pixels[i], actual.pixels[i]);
    ++covered;
  }
  CHECK(total / covered < 12);
}

}  // namespace
}  // namespace rc::test
