// What a model may read, and what a picture tells of where its files lay.
#include <fmt/format.h>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string green_map = plain_png({2, 2}, {0, 255, 0, 255});
const std::string small_unlit = " -t unlit --size 16x16 ";

void write_model_with_map(const Shell& shell, const std::string& map) {
  shell.write("p/m/a.obj",
              "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  shell.write("p/m/a.mtl", "newmtl m\nmap_Kd " + map + "\n");
}

}  // namespace

TEST_CASE_METHOD(Shell, "a model reads its own folder, and images in a textures folder beside it") {
  for (const std::string map :
       {"t.png", "sub/t.png", "../Textures/t.png", "../sourceimages/x/t.PNG"}) {
    write_model_with_map(*this, map);
    write("p/m/" + map, green_map);
    succeed("render-cube p/m/a.obj" + small_unlit);
    succeed("cd p/m && render-cube a.obj" + small_unlit);
  }
}

TEST_CASE_METHOD(Shell,
                 "a model reads nothing else, until it is given the --confine that is offered") {
  write("private/t.png", green_map);
  write("p/t.png", green_map);
  write("p/textures/notes.txt", green_map);
  write("p/m2/t.png", green_map);
  succeed("mkdir p/m; ln -s ../../private/t.png p/m/link.png; ln -s ../private p/tex");
  write("p/scene.json", R"({"objects": [{"mesh": {"file": "m/a.obj"}}]})");
  for (const std::string& map : Names{"../t.png", "../m2/t.png", "../textures/notes.txt",
                                      "link.png", "../tex/t.png", path() / "private/t.png"}) {
    write_model_with_map(*this, map);
    for (const std::string input : {"p/m/a.obj", "p/scene.json"}) {
      const std::string command =
          fmt::format("render-cube --allow-missing {}{}", input, small_unlit);
      const std::string error = expect(2, command, "--confine ").err;
      CHECK(!exists(path() / "out.png"));
      succeed(command + "--no-output " + error.substr(error.find("--confine ")));
    }
  }
  write("p/m/b.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "../t.png", "byteLength": 36}]})");
  expect(2, "render-cube info p/m/b.gltf", "--confine");
}

TEST_CASE_METHOD(Shell,
                 "a folder's models read all of it, and so do the commands that check offers") {
  write_model_with_map(*this, "../shared/t.png");
  write("p/shared/t.png", green_map);
  succeed("render-cube check p --golden g --update --size 16x16");
  write("p/shared/t.png", plain_png({2, 2}, {255, 0, 0, 255}));
  const std::string text = expect(1, "render-cube check p --golden g --size 16x16").out;
  const std::size_t start = text.find("render-cube explain");
  REQUIRE(start != std::string::npos);
  succeed(text.substr(start, text.find('\n', start) - start));
}

TEST_CASE_METHOD(Shell, "a model cannot read through links whose path is too long to resolve") {
  std::string map;
  for (int i = 0; i < 20; ++i) map += "s/";
  write_model_with_map(*this, map + "t.png");
  write("private/t.png", green_map);
  succeed(R"sh(long=$(printf %0250d 0) p=p/m
               for i in $(seq 20); do mkdir $p/$long && ln -s $long $p/s && p=$p/s; done
               ln -s "$PWD/private/t.png" $p/t.png)sh");
  const Outcome by_default = run("render-cube p/m/a.obj" + small_unlit);
  const Outcome confined = run("render-cube p/m/a.obj --confine p" + small_unlit);
  succeed("rm -rf p");  // which is too deep for remove_all()
  CHECK((by_default.code == 2 && confined.code == 2));
  CHECK_THAT(by_default.err, ContainsSubstring("so it is not read"));
}

TEST_CASE_METHOD(Shell, "a copy beside the model is read in place of its author's absolute path") {
  write_model_with_map(*this, path() / "private/t.png");
  write("private/t.png", "not even a picture");
  write("p/m/t.png", green_map);
  succeed("render-cube p/m/a.obj" + small_unlit);
}

TEST_CASE_METHOD(Shell, "a picture names no folder outside its input's") {
  write_model_with_map(*this, (path() / "CLIENT/t.png").string() + "\nmap_d ../../CLIENT2/t.png");
  write("CLIENT/t.png", green_map);
  write("CLIENT2/t.png", plain_png({2, 2}, {255, 255, 255, 255}));
  succeed("render-cube p/m/a.obj --size 16x16 --save-cameras CLIENT/c.json --confine .");
  const std::string render =
      "render-cube p/m/a.obj --confine . --cameras CLIENT/c.json --resume -o ";
  for (const std::string output : {"a.png", "a.jpg"}) {
    succeed(render + output);
    CHECK_THAT(read(output), ContainsSubstring("  .../t.png\n") &&
                                 ContainsSubstring("  .../t.png (2)\n") &&
                                 !ContainsSubstring("CLIENT"));
    expect(0, render + output, "up to date");
  }
  write("CLIENT2/t.png", plain_png({2, 2}, {200, 200, 200, 255}));
  expect(0, render + "a.png", "Wrote");
}

}  // namespace rc::test
