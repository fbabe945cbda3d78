// Nothing passes, or is skipped, only because it was not looked at.
#include <fmt/format.h>

#include "base/text.h"
#include "images/png.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string check_models = "render-cube check s --golden g --size 32x32 ";

std::string square_model(double size, double shift = 0) {
  return fmt::format("v {1} 0 0\nv {2} 0 0\nv {2} {0} 0\nv {1} {0} 0\nf 1 2 3 4\n", size, shift,
                     shift + size);
}

// A triangle, and a clip that holds it still.
std::string model_with_clip(const std::string& name, bool is_long) {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
    "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
    "animations": [{{"name": "{}", "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}],
                    "samplers": [{{"input": 1, "output": 2}}]}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
      {{"bufferView": 0, "byteOffset": {}, "componentType": 5126, "count": 1, "type": "SCALAR", "min": [{}], "max": [{}]}},
      {{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
    "buffers": [{{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA"}}]}})",
                     name, is_long ? 28 : 12, is_long ? 2 : 1, is_long ? 2 : 1);
}

}  // namespace

TEST_CASE_METHOD(Shell,
                 "a model that was scaled or moved fails, though its camera is fitted again") {
  write("s/a.obj", square_model(1));
  succeed(check_models + "--update");
  write("s/a.obj", square_model(1.00005));
  succeed(check_models);
  for (const std::string& changed :
       {square_model(128), square_model(1, 0.5), square_model(1.0003)}) {
    write("s/a.obj", changed);
    CHECK_THAT(expect(1, check_models).out,
               ContainsSubstring("the model a.obj changed its bounds"));
    CHECK_THAT(expect(1, check_models + "--json").out, ContainsSubstring(R"("kind": "model")"));
  }
  succeed(check_models + "--update && " + check_models);
}

TEST_CASE_METHOD(Shell, "under a camera of the scene's own, a model is judged by its pixels") {
  write("s/a.obj", square_model(1));
  write("s/view.json",
        R"({"camera": {"position": [0.5, 0.5, 1], "target": [0.5, 0.5, 0], "near": 0.1, "far": 9},
                           "objects": [{"mesh": {"file": "a.obj"}}]})");
  succeed(check_models + "--update");
  write("s/a.obj", square_model(1) + "v 50 0 0\nv 51 0 0\nv 50 1 0\nf 5 6 7\n");
  succeed(check_models);
}

TEST_CASE_METHOD(Shell, "a model whose clips changed fails") {
  write("s/a.gltf", model_with_clip("walk", false));
  succeed(check_models + "--update");
  write("s/a.gltf", model_with_clip("run", false));
  CHECK_THAT(expect(1, check_models).out,
             ContainsSubstring("new clip \"run\"") && ContainsSubstring("lost its clip \"walk\""));
  write("s/a.gltf", model_with_clip("walk", true));
  CHECK_THAT(expect(1, check_models).out, ContainsSubstring("\"walk\" from 1 s to 2 s"));
}

TEST_CASE_METHOD(Shell, "--update gives a golden the model's bounds, if it has none") {
  write("s/a.obj", square_model(1));
  succeed(check_models + "--update");
  write("g/a.png", encode_png(picture("g/a.png"), PngChannels::rgb));
  write("s/a.obj", square_model(128));
  succeed(check_models);
  CHECK_THAT(succeed(check_models + "--update").out, ContainsSubstring("updated g/a.png"));
  write("s/a.obj", square_model(1));
  expect(1, check_models);
}

TEST_CASE_METHOD(Shell, "a folder's checks take .jsonc, and the models that no scene names") {
  write("s/commented.JSONC", "// a card\n" + card_scene());
  write("s/shown.json", R"({"objects": [{"mesh": {"file": "parts\\Named.obj"}}]})");
  write("s/parts/named.obj", triangle_model());
  write("s/parts/free.obj", triangle_model());
  write("s/parts/free.meta.json", R"({"author": "unknown"})");
  succeed(check_models + "--update");
  CHECK(files("g") == Names{"commented.png", "parts/free.png", "shown.png"});
  write("s/parts/free.obj", "v 0 0 0\nf 1 2 3\n");
  expect(2, "render-cube validate s", "free.obj");
  write("s/parts/free.obj", triangle_model());
  write("s/typo.json", R"({"object": [{"mesh": "cube"}]})");
  expect(2, "render-cube validate s", "typo.json");
}

TEST_CASE_METHOD(Shell, "a folder's models in formats that we don't read are bad inputs") {
  write("s/chair.obj", triangle_model());
  for (const std::string name : {"chair.blend", "part.STEP", "house.ifc", "set.usdz"}) {
    write("s/" + name, "bytes");
  }
  const std::string errors =
      expect(2, "render-cube s --size 8x8 -o 't/{name}.png'", "4 of 5 failed").err;
  CHECK_THAT(errors,
             ContainsSubstring("chair.blend: cannot read this format; open it in Blender") &&
                 ContainsSubstring("FreeCAD") && ContainsSubstring("IfcConvert"));
  CHECK(files("t") == Names{"chair.png"});
  CHECK_THAT(expect(2, check_models + "--update").out, ContainsSubstring("FreeCAD"));
  CHECK(files("g") == Names{"chair.png"});
  expect(2, "render-cube info s/part.STEP", "FreeCAD");
}

TEST_CASE_METHOD(Shell, "--resume notices that the file which is really named has appeared") {
  const std::string red = plain_png({2, 2}, {255, 0, 0, 255});
  write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write("a.mtl", "newmtl m\nmap_Kd Tex.png\n");
  write("card.json", card_scene(R"("passes": [{"units": [{"texture": "t"}]}])",
                                R"("textures": {"t": {"file": "Tex.png"}},)"));
  write("tex.png", plain_png({2, 2}, {0, 255, 0, 255}));
  for (const std::string input : {"a.obj", "card.json"}) {
    const std::string resume = "render-cube --size 16x16 --resume " + input;
    succeed("rm -f Tex.png && " + resume);
    expect(0, resume, "up to date");
    write("Tex.png", red);
    expect(0, resume, "Wrote");
  }
}

TEST_CASE_METHOD(Shell, "two animations are not compared by their first frames") {
  expect(2, "cp $SOURCE/tests/fuzz/seeds/frames.gif a.gif && render-cube compare a.gif a.gif",
         "is not one picture");
}

TEST_CASE_METHOD(Shell, "accepting one scene doesn't call the others' goldens orphans") {
  write("one/a.json", card_scene());
  write("two/b.obj", triangle_model());
  succeed("render-cube check one two --golden g --update");
  write("one/a.json", sliding_card_scene());
  CHECK_THAT(succeed("render-cube check one/a.json --golden g --update").out,
             ContainsSubstring("g/a.png has no scene") && !ContainsSubstring("b.png"));
}

TEST_CASE_METHOD(Shell, "the commands that are offered work for any name") {
  for (const std::string name : {"tab\there", "two\nlines", "caf\xE9"}) {
    const std::string scene = "s/" + name + ".json";
    write(scene, card_scene());
    succeed("render-cube check s --golden g --update");
    write(scene, card_scene(R"("passes": [{"color": "#00ff00"}])"));
    const std::string text = expect(1, "render-cube check s --golden g").out;
    const std::size_t start = text.find("render-cube explain");
    REQUIRE(start != std::string::npos);
    succeed(text.substr(start, text.find('\n', start) - start));

    const std::string save =
        "render-cube --save-cameras c.json -o '{name}.png' " + shell_quote(scene);
    if (name == "caf\xE9") {
      expect(2, save, "not UTF-8");
    } else {
      succeed(save + R"sh( && test -f "$(jq -r '.frames[0].file_path' c.json)")sh");
    }
  }
}

}  // namespace rc::test
