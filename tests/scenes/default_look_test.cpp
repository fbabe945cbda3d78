// The technique and the light that a model gets when nobody chooses them.
#include <variant>

#include "tests/scenes/model_files.h"

namespace rc::test {
namespace {

const Overrides as_pbr{"objects.0.technique=pbr"};
const Overrides as_classic{"objects.0.technique=blinn-phong"};
const Overrides studio_alone{"environment.pattern=studio", "environment.from_camera=true",
                             "lights=[]"};

constexpr std::string_view matte_triangle = R"("nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}])";

bool is_drawn_by_pbr(const SceneFile& file, const Overrides& overrides = {}) {
  return std::holds_alternative<Pbr>(file.first_draw(overrides).state->shading);
}

TEST_CASE("glTF is drawn by pbr under the studio, in the pixels that blinn-phong covers") {
  const GltfTriangles file(matte_triangle);
  CHECK(file.draw() == file.draw(as_pbr + studio_alone));
  CHECK(file.draw().at(32, 32).r > 150);
  CHECK(drawn_box(file.draw()) == drawn_box(file.draw(as_classic)));
  const Scene alone = load_scene({.input = file.path() / "m.gltf", .size = ivec2(64)});
  CHECK(picture(alone) == file.draw());
  CHECK(picture(parse_scene(alone.text())) == file.draw());
}

TEST_CASE("another model is drawn by pbr if the classic form would leave something out") {
  const auto [material, needs_pbr] = GENERATE(
      table<std::string, bool>({{"Kd 1 0 0\nKs 1 1 1\nNs 40", false},
                                {"map_Kd a.png\nmap_d -s 2 2 a.png\nPm 0\nPs 0\nPc 0", false},
                                {"Pm 1", true},
                                {"Pc 1", true},
                                {"Ps 1", true},
                                {"Pr 0\nTf 1 1 1", true},
                                {"map_Pr a.png", true},
                                {"map_Kd a.png\nmap_Ke a.png", true},
                                {"map_Kd a.png\nnorm -s 2 2 a.png", true}}));
  CAPTURE(material);
  const ObjCard file(material);
  file.write_image("a.png", {2, 2}, [](int, int) { return Rgba8(128, 128, 255, 255); });
  CHECK(is_drawn_by_pbr(file) == needs_pbr);
  CHECK(file.draw() == file.draw(needs_pbr ? as_pbr : as_classic));
  CHECK(file.load().warnings().empty());
  CHECK(file.load(as_pbr).warnings().empty());
  const std::vector<std::string> warnings = file.load(as_classic).warnings();
  REQUIRE(warnings.size() == (needs_pbr ? 1 : 0));
  if (needs_pbr) CHECK_THAT(warnings[0], ContainsSubstring("-t pbr"));
}

TEST_CASE("a model is read once to find its technique") {
  const ObjCard file("Pm 1");
  int reads = 0;
  const auto count = [&](const std::filesystem::path& path) {
    reads += path.extension() == ".obj";
  };
  file.load_with({.asset_rules = {.before_read = count}});
  CHECK(reads == 1);
}

TEST_CASE("a material key that only the classic techniques read keeps blinn-phong") {
  const GltfTriangles file(matte_triangle);
  for (const std::string key : {"ambient=#000000", "specular=#ffffff", "shininess=5"}) {
    CHECK_FALSE(is_drawn_by_pbr(file, {"objects.0.material." + key}));
  }
  for (const std::string key : {"diffuse=#ff0000", "roughness=0", "metallic=1"}) {
    CHECK(is_drawn_by_pbr(file, {"objects.0.material." + key}));
    CHECK(file.load({"objects.0.material." + key}).warnings().empty());
  }
}

TEST_CASE("any light of the scene's or the model's keeps the studio away") {
  const auto has_studio = [](const SceneFile& file, const Overrides& overrides) {
    return std::get<Pbr>(file.first_draw(overrides).state->shading).environment != nullptr;
  };
  const SceneFile cube(plain_cube);
  CHECK(has_studio(cube, as_pbr));
  for (const char* light : {"lights=[]", "ambient=0.2,0.2,0.2", "environment.color=#ffffff"}) {
    CHECK_FALSE(has_studio(cube, as_pbr + Overrides{light}));
  }
  const GltfTriangles lamp(R"(
      "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}},
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])");
  CHECK_FALSE(has_studio(lamp, {}));
  CHECK(has_studio(lamp, {"model_lights=false"}));
}

