// The technique pbr, from a scene's or a model's material to pixels, and --studio.
#include <string>

#include "tests/scenes/fixture.h"
#include "tests/support/pbr_reference.h"

namespace rc::test {
namespace {

// Lit from the front, with no reflection: a matte card shows its base colour.
const Overrides matte_card{"objects.0.technique=pbr",  "image.tone_map=none",
                           "ambient=[0,0,0]",          R"(lights=[{"direction": [0, 0, -1]}])",
                           "objects.0.material.ior=1", "objects.0.material.roughness=1"};

// Two squares that fill flat_card's view, with these materials. The second is in front.
std::string two_cards(std::string_view back, std::string_view front, std::string_view light = "") {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 1, 2]}}],
    "nodes": [{{"mesh": 0, "scale": [0.5, 1, 1], "translation": [-0.5, 0, -0.5]}}, {{"mesh": 1}},
              {{"translation": [0, 0, 2] {}}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}},
                                 "mode": 5, "material": 0}}]}},
               {{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}},
                                 "mode": 5, "material": 1}}]}}],
    "materials": [{}, {}], "textures": [{{"source": 0}}], "images": [{{"uri": "halves.png"}}],
    "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}},
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
      {{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}},
      {{"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 4, "type": "VEC2"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 112}}],
    "buffers": [{{"uri": "cards.bin", "byteLength": 112}}]}})",
      light.empty() ? "" : R"(, "extensions": {"KHR_lights_punctual": {"light": 0}})", back, front,
      light);
}

struct CardsFile : SceneFile {
  explicit CardsFile(const std::string& gltf) : SceneFile(flat_card) {
    const float floats[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0,  // positions
                            0,  1,  1, 1, 0,  0, 1,  0,              // u runs to the right
                            0,  0,  0, 1, 1,  0, 1,  1};             // u runs up
    write("cards.bin", {reinterpret_cast<const char*>(floats), sizeof floats});
    write("cards.gltf", gltf);
    write_image("halves.png", {8, 1}, [](int x, int) { return Rgba8(x < 4 ? 0 : 255); });
  }

  Image drawn(const Overrides& overrides = {}) const {
    return draw(Overrides{R"(objects.0={"mesh": {"file": "cards.gltf"}, "technique": "pbr"})",
                          "image.tone_map=none", "ambient=[0,0,0]"} +
                overrides);
  }
};

constexpr std::string_view red_unlit =
    R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
                                           "extensions": {"KHR_materials_unlit": {}}})";

TEST_CASE("under pbr a scene's colours are sRGB, as texels are") {
  const SceneFile file(flat_card);
  file.write_image("grey.png", {1, 1}, [](int, int) { return Rgba8(128); });
  const auto centre = [&](const Overrides& more) {
    return file.draw(matte_card + more).at(32, 32);
  };
  const Rgba8 grey(128, 128, 128, 255);
  const std::string texture = "textures.grey.file=grey.png";
  CHECK(centre({"objects.0.material.diffuse=#808080"}) == grey);
  CHECK(centre({texture, "objects.0.material.base_map=grey"}) == grey);
  CHECK(centre({"objects.0.material.diffuse=#ffffff", "lights.0.diffuse=#808080"}) == grey);
  CHECK(centre({"objects.0.material.diffuse=#ffffff", "lights.0.intensity=0.2159"}) == grey);
  CHECK(centre({"lights=[]", "objects.0.material.emission=#808080"}) == grey);
  CHECK(centre({"lights=[]", texture, "objects.0.material.emission_map=grey"}) == grey);
}

