#include "base/files.h"
#include "images/png.h"
#include "tests/cli/shell.h"

namespace rc::test {

TEST_CASE_METHOD(Shell, "with no arguments, the built-in scene goes to out.png") {
  CHECK(expect(0, "render-cube", "Wrote out.png (640x480, raster)").out.empty());
  CHECK(files() == Names{"out.png"});
  CHECK(picture("out.png").size() == ivec2(640, 480));
}

TEST_CASE_METHOD(Shell, "standard output gets the same bytes as a file, and nothing else") {
  write("한 글/my card.json", card_scene());
  CHECK(succeed("render-cube '한 글/my card.json' -q -o new/folder/a.png").err.empty());
  CHECK(succeed("render-cube '한 글/my card.json' -o -").out == read("new/folder/a.png"));
}

TEST_CASE_METHOD(Shell, "the last run of # in the file's own name is the frame number") {
  succeed("render-cube --size 8x8 --turntable 200 --frames 7,123 -o '#/a#-##.png'");
  CHECK(files() == Names{"#/a#-07.png", "#/a#-123.png"});
}

TEST_CASE_METHOD(Shell, "--no-output renders every frame and writes none") {
  expect(0, "render-cube --size 8x8 --turntable 5 --no-output", "Rendered 5 frames");
  expect(0, "render-cube --size 8x8 --no-output --depth d.npy --save-cameras c.json", "with depth");
  CHECK(files().empty());
}

TEST_CASE_METHOD(Shell, "the printed scene renders the same pixels") {
  succeed("render-cube -t sphere-map --size 48x36 --print-scene > scene.json");
  CHECK(files() == Names{"scene.json"});
  succeed("render-cube scene.json -o a.png && render-cube -t sphere-map --size 48x36 -o b.png");
  CHECK(picture("a.png") == picture("b.png"));
}

TEST_CASE_METHOD(Shell, "supersampling and a transparent background work on every backend") {
  // The left edge halves column 10.
  write("card.json", card_scene(R"("translate": [0.05, 0, 0], "passes": [{"color": "#ff0000"}])"));
  for (const std::string& backend : all_backends()) {
    INFO(backend);
    succeed("render-cube card.json --samples 4 -D 'image.background=#00000000' -b " + backend);
    const Image image = picture("out.png");
    CHECK(image.at(9, 20) == Rgba8(0, 0, 0, 0));
    CHECK(image.at(10, 20) == Rgba8(255, 0, 0, 128));
    CHECK(image.at(11, 20) == Rgba8(255, 0, 0, 255));
  }
}

TEST_CASE_METHOD(Shell, "a PNG records what made it, and no time or absolute path") {
  for (const std::string folder : {"here/", "there/"}) {
    write(folder + "card.json", textured_card_scene());
    write(folder + "tex.png", plain_png({2, 2}, {1, 2, 3, 255}));
  }
  succeed(R"(render-cube "$PWD/here/card.json" -o a.png; cd there; render-cube card.json)");
  CHECK(read("a.png") == read("there/out.png"));
  PngText text = read_png_text(read("a.png")).value_or(PngText());
  CHECK(text.size() == 9);
  CHECK(text["Software"] == "render-cube");
  CHECK(text["render-cube:format"] == "1");
  CHECK(text["render-cube:version"] == RENDER_CUBE_VERSION);
  CHECK(text["render-cube:scene"].size() == 16);
  CHECK(text["render-cube:assets"] == content_hash(read("here/tex.png")) + "  tex.png\n");
  CHECK(text["render-cube:frame"] == "0");
  CHECK(text["render-cube:backend"] == "raster");
  CHECK_FALSE(text["render-cube:renderer"].empty());
}

TEST_CASE_METHOD(Shell, "frames in which nothing shows get one warning, even under -q") {
  write("away.json", card_scene(R"("translate": {"keys": [[0, [0, 0, 0]], [1, [8, 0, 0]]]})",
                                R"("animation": {"frames": 4},)"));
  expect(0, "render-cube away.json -q -o '#.png'", "warning: nothing was drawn in frames 2, 3:");
  expect(0, "render-cube away.json --frames 3 -D 'image.background=#20406080'",
         "nothing was drawn");
  CHECK(succeed("render-cube away.json -q --frames 1").err.empty());
}

TEST_CASE_METHOD(Shell, "--dump-passes saves the picture after each draw") {
  write("card.json", card_scene(R"("passes": [{"color": "#ff0000"},
                                   {"color": "#0000ff", "blend": {"src": "one", "dst": "one"}}])"));
  succeed("render-cube card.json --dump-passes passes");
  REQUIRE(files("passes") == Names{"000-objects.0.passes.0.png", "001-objects.0.passes.1.png"});
  CHECK(picture("passes/000-objects.0.passes.0.png").at(20, 20) == Rgba8(255, 0, 0, 255));
  CHECK(picture("passes/001-objects.0.passes.1.png") == picture("out.png"));
  succeed("render-cube card.json --turntable 9 --frames 1,8 -o '#.png' --dump-passes turn");
  CHECK(files("turn").size() == 4);
  CHECK(files("turn").back() == "0008.001-objects.0.passes.1.png");
}

TEST_CASE_METHOD(Shell, "--dump-passes names what another scene left, and --clean deletes it") {
  write("card.json", card_scene(R"("passes": [{"color": "#ff0000"}, {"color": "#0000ff"}])"));
  write("p/1-mine.png", plain_png({1, 1}, Rgba8(255)));
  succeed("render-cube card.json --dump-passes p");
  const std::string shorter = "render-cube card.json -D objects.0.passes.1=null --dump-passes p";
  expect(2, shorter, "such as 001-objects.0.passes.1.png");
  CHECK(files("p").size() == 3);
  succeed(shorter + " --clean");
  CHECK(files("p") == Names{"000-objects.0.passes.0.png", "1-mine.png"});
}

TEST_CASE_METHOD(Shell, "--dump-passes shows the draws behind an antialiased picture's depth") {
  write("card.json", card_scene(R"("passes": [{"color": "#ff0000"}])"));
  succeed("render-cube card.json --msaa 4 --depth dumped.npy --dump-passes passes");
  CHECK(files("passes") ==
        Names{"000-surfaces.objects.0.passes.0.png", "001-objects.0.passes.0.png"});
  succeed("render-cube card.json --msaa 4 --depth plain.npy");
  CHECK(read("dumped.npy") == read("plain.npy"));
  CHECK(picture("passes/001-objects.0.passes.0.png") == picture("out.png"));
}

TEST_CASE_METHOD(Shell, "a PNG is not written to a terminal") {
  CHECK_THAT(expect(2, "script -qec 'render-cube -o -' /dev/null").out,
             ContainsSubstring("terminal"));
}

TEST_CASE_METHOD(Shell, "output that cannot be written exits with 3") {
  write("file", "");
  expect(3, "render-cube --size 8x8 -o file/a.png", "file/a.png: cannot write");
  expect(3, "render-cube --size 8x8 -o .", "it is a folder");
  expect(3, "render-cube --size 8x8 -o /dev/full", "No space left");
  for (const std::string arguments : {"-o -", "--print-scene", "--help", "explain --pixel 1,1"}) {
    expect(3, "render-cube --size 8x8 > /dev/full " + arguments, "standard output");
  }
}

}  // namespace rc::test
