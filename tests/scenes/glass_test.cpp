// Glass in whole scenes: what is in its picture, and how thick it is.
#include <string>

#include "tests/scenes/fixture.h"
#include "tests/support/pbr_reference.h"

namespace rc::test {
namespace {

// In the dark, in flat_card's view.
Scene scene_of(const std::vector<std::string>& objects, const Overrides& overrides = {},
               SceneRequest request = {}) {
  std::string list;
  for (const std::string& object : objects) list += (list.empty() ? "" : ",") + object;
  request.overrides =
      Overrides{"objects=[" + list + "]", "lights=[]", "ambient=[0,0,0]", "image.tone_map=none"} +
      overrides;
  return parse_scene(flat_card, request);
}

std::string card(std::string_view color, std::string_view place) {
  return fmt::format(
      R"({{"mesh": "plane", "technique": "unlit", "material": {{"diffuse": "{}"}}, {}}})", color,
      place);
}

// With an index of 1 it neither bends nor reflects.
std::string pane(std::string_view material, std::string_view place = R"("scale": 1)",
                 double ior = 1) {
  return fmt::format(
      R"({{"mesh": "plane", "technique": "pbr", {}, "material": {{"diffuse": "#ffffff",
    "roughness": 0, "transmission": 1, "ior": {}, {}}}}})",
      place, ior, material);
}

const std::string white_wall = card("#ffffff", R"("translate": [0, 0, -3])");
constexpr std::string_view yellow = R"("thickness": 1, "attenuation_color": "#ffff80")";

Rgba8 centre_of(const Scene& scene) { return picture(scene).at(32, 32); }

TEST_CASE("a slanted slab shifts what is behind it, whichever is listed first") {
  const std::string left_half = card("#ffffff", R"("translate": [-1, 0, -2])");
  const std::string slab = pane(R"("thickness": 1)", R"("rotate": [0, 45, 0])", 1.5);
  const Overrides sampling{GENERATE("image.msaa=1", "image.msaa=4", "image.samples=4")};
  const Image image = picture(scene_of({slab, left_half}, sampling));
  CHECK(image == picture(scene_of({left_half, slab}, sampling)));
  const double shift = std::sin(reference::pi / 4 - std::asin(std::sqrt(0.5) / 1.5));
  const int edge = static_cast<int>(32 + 32 * shift);
  CHECK(image.at(edge - 2, 32).g > 245);
  CHECK(image.at(edge + 2, 32).g == 0);
}

TEST_CASE("glass shows the glass, the panes and the blended surfaces behind it") {
  const std::string magenta =
      pane(R"("thickness": 1, "attenuation_color": "#ff80ff")", R"("translate": [0, 0, -1])");
  CHECK(gap(centre_of(scene_of({pane(yellow), magenta, white_wall})), Rgba8(255, 128, 128, 255)) <=
        1);
  const std::string veil = card("#00ffff80", R"("translate": [0, 0, -1])");
  CHECK(gap(centre_of(scene_of({pane(yellow), white_wall, veil})), Rgba8(127, 255, 128, 255)) <= 1);
  const std::string thin = pane(R"("thickness": 0)", R"("translate": [0, 0, -1])");
  const Overrides tinted{"objects.2.material.diffuse=#80ffff"};
  CHECK(gap(centre_of(scene_of({pane(yellow), white_wall, thin}, tinted)),
            Rgba8(128, 255, 128, 255)) <= 1);
}

TEST_CASE("what is in front of glass is not refracted by it") {
  const std::string slab = pane(R"("thickness": 1)", R"("rotate": [0, 45, 0])", 1.5);
  const Image image = picture(scene_of({slab, card("#ffffff", R"("translate": [-1, 0, 2])")}));
  CHECK(image.at(34, 32).g == 0);
}

TEST_CASE("a hollow part's far wall absorbs too, and the back of a solid does not") {
  const std::string torus =
      R"({"mesh": "torus", "technique": "pbr", "material": {"diffuse": "#ffffff",
    "roughness": 0, "ior": 1, "transmission": 1, "thickness": 1, "attenuation_color": "#ffffbc"}})";
  const auto blue_through = [&](const Overrides& overrides) {
    return reference::decode(centre_of(scene_of({torus, white_wall}, overrides)).b / 255.0);
  };
  CHECK(blue_through({"objects.0.mesh=sphere"}) == Approx(0.5).margin(0.02));
  CHECK(blue_through({"objects.0.rotate=[0,0,0]"}) == Approx(0.25).margin(0.02));
}