TEST_CASE("each of a model's maps has its own UV set and transform") {
  const CardsFile file(two_cards(red_unlit, R"({"emissiveFactor": [0, 0, 0.25],
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                   "KHR_materials_specular": {"specularFactor": 0}},
    "emissiveTexture": {"index": 0, "texCoord": 1},
    "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0},
    "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}})"));
  const Image image = file.drawn({"lights=[]", "ambient=#ffffff"});
  CHECK(image.at(16, 16) == Rgba8(255, 0, 255, 255));
  CHECK(image.at(48, 16) == Rgba8(0, 0, 255, 255));
  CHECK(image.at(16, 48) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("a model's own lights are in lux and candela, and replace the default light") {
  constexpr std::string_view matte = R"({"pbrMetallicRoughness": {"metallicFactor": 0},
    "extensions": {"KHR_materials_specular": {"specularFactor": 0}}})";
  const auto light_at = [&](std::string_view light, int x, const Overrides& more = {}) {
    const Image image = CardsFile(two_cards(matte, matte, light)).drawn(more);
    return reference::decode(image.at(x, 32).g / 255.0) * reference::pi;
  };
  CHECK(light_at(R"({"type": "directional", "intensity": 2})", 32) == Approx(2).epsilon(0.01));
  CHECK(light_at(R"({"type": "point", "intensity": 8})", 32) == Approx(2).epsilon(0.01));
  CHECK(light_at(R"({"type": "point", "intensity": 8, "range": 4})", 32) ==
        Approx(2 * 15.0 / 16).epsilon(0.01));
  constexpr std::string_view spot =
      R"({"type": "spot", "intensity": 8, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.3}})";
  CHECK(light_at(spot, 32) == Approx(2).epsilon(0.01));
  CHECK(light_at(spot, 45) == Approx(0.6355).epsilon(0.02));  // 0.58 of the way in, squared
  CHECK(light_at(spot, 60) == 0);
  CHECK(light_at(spot, 32, {"model_lights=false", "lights=[]"}) == 0);
}

TEST_CASE("a model's lights are dimmed if they would leave it white, unless an exposure is given") {
  constexpr std::string_view grey =
      R"({"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0.5, 0.5, 0.5, 1]},
    "extensions": {"KHR_materials_specular": {"specularFactor": 0}}})";
  const CardsFile file(two_cards(grey, grey, R"({"type": "directional", "intensity": 683})"));
  CHECK(reference::decode(file.drawn().at(32, 32).g / 255.0) == Approx(0.5).epsilon(0.01));
  CHECK(file.drawn({"image.exposure=1"}).at(32, 32).g == 255);
  // In the file, the lamp is 2.25 from the middle of the bounds. Here it is 4 from the front card.
  const CardsFile lamp(two_cards(grey, grey, R"({"type": "point", "intensity": 54351})"));
  const double far = 2.25 + std::sqrt(8.25) / 2;
  CHECK(reference::decode(lamp.drawn({"objects.0.scale=2"}).at(32, 32).g / 255.0) ==
        Approx(0.5 * far * far / 16).epsilon(0.01));
}

TEST_CASE("models' lights shine beyond the eight of a scene") {
  constexpr std::string_view matte = R"({"pbrMetallicRoughness": {"metallicFactor": 0}})";
  const CardsFile file(two_cards(matte, matte, R"({"type": "directional", "intensity": 2})"));
  const std::vector<std::string> dark(8, R"({"direction": [0, 0, 1]})");
  CHECK(file.drawn({fmt::format("lights=[{}]", fmt::join(dark, ","))}) == file.drawn());
}

TEST_CASE("glass filters what is behind it, and tints a page behind the picture") {
  const auto pane = [](std::string_view color) {
    return CardsFile(two_cards(red_unlit, fmt::format(R"({{
      "pbrMetallicRoughness": {{"baseColorFactor": [{}, 1], "metallicFactor": 0, "roughnessFactor": 0}},
      "extensions": {{"KHR_materials_transmission": {{"transmissionFactor": 1}}}}}})",
                                                      color)))
        .drawn({"lights=[]", "image.background=#00000000"});
  };
  const Image clear = pane("1, 1, 1");  // 4% is reflected
  CHECK(gap(clear.at(16, 32), Rgba8(250, 0, 0, 255)) <= 1);
  CHECK(clear.at(48, 32).a <= 5);
  const Image green = pane("0, 1, 0");
  CHECK(green.at(16, 32) == Rgba8(0, 0, 0, 255));
  CHECK(gap(green.at(48, 32), Rgba8(0, 250, 0, 255)) <= 1);
}

TEST_CASE("a node's scale deepens the colour of its volume, and an object's scale does not") {
  const auto blue_through = [](std::string_view node, const Overrides& more = {}) {
    std::string gltf = two_cards(red_unlit, R"({
      "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0},
      "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": 1},
        "KHR_materials_volume": {"thicknessFactor": 0.2, "attenuationDistance": 0.2, "attenuationColor": [1, 1, 0.5]}}})");
    gltf.insert(gltf.find(R"("mesh": 1)"), node);
    const Image image =
        CardsFile(gltf).drawn(Overrides{"lights=[]", "image.background=#ffffff"} + more);
    return reference::decode(image.at(40, 32).b / 255.0);
  };
  CHECK(blue_through("") == Approx(0.5).margin(0.01));
  CHECK(blue_through("", {"objects.0.scale=3"}) == Approx(0.5).margin(0.01));
  CHECK(blue_through(R"("scale": [1, 1, 2],)") == Approx(0.25).margin(0.01));
  CHECK(blue_through(R"("scale": [2, 2, 1],)") == Approx(0.5).margin(0.01));
}