TEST_CASE("beside an object under the default studio, a classic one keeps its light") {
  const SceneFile file(flat_card);
  const Image both =
      file.draw({R"(objects.1={"mesh": "plane", "scale": 0.1, "technique": "pbr"})"});
  CHECK(both.at(10, 10) == file.draw().at(10, 10));
}

TEST_CASE("the default studio turns with one camera, and stays put for many") {
  const SceneFile file(R"({"image": {"size": [32, 32]},
                           "objects": [{"mesh": "sphere", "technique": "pbr"}]})");
  CHECK(difference(file.draw(), file.draw({"camera.azimuth=180"}), 2).beyond_tolerance == 0);
  const Overrides ring{"camera.azimuth=90", "animation.views=4"};
  CHECK(file.draw(ring) == file.draw(ring + Overrides{"environment.pattern=studio", "lights=[]"}));
}

TEST_CASE("only a technique is said to leave out a model's metal, and not a shader") {
  const ObjCard file("Kd 1 0 0\nPm 1\n");
  file.write("a.frag", "void main() { gl_FragColor = vec4(1.0); }");
  CHECK_THAT(file.load({"objects.0.technique=lambert"}).warnings().at(0),
             ContainsSubstring("leaves out"));
  CHECK(file.load({"objects.0.shader.fragment=a.frag"}).warnings().empty());
}

TEST_CASE("a cloud without colours shows on any background") {
  const SceneFile file(R"({"image": {"size": [32, 32]},
                           "objects": [{"mesh": {"file": "m.xyz"}, "point_size": 4}]})");
  file.write("m.xyz", "0 0 0\n-1 -1 0\n1 1 0\n");
  CHECK(file.draw().at(16, 16) == Rgba8(255));
  for (const char* technique : {"blinn-phong", "unlit", "pbr"}) {
    for (const char* background : {"white", "transparent", "#c0c0c0"}) {
      const Image image =
          picture(file.load_with({.technique = technique, .background = background}));
      CHECK(image.at(16, 16) == Rgba8(102, 102, 102, 255));
    }
  }
  file.write("m.xyz", "0 0 0 255 0 0\n-1 -1 0 255 0 0\n1 1 0 255 0 0\n");
  CHECK(file.draw({"image.background=white"}).at(16, 16) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("a scene takes the backgrounds that the option takes, under one hash") {
  const SceneFile file(plain_cube);
  const auto [word, color] = GENERATE(table<std::string, std::string>(
      {{"transparent", "#00000000"}, {"White", "#ffffff"}, {"102030", "#102030"}}));
  const std::string hash = file.load({"image.background=" + color}).hash();
  CHECK(file.load_with({.background = word}).hash() == hash);
  CHECK(file.load({"image.background=\"" + word + '"'}).hash() == hash);
  CHECK(file.error({"textures.t.render.background=\"" + word + '"'}) == "no error");
  CHECK_THAT(file.error({"image.background=pink"}), ContainsSubstring("image.background"));
}

TEST_CASE("--up leaves alone the formats that state their axis") {
  const ScratchFolder folder;
  const auto is_turned = [&](const std::string& name) {
    const std::filesystem::path path = folder.write(name, "");
    return OpenScene({.input = path, .up = "z"}).hash() != OpenScene({.input = path}).hash();
  };
  for (const char* name : {"a.fbx", "a.DAE", "a.3mf", "a.3ds"}) CHECK_FALSE(is_turned(name));
  for (const char* name : {"a.stl", "a.glb", "a.ply"}) CHECK(is_turned(name));
  CHECK_THAT(refusal([&] { load_scene({.input = folder.path() / "a.fbx", .up = "w"}); }),
             ContainsSubstring("--up: unknown value"));
}

}  // namespace
}  // namespace rc::test
