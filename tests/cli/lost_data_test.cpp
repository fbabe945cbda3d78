// No output destroys what the run reads, or what its caller keeps.
#include <fmt/format.h>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string texture = plain_png({2, 2}, {1, 2, 3, 255});

void write_textured_card(const Shell& shell) {
  shell.write("card.json", textured_card_scene());
  shell.write("tex.png", texture);
}

}  // namespace

TEST_CASE_METHOD(Shell, "no output of any command is written over an input, by any name") {
  write_textured_card(*this);
  succeed("render-cube check card.json --golden g --update && cp g/card.png golden.png");
  succeed(
      "mkdir r p; ln -s ../tex.png r/index.html; ln -s card.json link.png; ln tex.png hard.xml");
  succeed("ln -s ../tex.png p/000-objects.0.passes.0.png");
  for (const std::string arguments : {
           "card.json -o ./tex.png",
           "card.json -o link.png",
           "card.json -o /dev/stdout >> tex.png",
           "card.json -o - >> tex.png",
           "card.json --depth tex.png",
           "card.json --normals tex.png",
           "card.json --ids tex.png",
           "card.json --save-cameras card.json",
           "card.json --dump-passes p",
           "compare tex.png tex.png --diff tex.png",
           "compare tex.png tex.png --junit hard.xml",
           "compare g g --junit g/card.png",
           "check card.json --golden g --junit card.json",
           "check card.json --golden g --junit tex.png",
           "check card.json --golden g --junit hard.xml",
           "check card.json --golden g --junit g/card.png",
           "check card.json --golden g --report r",
           "check card.json --golden g --junit tex.png -D objects.0.mesh=nothing",
       }) {
    expect(2, "render-cube " + arguments, "over an input");
  }
  CHECK(read("tex.png") == texture);
  CHECK(read("card.json") == textured_card_scene());
  CHECK(read("g/card.png") == read("golden.png"));
}

TEST_CASE_METHOD(Shell, "the cameras that are read are not written over") {
  succeed("render-cube --size 8x8 --save-cameras c.json && cp c.json original");
  expect(2, "render-cube --size 8x8 --cameras c.json --save-cameras c.json", "over an input");
  CHECK(read("c.json") == read("original"));
}

TEST_CASE_METHOD(Shell, "cameras are not saved under the name of a model or a picture") {
  for (const std::string name : {"a.glb", "a.PNG", "a.npy"}) {
    write(name, "precious");
    expect(2, "render-cube --size 8x8 --save-cameras " + name, "end the name in .json");
    CHECK(read(name) == "precious");
  }
  succeed("render-cube --size 8x8 --save-cameras cameras.txt");
}

TEST_CASE_METHOD(Shell, "one scene's output is not written over a later scene's texture") {
  write("tex.json", card_scene());
  write("z.json", textured_card_scene());
  write("tex.png", texture);
  expect(2, "render-cube tex.json z.json -j 1 -o '{name}.png'", "over an input");
  CHECK(picture("z.png").at(20, 20) == Rgba8(1, 2, 3, 255));
  CHECK_THAT(expect(2, "render-cube check tex.json z.json -j 1 --golden . --update").out,
             ContainsSubstring("over an input"));
  CHECK(read("tex.png") == texture);
}

TEST_CASE_METHOD(Shell, "one model's thumbnail is not written over a later model's texture") {
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
  write("m/a.obj", triangle);
  write("m/b.obj", "mtllib b.mtl\nusemtl skin\n" + triangle);
  write("m/b.mtl", "newmtl skin\nmap_Kd a.png\n");
  succeed("render-cube --size 8x8 -o m/a.png && cp m/a.png original");
  expect(2, "render-cube m -j 1 --size 8x8 -o 'm/{name}.png'", "m/a.png: will not write over");
  CHECK(read("m/a.png") == read("original"));
  CHECK(exists(path() / "m/b.png"));
}

TEST_CASE_METHOD(Shell, "/dev/stdout is the caller's stream, even when that is a file") {
  write("card.json", card_scene());
  succeed("render-cube card.json -o card.png");
  for (const std::string name : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}) {
    succeed(fmt::format("(echo before; render-cube card.json -o {}; echo after) > log", name));
    CHECK(read("log") == "before\n" + read("card.png") + "after\n");
  }
  succeed("echo before > log; render-cube check card.json --golden . --junit /dev/stdout >> log");
  CHECK(read("log").starts_with("before\n"));
  CHECK_THAT(read("log"), ContainsSubstring("</testsuites>"));
}

TEST_CASE_METHOD(Shell, "a run that stops early leaves no green report") {
  write("s/card.json", card_scene());
  const std::string reports = " --report r --junit j.xml";
  for (const std::string stopping : {"check nowhere/ --filter x --golden g", "check s",
                                     "check s --golden g --filter x", "compare g nowhere"}) {
    succeed("render-cube check s --golden g --update" + reports);
    REQUIRE_THAT(read("j.xml"), ContainsSubstring(R"(errors="0")"));
    expect(2, fmt::format("render-cube {}{}", stopping, reports));
    CHECK_THAT(read("j.xml"), ContainsSubstring(R"(errors="1")"));
    CHECK_THAT(read("r/index.html"), ContainsSubstring("did not finish"));
  }
}

TEST_CASE_METHOD(Shell, "a signal that the caller ignores doesn't stop a batch") {
  succeed(R"(trap '' INT
             render-cube --size 8x8 --turntable 100000 -o 'f/#.png' &
             until [ -e f/2.png ]; do kill -0 $! || exit; sleep 0.01; done
             kill -INT $!
             next=$(($(ls f | wc -l) + 50))
             until [ -e f/$next.png ]; do kill -0 $! || exit; sleep 0.01; done
             kill $!; wait $!; [ $? = 143 ])");
}

TEST_CASE_METHOD(Shell, "a path's control bytes don't reach the terminal") {
  write("card.json", card_scene());
  for (const std::string arguments : {"-o '\x1b[2J.png'", "check --golden g --report '\x1b[2J'"}) {
    const std::string messages = run("render-cube card.json " + arguments).err;
    CHECK_THAT(messages, ContainsSubstring("[2J") && !ContainsSubstring("\x1b"));
  }
}

}  // namespace rc::test
