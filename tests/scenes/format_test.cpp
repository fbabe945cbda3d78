#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

constexpr std::string_view textured_card = R"({
  "image": {"size": [16, 16]},
  "textures": {"t": {"file": "tex/wall.png"}},
  "objects": [{"mesh": "plane", "passes": [{"units": [{"texture": "t"}]}]}]})";

Rgba8 gradient_at(int x, int y) { return {60 * x, 60 * y, 200, 255}; }

TEST_CASE("what is left out has the documented default") {
  const Frame frame = parse_scene(R"({"objects": [{"mesh": "cube"}]})").frame(0);
  CHECK(frame.size == ivec2(640, 480));
  CHECK(frame.background == vec4(0, 0, 0, 1));
  const auto& shading = std::get<LightingModel>(frame.draw(0).state->shading);
  CHECK(shading.highlight == Highlight::blinn_phong);
  CHECK(shading.lighting.material == Material());
  CHECK(shading.lighting.lights->ambient == vec3(0.2F));
  REQUIRE(shading.lighting.lights->sources.size() == 1);
  CHECK(shading.lighting.lights->sources[0].position == vec4(0, 0, 0, 1));
}

TEST_CASE("a BOM, CRLF, comments and key order change neither the picture nor the hash") {
  const Scene clean = SceneFile(plain_cube).load();
  const SceneFile saved(
      "\xEF\xBB\xBF// \xEC\x9E\xA5\xEB\xA9\xB4\r\n{\"objects\": [{\"mesh\": \"cube\"}], /* a */\r\n"
      "\t\"image\": {\"size\": [64.0, 4.8e1]}, \"$schema\": \"s.json\", \"check\": {}}\r\n");
  const Scene other = load_scene({.input = saved.write("SCENE.JSON", saved.text)});
  CHECK(other.hash() == clean.hash());
  CHECK(picture(other) == picture(clean));
  CHECK(SceneFile(plain_cube).load({"camera.fov=44"}).hash() != clean.hash());
}

TEST_CASE("a path may have backslashes, another letter case, spaces or Hangul") {
  const SceneFile file(textured_card);
  file.write_image("tex/wall.png", ivec2(4), gradient_at);
  file.write_image("내 그림/벽 1.png", ivec2(4), gradient_at);
  const Image clean = file.draw();
  CHECK(clean.at(4, 4) != clean.at(11, 11));
  for (const std::string path : {"tex\\wall.png", ".\\TEX\\Wall.PNG", "내 그림\\벽 1.png"}) {
    CHECK(file.draw({"textures.t.file=" + path}) == clean);
  }
  file.write_image("tex/WALL.png", ivec2(4), gradient_at);
  CHECK_THAT(file.error({"textures.t.file=tex/Wall.png"}), ContainsSubstring("could mean"));
}

TEST_CASE("an enumerated value may be spelled as in GL, or with hyphens") {
  const SceneFile file(plain_cube);
  for (const std::string name : {"src_alpha", "GL_SRC_ALPHA", "src-alpha"}) {
    CHECK(file.first_draw({"objects.0.passes.0.blend.src=" + name}).state->ops.blend ==
          Blend{BlendFactor::src_alpha, BlendFactor::zero, BlendFactor::src_alpha});
  }
}

TEST_CASE("a colour is three or four numbers, or hexadecimal") {
  const auto background = [](const std::string& color) {
    return to_rgba8(SceneFile(plain_cube).load({"image.background=" + color}).frame(0).background);
  };
  CHECK(background("#FF8001") == Rgba8(255, 128, 1, 255));
  CHECK(background("#ff800133") == Rgba8(255, 128, 1, 51));
  CHECK(background("[1, 0.2, 0]") == Rgba8(255, 51, 0, 255));
  CHECK(background("[1, 0.2, 0, 0.4]") == Rgba8(255, 51, 0, 102));
}

TEST_CASE("a transform is composed as T Rx Ry Rz S") {
  const Draw draw = SceneFile(flat_card).first_draw(
      {"objects.0.translate=10,20,30", "objects.0.rotate=90,90,90", "objects.0.scale=2,3,4"});
  CHECK(draw.modelview * vec4(1, 1, 1, 1) == vec4(14, 17, 32 - 5, 1));
}

TEST_CASE("an eye plane is given in the space that it names") {
  const auto plane = [](const std::string& space) {
    const Draw draw = SceneFile(flat_card).first_draw(
        {"textures.t.pattern=contours", "objects.0.translate=0,0,2",
         R"(objects.0.passes.0.units.0={"texture": "t", "texgen": {"s": {"plane": [0,0,1,0]}}})",
         "objects.0.passes.0.units.0.texgen.s.space=" + space});
    return fixed_function(draw).units[0].texgen[0]->plane;
  };
  CHECK(plane("eye") == vec4(0, 0, 1, 0));
  CHECK(plane("world") == vec4(0, 0, 1, 5));
  CHECK(plane("object") == vec4(0, 0, 1, 3));
}

