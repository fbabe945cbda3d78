// No output replaces a file that an input names, whether or not this run reads it.
#include <fmt/format.h>

#include <utility>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string unread_map = plain_png({2, 2}, {9, 8, 7, 255});

void write_model_naming(const Shell& shell, const std::string& stem, const std::string& statement) {
  const std::string name = std::filesystem::path(stem).filename();
  shell.write(stem + ".obj", "mtllib " + name + ".mtl\nusemtl m\n" + triangle_model());
  shell.write(stem + ".mtl", "newmtl m\nKd 1 0 0\n" + statement + "\n");
}

}  // namespace

TEST_CASE_METHOD(Shell, "every kind of map in a material file is protected") {
  write("my map.png", unread_map);
  for (const std::string statement :
       {"map_Ks my map.png", "MAP_NS -s 2 2 1 My Map.PNG", "refl -type sphere \"my map.png\"",
        "disp C:\\Work\\my map.png", "newmtl unused\r\nmap_Ka my map.png # old"}) {
    write_model_naming(*this, "chair", statement);
    expect(2, "render-cube chair.obj --size 8x8 -o 'my map.png'", "over an input");
  }
  CHECK(read("my map.png") == unread_map);
}

TEST_CASE_METHOD(Shell, "what a model of any format names is protected, though it doesn't load") {
  using namespace std::string_literals;
  const std::string uri = R"({"images": [{"uri": "t\u0065x\/a%20b.png"}], )";
  const std::string glb = "glTF" + std::string(8, '\0') + "\x2d\0\0\0JSON"s + uri;
  write("tex/a b.png", unread_map);
  write("a b.json", card_scene());
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
           {"m.gltf", uri},
           {"m.glb", glb},
           {"m.ply", "ply\ncomment TextureFile tex/a b.png\n"},
           {"m.dae", "<image><init_from> file://tex/a%20b.png </init_from>"},
           {"text.fbx", R"(RelativeFilename: "old\tex\a b.png")"},
           {"binary.fbx", "FileNameS\x0b\0\0\0tex/a b.pngXYZ"s},
           {"m.3ds", "\0\xA3\x12\0\0\0TEX/A B.PNG\0"s},
           {"scene.json", R"({"textures": {"t": {"file": "tex\\a b.png"}},,)"},
           {"outer.jsonc", R"(/* " */ {"objects": [{"mesh": {"file": "m.gltf"}}]})"},
       }) {
    write(name, bytes);
    expect(2, "render-cube 'a b.json' " + name + " -o 'tex/{name}.png'", "over an input");
  }
  CHECK(read("tex/a b.png") == unread_map);
}

TEST_CASE_METHOD(Shell, "a name that is only mentioned doesn't stop a picture being made again") {
  write("card.json", "// render-cube card.json -o \"card.png\"\n" + card_scene());
  write_model_naming(*this, "card", "map_Ks tex/card.png\n# map_Kd card.png");
  write("tex/card.png", unread_map);
  for (const std::string input : {"card.json", "card.json", "card.obj"}) {
    succeed("render-cube --size 8x8 -o card.png " + input);
  }
}

TEST_CASE_METHOD(Shell, "the textures of models in another shard, or filtered out, are protected") {
  write("m/a.obj", triangle_model());
  write_model_naming(*this, "m/b", "map_Kd a.png");
  succeed("render-cube m/a.obj --size 8x8 -o m/a.png && cp m/a.png original");
  expect(2, "render-cube m --shard 0/2 --size 9x9 -o 'm/{name}.png'", "over an input");
  CHECK_THAT(expect(2, "render-cube check m --filter a --size 9x9 --golden m --update").out,
             ContainsSubstring("over an input"));
  CHECK(read("m/a.png") == read("original"));
}

TEST_CASE_METHOD(Shell, "--save-cameras replaces only cameras of its own") {
  write("scene.json", card_scene());
  write("scan.json", R"({"frames": [{"transform_matrix": []}]})");
  for (const std::string name : {"scene.json", "scan.json"}) {
    const std::string before = read(name);
    expect(2, "render-cube --size 8x8 --save-cameras " + name, "did not write");
    CHECK(read(name) == before);
  }
  CHECK(!exists(path() / "out.png"));
}

TEST_CASE_METHOD(Shell, "redoing some views keeps the cameras of the others") {
  write("a.obj", triangle_model());
  const std::string views = "render-cube a.obj --views 6 -o 'v/#.png' --save-cameras t.json ";
  succeed(views + "--size 8x8 --depth 'd/#.npy'");
  const std::string whole = read("t.json");
  succeed(views + "--size 8x8 --depth 'd/#.npy' --frames 3");
  CHECK(read("t.json") == whole);

  succeed("rm t.json; for f in 4,5 0..3; do " + views +
          "--size 8x8 --depth 'd/#.npy' --frames $f; done");
  CHECK(read("t.json") == whole);

  succeed(views + "--size 8x8 --frames 3");
  CHECK(succeed("jq -c '[.frames[] | has(\"depth_file_path\")]' t.json").out ==
        "[true,true,true,false,true,true]\n");

  const std::string picture = read("v/3.png");
  expect(2, views + "--size 9x9 --frames 3", "cameras of other pictures");
  expect(2, views + "--size 8x8 --frames 3 --view 0,20", "cameras of other pictures");
  CHECK(read("v/3.png") == picture);
  succeed(views + "--size 9x9");
}

TEST_CASE_METHOD(Shell, "a longer animation's frames are named, and only --clean deletes them") {
  write("a.obj", triangle_model());
  const std::string render = "render-cube a.obj --size 8x8 -o 'f/#.png' --ids 'f/#.npy' --views ";
  succeed(render + "5 && cp f/0.png first");
  write("f/04.png", "another pattern's");
  for (const std::string options : {"3", "3 --resume", "3 --shard 1/2", "3 --frames 0"}) {
    expect(2, render + options, "f/3.png, f/4.png, f/3.npy, f/4.npy: 4 frames of another");
  }
  CHECK(read("f/0.png") == read("first"));
  succeed(render + "5 --frames 1 --clean");
  CHECK(files("f").size() == 11);
  succeed(render + "2 --clean");
  CHECK(files("f") == Names{"0.npy", "0.png", "04.png", "1.npy", "1.png"});

  write("f/7.png", "");
  expect(2, render + "2 --resume", "f/7.png");
}

TEST_CASE_METHOD(Shell, "--clean deletes neither an input nor another input's frame") {
  write_model_naming(*this, "a", "map_Ks a7.png");
  write("a1.obj", triangle_model());
  for (int i = 0; i < 2; ++i) {
    succeed("render-cube a.obj a1.obj --size 8x8 --turntable 2 -o '{name}#.png' --clean");
  }
  CHECK(exists(path() / "a11.png"));
  write("a7.png", unread_map);
  expect(2, "render-cube a.obj --size 8x8 -o 'a#.png' --clean", "a7.png");
  CHECK(read("a7.png") == unread_map);
}

}  // namespace rc::test
