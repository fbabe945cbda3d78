// What the statements and options of an MTL file do to the picture.
#include <variant>

#include "tests/scenes/model_files.h"

namespace rc::test {
namespace {

// Alpha is the opacity, since the background is transparent.
Image over_nothing(const SceneFile& file, const std::string& technique = "unlit") {
  return picture(file.load_with({.technique = technique, .background = "transparent"}));
}

void write_plain(const SceneFile& file, const std::string& name, Rgba8 color) {
  file.write_image(
      name, {2, 2}, [&](int, int) { return color; },
      color.a == 255 ? PngChannels::rgb : PngChannels::rgba);
}

Pbr physical_shading(const SceneFile& file) {
  return std::get<Pbr>(file.first_draw({"objects.0.technique=pbr"}).state->shading);
}

Rgba8 first_texel(const PbrMap& map) { return map.texture->texels->image().at(0, 0); }

struct Layout {
  std::string options;
  glm::dvec2 scale{1};
  glm::dvec2 offset{0};
  bool clamps = false;

  // Whether the pixel's centre is in the bottom left quarter of a tile. Empty near its border.
  std::optional<bool> is_in_corner(int x, int y, int tiles) const {
    glm::dvec2 uv = glm::dvec2(x + 0.5, 63.5 - y) * (tiles / 64.0) * scale + offset;
    if (clamps) uv = glm::clamp(uv, 0.25, 0.75);
    const glm::dvec2 margin = glm::abs(2.0 * uv - glm::round(2.0 * uv)) / 2.0;
    if (std::min(margin.x, margin.y) < 0.12) return std::nullopt;
    return glm::fract(uv).x < 0.5 && glm::fract(uv).y < 0.5;
  }
};

TEST_CASE("a base map and an opacity map each lie where their own options put them") {
  const Layout plain;
  const Layout twice{"-s 2 2 1", {2, 2}};
  const Layout odd{"-s 0.73 -1.31 -o 0.2 0.4", {0.73, -1.31}, {0.2, 0.4}};
  const Layout clamped{.options = "-clamp on", .clamps = true};
  const std::vector<std::pair<Layout, Layout>> cases{
      {twice, plain}, {plain, twice}, {twice, twice}, {plain, odd}, {odd, plain}, {plain, clamped}};
  for (const auto& pair : cases) {
    const Layout& base = pair.first;
    const Layout& opacity = pair.second;
    const int tiles = 2;
    const ObjCard file(
        fmt::format("map_Kd {} color.png\nmap_d {} mask.png", base.options, opacity.options),
        tiles);
    const auto write_corner = [&](const char* name, Rgba8 corner, Rgba8 rest) {
      file.write_image(name, {32, 32},
                       [&](int x, int y) { return x < 16 && y >= 16 ? corner : rest; });
    };
    write_corner("color.png", {255, 0, 0, 255}, {0, 0, 255, 255});
    write_corner("mask.png", {0, 0, 0, 255}, Rgba8(255));
    CHECK(file.load().warnings().empty());
    for (const char* technique : {"blinn-phong", "pbr"}) {
      CAPTURE(base.options, opacity.options, technique);
      const Image image = over_nothing(file, technique);
      int judged = 0;
      int faults = 0;
      for (int i = 0; i < 64 * 64; ++i) {
        const auto is_red = base.is_in_corner(i % 64, i / 64, tiles);
        const auto is_hole = opacity.is_in_corner(i % 64, i / 64, tiles);
        if (!is_red || !is_hole) continue;
        const Rgba8 pixel = image.pixels[i];
        ++judged;
        faults += *is_hole ? pixel.a > 10 : pixel.a < 245 || (pixel.r > pixel.b) != *is_red;
      }
      CHECK(judged > 100);
      CHECK(faults == 0);
    }
  }
}

TEST_CASE("maps that repeat together are baked once, however often they repeat") {
  const auto file_with = [](const char* scale) {
    return ObjCard(fmt::format("map_Kd -s {} 1 a.png\nmap_d b.png", scale), 100'000);
  };
  const ObjCard together = file_with("1.5");
  const ObjCard apart = file_with("1.2345");
  for (const ObjCard* file : {&together, &apart}) {
    for (const char* name : {"a.png", "b.png"}) write_plain(*file, name, Rgba8(255));
  }
  CHECK(together.load().warnings().empty());
  CHECK_THAT(apart.load().warnings().at(0), ContainsSubstring("lose detail"));
}

TEST_CASE("an opacity map's channel and levels are those that the file asks for") {
  const auto [statements, alpha] =
      GENERATE(table<std::string, int>({{"map_d -imfchan r rgba.png", 200},
                                        {"map_d -imfchan g rgba.png", 100},
                                        {"map_d -imfchan b rgba.png", 50},
                                        {"map_d -imfchan l rgba.png", 117},
                                        {"map_d -imfchan m rgb.png", 255},
                                        {"map_d rgba.png", 30},
                                        {"map_d rgb.png", 117},
                                        {"map_d -imfchan g -mm 0.2 0.5 rgb.png", 101},
                                        {"d 0.5\nmap_d -imfchan r rgb.png", 100},
                                        {"d 0\nmap_d rgba.png", 30},
                                        {"map_Kd rgb.png\nmap_d rgb.png", 255}}));
  CAPTURE(statements);
  const ObjCard file(statements);
  write_plain(file, "rgba.png", {200, 100, 50, 30});
  write_plain(file, "rgb.png", {200, 100, 50, 255});
  for (const char* technique : {"unlit", "pbr"}) {
    CHECK(std::abs(over_nothing(file, technique).at(32, 32).a - alpha) <= 1);
  }
}

TEST_CASE("a colour map takes levels, but no channel") {
  const ObjCard file("map_Kd -mm 0.2 0.5 -imfchan r a.png");
  write_plain(file, "a.png", {200, 100, 50, 255});
  CHECK(over_nothing(file).at(32, 32) == Rgba8(151, 101, 76, 255));
}

TEST_CASE("roughness, metal and occlusion come from the channels that hold them") {
  const auto [statements, roughness, metallic, occlusion] =
      GENERATE(table<std::string, int, int, int>({{"map_Pr -imfchan b a.png", 50, 255, 0},
                                                  {"map_Pr a.png\nmap_Pm a.png", 100, 50, 0},
                                                  {"map_ORM a.png", 100, 50, 200},
                                                  {"map_RMA a.png", 200, 100, 50}}));
  CAPTURE(statements);
  const ObjCard file(statements);
  write_plain(file, "a.png", {200, 100, 50, 255});
  const PbrMaps maps = physical_shading(file).maps;
  CHECK(first_texel(maps[PbrRole::metallic_roughness]) == Rgba8(255, roughness, metallic, 255));
  CHECK((maps[PbrRole::occlusion] ? first_texel(maps[PbrRole::occlusion]).r : 0) == occlusion);
}

TEST_CASE("the PBR extension's values multiply its maps, and give Ni and Tf their meaning") {
  const ObjCard mapped("Pm 0.5\nPr 0\nmap_Pm a.png\nmap_Pr a.png\nPs 0.25\nNi 1.25");
  write_plain(mapped, "a.png", Rgba8(255));
  const PbrFactors factors = physical_shading(mapped).factors;
  CHECK((factors.metallic == 0.5F && factors.roughness == 1 && factors.ior == 1.25F));
  CHECK(factors.sheen_color == vec3(0.25F));
  CHECK(physical_shading(ObjCard("Pr 0.1\nTf 0.5 0.5 0.5")).factors.transmission == 0.5F);
  const PbrFactors classic = physical_shading(ObjCard("Ns 10\nNi 1\nTf 1 1 1")).factors;
  CHECK((classic.transmission == 0 && classic.ior == 1.5F));
}

TEST_CASE("illum 0 is a constant colour, and illum 1 has no highlight") {
  const auto centre = [](const std::string& illum) {
    return ObjCard("Kd 0.4 0 0\nKs 1 1 1\nNs 5\n" + illum)
        .draw({"lights.0.direction=0,-1,-2"})
        .at(32, 32);
  };
  CHECK(centre("illum 0") == Rgba8(102, 0, 0, 255));
  CHECK(centre("illum 1").g == 0);
  CHECK(centre("illum 2").g > 100);
}

TEST_CASE("-bm scales a normal map's slopes, and a height map keeps its own UVs") {
  for (const std::string keyword : {"map_Bump", "norm"}) {
    const ObjCard file(keyword + " -bm 0 a.png");
    write_plain(file, "a.png", {200, 128, 232, 255});
    CHECK(gap(first_texel(physical_shading(file).maps[PbrRole::normal]),
              Rgba8(128, 128, 255, 255)) <= 1);
  }
  const ObjCard file("map_Kd a.png\nbump -s 4 2 a.png");
  write_plain(file, "a.png", {90, 90, 90, 255});
  const PbrMap bumps = physical_shading(file).maps[PbrRole::normal];
  CHECK((bumps && bumps.transform == mat3(4, 0, 0, 0, 2, 0, 0, 0, 1)));
}

}  // namespace
}  // namespace rc::test