TEST_CASE("-D sets, creates and removes values") {
  const SceneFile file(plain_cube);
  const auto scene_with = [&](const Overrides& changes) { return file.load(changes).text(); };
  const std::string scaled = scene_with({"objects.0.scale=[1, 0.5, -0.25]"});
  CHECK_THAT(scaled, ContainsSubstring(R"("scale": [1, 0.5, -0.25])"));
  CHECK(scene_with({"objects[0].scale=1,.5,-.25"}) == scaled);
  CHECK(scene_with({"objects.0.scale=1,1,-0.25", "objects[0].scale[1]=.5"}) == scaled);
  CHECK(scene_with({"objects.0.scale=2", "objects.0.scale=null"}) == scene_with({}));
  CHECK(file.load({"objects.1.mesh=torus"}).frame(0).draw_count() == 2);
  CHECK(file.first_draw({"objects.0.mesh.segments=2,3"}).primitives->count() == 72);
  CHECK_THAT(scene_with({"camera.fov=30", "camera.ortho=3"}), !ContainsSubstring("fov"));

  CHECK_THAT(file.error({"objects.2.mesh=cube"}), ContainsSubstring("index 1 would add to it"));
  CHECK_THAT(file.error({"camera.fov"}), ContainsSubstring("write PATH=VALUE"));
  CHECK_THAT(file.error({"camera..fov=1"}), ContainsSubstring("write the path like"));
  CHECK_THAT(file.error({"camera.fov=null"}), ContainsSubstring("no such value"));
}

TEST_CASE("-D removes only what cannot stand beside a key, whatever a texture is called") {
  const SceneFile file(plain_cube);
  CHECK_THAT(file.load({"camera.fov=30", "camera.ortho=false"}).text(), ContainsSubstring("fov"));
  for (const std::string texture : {"textures.camera", "textures.textures"}) {
    CHECK_THAT(file.load({texture + ".pattern=spot", texture + ".render={}"}).text(),
               !ContainsSubstring("spot"));
  }
}

TEST_CASE("-D turns any built-in object into passes") {
  const Frame frame = load_scene({.overrides = {"objects.0.passes.0.lighting=true"}}).frame(0);
  REQUIRE(frame.draw_count() == 1);
  CHECK(fixed_function(frame.draw(0)).lighting);
}

TEST_CASE("--technique replaces techniques, but leaves passes alone") {
  const Frame frame = parse_scene(R"({"objects": [{"mesh": "cube", "technique": "phong"},
                                      {"mesh": "cube", "passes": [{"lighting": true}]}]})",
                                  {.technique = "unlit"})
                          .frame(0);
  CHECK_FALSE(fixed_function(frame.draw(0)).lighting);
  CHECK(fixed_function(frame.draw(1)).lighting);
}

TEST_CASE("the printed scene renders the same from another folder, options included") {
  const SceneFile file(textured_card);
  file.write_image("tex/wall.png", ivec2(4), gradient_at);
  const Scene scene = parse_scene(file.text, {.input = file / "scene.json",
                                              .size = ivec2(30, 20),
                                              .samples = 4,
                                              .turntable = 8,
                                              .overrides = {"objects.0.rotate=0.1,12.3456789,0"}});
  const Scene again = parse_scene(scene.text());
  CHECK(again.frame_count() == 8);
  CHECK(picture(again, 1) == picture(scene, 1));
  CHECK(again.text() == scene.text());
}

TEST_CASE("every built-in scene uses its technique, and survives printing") {
  REQUIRE(technique_names().size() == 18);
  for (const std::string_view name : technique_names()) {
    const Scene scene = load_scene({.technique = std::string(name)});
    const auto file = source_folder() / "scenes/builtin" / (std::string(name) + ".json");
    CHECK(scene.hash() == load_scene({.input = file}).hash());
    CHECK(scene.hash() == parse_scene(scene.text()).hash());
    CHECK(scene.warnings().empty());
  }
}

TEST_CASE("an asset's hash follows its content") {
  const SceneFile file(textured_card);
  file.write_image("tex/wall.png", ivec2(4), gradient_at);
  const std::string before = file.load().asset_hashes().at("tex/wall.png");
  file.write_image("tex/wall.png", ivec2(3), gradient_at);
  CHECK(file.load().asset_hashes().at("tex/wall.png") != before);
}

TEST_CASE("check.frames is a list as for --frames, or numbers") {
  const auto frames = [](const Overrides& changes) {
    return SceneFile(plain_cube)
        .load(Overrides{"animation.frames=5"} + changes)
        .check_settings()
        .frames;
  };
  CHECK(frames({}) == std::vector{0, 1, 2, 3, 4});
  CHECK(frames({"check.frames=\"0..4:2\""}) == std::vector{0, 2, 4});
  CHECK(frames({"check.frames=0..4:2"}) == std::vector{0, 2, 4});
  CHECK(frames({"check.frames=3,1"}) == std::vector{1, 3});
}

TEST_CASE("an option is short for a scene value, and an outline has the scene's hash") {
  const SceneFile file(plain_cube);
  const SceneRequest request{.input = file.path() / "scene.json",
                             .edges = true,
                             .msaa = 4,
                             .view = glm::dvec2(30, 20),
                             .up = "z",
                             .background = "transparent",
                             .fps = 24};
  const Scene by_values =
      file.load({"objects.0.edges=true", "image.msaa=4", "camera.azimuth=30", "camera.elevation=20",
                 "objects.0.up=z", "image.background=#00000000", "animation.fps=24"});
  CHECK(file.load_with(request).hash() == by_values.hash());
  CHECK(by_values.fps() == 24);
  file.write("scene.json", file.text);
  CHECK(OpenScene(request).hash() == by_values.hash());
  CHECK(OpenScene(request).frame_count() == 1);
  for (const char* red : {"#ff0000", "FF0000", "1,0,0"}) {
    CHECK(file.load_with({.background = red}).frame(0).background == vec4(1, 0, 0, 1));
  }
}

}  // namespace
}  // namespace rc::test
