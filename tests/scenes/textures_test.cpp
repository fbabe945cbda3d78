#include "scenes/textures/patterns/pattern.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

struct TextureFile : SceneFile {
  TextureFile()
      : SceneFile(R"({"textures": {"t": {"file": "colors.png"}},
                      "objects": [{"mesh": "plane", "passes": [{"units": [{"texture": "t"}]}]}]})") {
    write_image("colors.png", ivec2(2),
                [](int x, int y) { return Rgba8(200, 100 * x, 50 * y, 0); });
    write_image("alpha.png", ivec2(2), [](int x, int) { return Rgba8(80 + x, 1, 2, 0); });
  }

  TextureHandle texture(const Overrides& changes = {}) const {
    return fixed_function(first_draw(changes)).units[0].texture;
  }
  Rgba8 bottom_right(const Overrides& changes = {}) const {
    return texture(changes)->texels->image().at(1, 0);
  }
};

TEST_CASE("a texture has its file's channels, and its bottom row at t = 0") {
  const TextureFile file;
  CHECK(file.texture()->format == TextureFormat::rgb);
  CHECK(file.bottom_right() == Rgba8(200, 100, 50, 255));
  CHECK(file.texture()->texels->image(1).at(0, 0) == Rgba8(200, 50, 25, 255));
}

TEST_CASE("alpha_file gives alpha, and format picks among the channels") {
  const TextureFile file;
  const std::string alpha = "textures.t.alpha_file=alpha.png";
  CHECK(file.bottom_right({alpha}) == Rgba8(200, 100, 50, 81));
  CHECK(file.bottom_right({alpha, "textures.t.format=rgb"}) == Rgba8(200, 100, 50, 255));
  CHECK(file.bottom_right({alpha, "textures.t.format=luminance"}) == Rgba8(200, 200, 200, 255));
  CHECK(file.bottom_right({alpha, "textures.t.format=luminance_alpha"}) ==
        Rgba8(200, 200, 200, 81));
  CHECK(file.bottom_right({alpha, "textures.t.format=alpha"}) == Rgba8(0, 0, 0, 81));
  CHECK(file.bottom_right({alpha, "textures.t.format=intensity"}) == Rgba8(200));
  CHECK_THAT(file.error({alpha, "textures.t.pattern=spot"}),
             ContainsSubstring("textures.t.alpha_file: is 2x2, but the colours are 128x128"));
}

TEST_CASE("scale and bias make the half-bright and the inverted map, and clamp") {
  const TextureFile file;
  CHECK(file.bottom_right({"textures.t.scale=0.5"}) == Rgba8(100, 50, 25, 255));
  CHECK(file.bottom_right({"textures.t.scale=-1", "textures.t.bias=1"}) ==
        Rgba8(55, 155, 205, 255));
  CHECK(file.bottom_right({"textures.t.scale=2,1,-1"}) == Rgba8(255, 100, 0, 255));
  CHECK(file.bottom_right({"textures.t.scale=1,1,1,0.2", "textures.t.format=rgba"}).a == 51);
}

TEST_CASE("filters, wrap modes and the border reach the sampler") {
  const TextureHandle texture = TextureFile().texture(
      {"textures.t.min_filter=nearest", "textures.t.mag_filter=nearest",
       R"(textures.t.wrap=["clamp", "mirrored_repeat"])", "textures.t.border=0.5,0.25,0"});
  CHECK(texture->texels->level_count() == 1);
  CHECK(texture->sampler.mag_filter == MagFilter::nearest);
  CHECK(texture->sampler.wrap == std::array{Wrap::clamp, Wrap::mirrored_repeat});
  CHECK(texture->sampler.border == vec4(0.5, 0.25, 0, 1));
}

TEST_CASE("a cube map is six squares of one size, for units only") {
  const TextureFile file;
  const std::string faces =
      R"(textures.t.faces=["colors.png", "colors.png", "alpha.png", "colors.png", "colors.png", "colors.png"])";
  CHECK(file.texture({faces})->texels->image(0, 2).at(0, 0).r == 80);
  CHECK_THAT(file.error({faces, "objects.0.material.base_map=t"}), ContainsSubstring("a cube map"));
  file.write_image("alpha.png", {2, 3}, [](int, int) { return Rgba8(0); });
  CHECK_THAT(file.error({faces}), ContainsSubstring("textures.t.faces[2]: is 2x3"));
}

TEST_CASE("a file that is no picture is an error that names the key") {
  const TextureFile file;
  file.write("colors.png", "not a picture");
  CHECK_THAT(file.error(), ContainsSubstring("textures.t.file: "));
}

TEST_CASE("where the rules allow it, a missing texture is a warning and is left out") {
  const SceneFile file(plain_cube);
  const auto [use, without] = GENERATE(table<Overrides, Overrides>(
      {{{"objects.0.material.base_map=t"}, {}},
       {{"objects.0.material.normal_map=t", "objects.0.technique=normal-map"}, {}},
       {{"objects.0.material.emission_map=t", "objects.0.technique=pbr"},
        {"objects.0.technique=pbr"}},
       {{"objects.0.passes.0.units.0.texture=t"}, {"objects.0.technique=unlit"}},
       {{"overlays.0.texture=t"}, {}}}));
  const Overrides missing = Overrides{"textures.t.file=gone.png"} + use;
  CHECK_THAT(file.error(missing), ContainsSubstring(R"(cannot find "gone.png")"));
  const Scene scene =
      file.load_with({.overrides = missing, .asset_rules = {.allow_missing = true}});
  CHECK_THAT(scene.warnings().at(0),
             ContainsSubstring(R"(textures.t.file: cannot find "gone.png")"));
  CHECK(difference(picture(scene), file.draw(without)).largest <= 1);
}

TEST_CASE("an overlay's label has its place in the scene, after one that is left out") {
  const Frame frame =
      SceneFile(R"({"textures": {"gone": {"file": "gone.png"}, "t": {"pattern": "spot"}},
      "overlays": [{"texture": "gone"}, {"texture": "t"}]})")
          .load_with({.asset_rules = {.allow_missing = true}})
          .frame(0);
  REQUIRE(frame.draw_count() == 1);
  CHECK(frame.draw(0).label == "overlays[1]");
}

TEST_CASE("every pattern can be drawn at any size") {
  for (const Pattern& pattern : patterns()) {
    for (const ivec2 size : {ivec2(1), ivec2(3), ivec2(17, 2), ivec2(5, 300)}) {
      CHECK(draw_pattern(pattern, size).at(pattern.faces - 1).image.size() == size);
    }
  }
}

}  // namespace
}  // namespace rc::test