TEST_CASE("on a transparent background, glass is as it would be on a white one") {
  const std::vector objects{pane(yellow, R"("rotate": [0, 30, 0])", 1.5),
                            card("#2040ff", R"("translate": [-1, 0, -2])")};
  const std::string alpha = GENERATE("ff", "80");
  const Overrides lit{"ambient=#808080", "objects.0.material.diffuse=#ffffff" + alpha};
  const Image clear = picture(scene_of(objects, lit + Overrides{"image.background=#00000000"}));
  const Image white = picture(scene_of(objects, lit + Overrides{"image.background=#ffffff"}));
  CHECK(clear.at(20, 32).a == 255);
  CHECK(clear.at(50, 32).a < 160);
  for (const int x : {20, 50}) {
    const vec4 pixel = clear.at(x, 32);
    CHECK(gap(glm::mix(vec3(255), vec3(pixel), pixel.a / 255), vec3(white.at(x, 32))) <= 2);
  }
}

TEST_CASE("glass is the surface in depths and ids, but not where its alpha is 0") {
  const Overrides sampling{GENERATE("image.msaa=1", "image.msaa=4", "image.samples=4")};
  const auto id_through = [&](const std::string& color) {
    const Scene scene = scene_of({pane(yellow), white_wall},
                                 sampling + Overrides{"objects.0.material.diffuse=" + color},
                                 {.wants_depth = true, .wants_ids = true});
    Framebuffer result;
    raster::make_backend()->render(scene.frame(0), result);
    return std::pair(result.ids[32 * 64 + 32], std::round(result.depth[32 * 64 + 32]));
  };
  CHECK(id_through("#ffffff") == std::pair(1U, 5.0F));
  CHECK(id_through("#ffffff00") == std::pair(2U, 8.0F));
}

TEST_CASE("only glass that bends or blurs costs a pass, and only one where none overlaps") {
  const auto passes = [](const std::vector<std::string>& objects, const Overrides& overrides = {}) {
    return scene_of(objects, overrides).frame(0).passes.size();
  };
  CHECK(passes({pane(R"("thickness": 0)")}) == 1);
  CHECK(passes({pane(R"("thickness": 0)")}, {"objects.0.material.roughness=0.3"}) == 2);
  CHECK(passes({pane(yellow, R"("translate": [9, 0, 0])")}) == 1);
  CHECK(passes({pane(yellow, R"("translate": [-1.1, 0, 0])"),
                pane(yellow, R"("translate": [1.1, 0, -1])")}) == 2);
  CHECK(passes(std::vector(9, pane(yellow))) == 5);
}

TEST_CASE("a render target has its own picture of what is behind its glass") {
  const Overrides monitor{
      R"(textures.view.render={"size": [16, 16], "objects": [0, 1], "camera": {"position": [0, 0, 5], "ortho": 1}})",
      "objects.2.material.base_map=view"};
  const std::string screen = card("#ffffff", R"("translate": [0, 0, 2])");
  CHECK(gap(centre_of(scene_of({pane(yellow), white_wall, screen}, monitor)),
            Rgba8(255, 255, 128, 255)) <= 1);
}

TEST_CASE("explain says where glass looked behind it, and what it saw") {
  const Frame frame =
      scene_of({pane(yellow), card("#ff0000", R"("translate": [0, 0, -1])")}).frame(0);
  const raster::PixelHistory history = raster::explain(frame, {16, 32});
  const raster::LookupRecord& lookup = history.samples.at(0).fragments.at(0).lookups.at(0);
  CHECK(lookup.name == "behind");
  CHECK(lookup.coordinates.s == Approx(16.5 / 64));
  CHECK(gap(lookup.texel, vec4(1, 0, 0, 1)) < 1e-3);
  CHECK(history.color == Rgba8(255, 0, 0, 255));
}

TEST_CASE("a scene's maps and keys reach the factors of glass, films and anisotropy") {
  const SceneFile file(flat_card);
  file.write_image("half.png", {1, 1}, [](int, int) { return Rgba8(128); });
  Overrides mapped{"objects.0.technique=pbr", "textures.half.file=half.png", "animation.frames=2",
                   R"(objects.0.material.anisotropy_rotation={"keys": [[0, 0], [0.5, 90]]})"};
  for (const std::string key :
       {"transmission", "thickness", "iridescence", "iridescence_thickness", "anisotropy"})
    mapped.push_back("objects.0.material." + key + "_map=half");
  const Frame frame = file.load(mapped).frame(1);
  const Pbr& pbr = std::get<Pbr>(frame.passes.back().draws.at(0).state->shading);
  CHECK(std::ranges::count_if(pbr.maps, [](const PbrMap& map) { return bool(map); }) == 5);
  CHECK(vec3(pbr.factors.transmission, pbr.factors.iridescence, pbr.factors.anisotropy) == vec3(1));
  CHECK(pbr.factors.thickness == Approx(1));
  CHECK(pbr.factors.anisotropy_rotation == 90);
  CHECK_THAT(file.load({"objects.0.material.transmission=1"}).warnings().at(0),
             ContainsSubstring(R"(only the technique "pbr" reads this)"));
}

}  // namespace
}  // namespace rc::test