TEST_CASE("the holes in masked glass show what is behind as it is") {
  const std::string thickness = GENERATE("0", "1");
  const CardsFile file(two_cards(red_unlit, R"({"alphaMode": "MASK", "alphaCutoff": 0.4,
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}, "baseColorFactor": [0, 1, 0, 0.5],
                             "metallicFactor": 0, "roughnessFactor": 0},
    "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1},
                   "KHR_materials_volume": {"thicknessFactor": )" +
                                                thickness + "}}}"));
  file.write_image(
      "halves.png", {8, 1}, [](int x, int) { return Rgba8(255, 255, 255, x < 4 ? 0 : 255); },
      PngChannels::rgba);
  const Image image = file.drawn({"lights=[]", "image.background=#00000000"});
  CHECK(image.at(16, 48) == Rgba8(255, 0, 0, 255));
  CHECK(image.at(48, 48).a == 0);
  CHECK(image.at(16, 16) == Rgba8(0, 0, 0, 255));
}

TEST_CASE("the default light does not whiten the middle of a clear pane") {
  const CardsFile file(two_cards(red_unlit, R"({
    "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0},
    "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})"));
  const Rgba8 middle =
      file.drawn({"image.tone_map=neutral", R"(camera={"position": [0, 0, 3]})"}).at(31, 31);
  CHECK(middle.r > 200);
  CHECK(middle.g < 60);
}

TEST_CASE("--studio shows each face of a cube, whatever its colour, and casts a shadow") {
  const std::string color = GENERATE("#ffffff", "#cccccc", "#000000");
  const Image image =
      picture(parse_scene(R"({"image": {"size": [96, 96]}, "objects": [{"mesh": "cube"}]})",
                          {.overrides = {"objects.0.material.diffuse=" + color}, .studio = true}));
  const int top = image.at(48, 22).g;
  const int front = image.at(34, 52).g;
  const int side = image.at(68, 50).g;
  CAPTURE(color, top, front, side);
  CHECK(std::max({top, front, side}) < 250);
  CHECK(std::abs(front - side) >= (color == "#000000" ? 0 : 10));
  CHECK(std::abs(top - front) >= 10);

  const auto is_shadow = [](Rgba8 c) { return c.a > 10 && c.a < 160 && c.g == 0; };
  CHECK(std::ranges::count_if(image.pixels, is_shadow) > 200);
  for (int i = 0; i < 96; ++i) {
    CHECK(image.at(i, 95).a + image.at(0, i).a + image.at(95, i).a <= 1);
  }
}

TEST_CASE("the floor's shadow is the same whichever frame comes first, and follows what moves") {
  const SceneFile file(R"({"image": {"size": [48, 48], "samples": 1}, "animation": {"frames": 4},
    "objects": [{"mesh": "torus"}]})");
  const Scene in_order = file.load_with({.turntable = 4, .studio = true});
  picture(in_order, 0);
  CHECK(picture(in_order, 3) == picture(file.load_with({.turntable = 4, .studio = true}), 3));

  const auto shadow_of = [](const Frame& frame) {
    return fixed_function(frame.draw(0)).units.at(0).texture->texels->image();
  };
  const Scene moving = file.load_with(
      {.overrides = {R"(objects.0.translate={"keys": [[0, [0, 0, 0]], [1, [2, 0, 0]]]})"},
       .studio = true});
  CHECK(shadow_of(moving.frame(0)) != shadow_of(moving.frame(3)));
}

TEST_CASE("--studio leaves alone what the scene gives, and prints as a scene") {
  const SceneFile file(R"({"image": {"size": [32, 32], "background": "#102030", "samples": 1},
    "camera": {"position": [0, 0, 9]}, "objects": [{"mesh": "sphere", "technique": "unlit"}]})");
  const Scene scene = parse_scene(file.text, {.studio = true});
  const Image image = picture(scene);
  CHECK(image.at(0, 0) == Rgba8(16, 32, 48, 255));
  CHECK(image.at(16, 16) == Rgba8(255));
  CHECK(scene.frame(0).sample_grid == 1);
  CHECK(picture(parse_scene(scene.text())) == image);
}

}  // namespace
}  // namespace rc::test
