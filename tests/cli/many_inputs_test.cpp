#include <fmt/format.h>

#include <algorithm>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

// Each lean gives another picture.
std::string triangle(int lean) {
  return fmt::format("v 0 0 0\nv 9 0 0\nv {} 9 0\nf 1 2 3\n", lean);
}

void write_models(const Shell& shell, int count) {
  for (int i = 0; i < count; ++i) shell.write(fmt::format("m/{}.obj", i), triangle(i));
}

const std::string thumbnails = "render-cube m --size 24x24 ";

}  // namespace

TEST_CASE_METHOD(Shell, "each input gets the file that it would get alone, under its own name") {
  write("m/a.obj", triangle(1));
  write("m/한 글/b#{file}.v2.OBJ", triangle(2));
  write("m/card.json", card_scene());
  write("m/.hidden/c.obj", "");
  write("m/notes.txt", "");
  write("more/extra.obj", triangle(3));
  expect(0, thumbnails + "more/extra.obj m/a.obj -o 't/{name}.png'", "4 frames of 4 inputs");
  CHECK(files("t") == Names{"a.png", "card.png", "extra.png", "한 글/b#{file}.v2.png"});
  succeed("render-cube more/extra.obj --size 24x24 -o '{file}.png'");
  CHECK(read("extra.obj.png") == read("t/extra.png"));
  CHECK(picture("t/a.png") != picture("t/extra.png"));
}

TEST_CASE_METHOD(Shell, "a model's metadata is passed over, and a broken scene is not") {
  write("m/a.obj", triangle(1));
  write("m/a.json", R"({"licence": "CC0"})");
  expect(0, thumbnails + "-o 't/{name}.png'", "passed over 1 .json file");
  write("m/b.json", "{");
  expect(2, thumbnails + "-o 't/{name}.png'", "error: m/b.json");
  write("s/card.json", card_scene());
  succeed("for i in 1 2; do render-cube s --save-cameras s/cameras.json || exit; done");
  expect(2, "mkdir empty; render-cube empty", "no scenes or models");
}

TEST_CASE_METHOD(Shell, "a bad input costs only itself, and each is listed with its reason") {
  write_models(*this, 4);
  write("m/1.obj", "v 0 0 0\nf 1 2 9\n");
  write("m/2.json", sliding_card_scene());
  const Outcome outcome = expect(2, thumbnails + "gone.glb -o 't/{file}.png'", "3 of 6 failed");
  CHECK_THAT(outcome.err, ContainsSubstring("error: m/1.obj") &&
                              ContainsSubstring("error: m/2.json: 6 frames cannot all go") &&
                              ContainsSubstring("error: gone.glb"));
  CHECK(files("t") == Names{"0.obj.png", "2.obj.png", "3.obj.png"});
}

TEST_CASE_METHOD(Shell, "an output that cannot be written stops the other inputs too") {
  write_models(*this, 4);
  write("t", "");
  expect(3, thumbnails + "-j 1 -o 't/{name}.png'", "1 of 4 failed, and the run stopped");
}

TEST_CASE_METHOD(Shell, "inputs that would share an output are refused before anything is drawn") {
  write("m/a.obj", triangle(1));
  write("m/a1.obj", triangle(2));
  write("n/a.obj", triangle(3));
  write("n/a.ply", "");
  const std::pair<const char*, const char*> cases[] = {
      {"m", "put {name} in it"},
      {"m --views 2 -o '{name}.png'", "error: 2 frames cannot all go to {name}.png"},
      {"m -o -", "put {name} in it"},
      {"m -o '{name}.png' --depth d.npy", "--depth"},
      {"m -o '{name}.png' --save-cameras c.json", "--save-cameras"},
      {"m -o '{name}.png' --dump-passes p", "--dump-passes"},
      {"m -o '{name}.png' --ids '{name}1.png'", "would both write a1.png"},
      {"m --turntable 11 -o '{name}#.png'", "would both write a10.png"},
      {"m --turntable 11 -o '{name}1#.png'", "would both write a110.png"},
      {"m/a.obj n/a.obj -o '{name}.png' --shard 0/2", "folder above them both"},
      {"n -o '{name}.png'", "{file} in place of {name}"},
      {"m/a.obj -o x.png --depth ./x.png", "-o and --depth would both write"},
      {"m/a.obj --turntable 11 -o '#.png' --ids '##.png'", "would both write 10.png"},
  };
  for (const auto& [arguments, advice] : cases) {
    expect(2, std::string("render-cube --size 8x8 ") + arguments, advice);
  }
  CHECK(files().size() == 4);
  succeed("render-cube --size 8x8 m --turntable 10 -o '{name}#.png'");
}

TEST_CASE_METHOD(Shell, "any number of shards writes each file of a batch once") {
  write_models(*this, 3);
  const std::string command = thumbnails + "--turntable 4 ";
  succeed(command + "-o 'whole/{name}/#.png'");
  REQUIRE(files("whole").size() == 12);
  for (const int count : {2, 3, 7}) {
    Names written;
    for (int index = 0; index < count; ++index) {
      succeed(fmt::format("rm -rf part; {} --shard {}/{} -o 'part/{{name}}/#.png'", command, index,
                          count));
      for (const std::string& name : files("part")) {
        CHECK(read("part/" + name) == read("whole/" + name));
        written.push_back(name);
      }
    }
    std::ranges::sort(written);
    CHECK(written == files("whole"));
  }
}

TEST_CASE_METHOD(Shell, "--resume redoes only the inputs that are new or have changed") {
  write_models(*this, 3);
  const std::string extension = GENERATE(".png", ".jpg", ".webp");
  const std::string command = thumbnails + "--resume -o 't/{name}" + extension + "' ";
  succeed(command);
  expect(0, command, "Nothing to do: 3 inputs up to date");
  write("m/1.obj", triangle(7));
  write("m/9.obj", triangle(7));
  expect(0, command, "Wrote 2 frames of 2 inputs");
  expect(0, command + "--samples 4", "Wrote 4 frames of 4 inputs");
}

TEST_CASE_METHOD(Shell, "--resume notices a file that was missing and has come") {
  write("a.obj", "mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  expect(0, "render-cube a.obj --size 8x8 --resume", "a.mtl");
  write("a.mtl", "newmtl skin\nmap_Kd skin.png\n");
  expect(2, "render-cube a.obj --size 8x8 --resume", "skin.png");
  const std::string command = "render-cube a.obj --size 8x8 --resume --allow-missing";
  expect(0, command, "skin.png");
  expect(0, command, "Nothing to do");
  write("skin.png", plain_png({1, 1}, {255, 0, 0, 255}));
  expect(0, command, "Wrote");
}

TEST_CASE_METHOD(Shell, "the GNU parallel recipe covers a folder") {
  write_models(*this, 3);
  succeed(thumbnails + "-o 'one/{name}.png'");
  succeed(R"(PARALLEL_HOME=$PWD "$SOURCE/examples/batch/gnu-parallel.sh" 2 m --size 24x24 \
             -o 'many/{name}.png')");
  succeed("diff -r one many");
}

}  // namespace rc::test
