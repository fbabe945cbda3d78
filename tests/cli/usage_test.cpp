#include <fmt/format.h>

#include "tests/cli/shell.h"

namespace rc::test {

TEST_CASE_METHOD(Shell, "every command's help shows examples") {
  for (const std::string command : {"", "compare", "check", "explain", "validate", "info", "run"}) {
    const std::string help = succeed("render-cube --help " + command).out;
    CHECK_THAT(help.substr(help.find("Example")), ContainsSubstring("render-cube " + command));
  }
  CHECK(succeed("render-cube --version").out == "render-cube " RENDER_CUBE_VERSION "\n");
  CHECK(files().empty());
}

TEST_CASE_METHOD(Shell, "bad usage exits with 2, says what to do, and writes nothing") {
  const std::pair<const char*, const char*> cases[] = {
      {"--size 640", "like 1920x1080"},
      {"--size 0x10", "from 1 to"},
      {"--size 99999999999x2", "16384"},
      {"--size 16384x16384 --samples 16", "fewer samples"},
      {"--samples 8", "1, 4, 9 or 16"},
      {"-j 0", "--jobs: \"0\" is not a whole number from 1"},
      {"-j 2x", "not a whole number"},
      {"--shard 4/4", "0/4 to 3/4"},
      {"--shard 1", "like 0/4"},
      {"--shard 0/0", "like 0/4"},
      {"--turntable 0", "from 1 to"},
      {"--frames 3", "--turntable"},
      {"--turntable 4 --frames 1-2", "0..59"},
      {"-b osmessa", "did you mean \"osmesa\"?"},
      {"-t embos", "did you mean \"emboss\"?"},
      {"--simd avx9", "did you mean"},
      {"--turntabel 4", "did you mean \"--turntable\"?"},
      {"--turntable 4", "-o 'out-####.png', name a video"},
      {"--turntable 4 -o frames/", "-o 'frames/####.png'"},
      {"--turntable 4 -o '##/a.png'", "put # where"},
      {"--turntable 2 --shard 0/2", "put # where"},
      {"-o out.TIFF", ".png, .jpg or .webp"},
      {"--depth d.exr", ".npy or .png"},
      {"--depth-scale 0", "above 0"},
      {"--fps nan", "above 0"},
      {"--quality 101", "from 1 to 100"},
      {"--msaa 2", "1 or 4"},
      {"--view 30", "like 30,20"},
      {"--confine nowhere", "not a folder"},
      {"--turntable 4 -o '#.mp4'", "leave out the #"},
      {"--turntable 4 -o '#.png' --ids i.npy", "--ids 'i-####.npy'"},
      {"a.json b.json --print-scene", "one INPUT"},
      {"compare a.png b.png --diff d.jpg", "PNG"},
      {"-o ''", "empty"},
      {"-o a.png -o b.png", "--output: it is given more than once"},
      {"a.glb a.png", "to write it, give -o a.png"},
      {"a.glb --animation -o a.mp4", "did you mean --animation NAME -o?"},
      {"check . --golden --update", "did you mean --golden DIR --update?"},
      {"check . -o a.png", "unknown option -o; see render-cube check --help"},
      {"-o", "--output"},
      {"--resume -o -", "--resume"},
      {"--resume --no-output", "--resume"},
      {"chek scenes --golden g", "did you mean \"check\"?"},
      {"emboss", "-t emboss"},
      {"nowhere.json", "nowhere.json"},
      {"explain --pixel 1,1 a.json b.json", "\"b.json\" is one argument too many"},
      {"compare a.png", "required"},
      {"compare a.png b.png --tolerence 1", "did you mean \"--tolerance\"?"},
      {"check .", "--golden DIR"},
      {"check . --against gl --update", "--update needs --golden"},
      {"check . --against raster", "osmesa, egl or gl"},
      {"explain", "--pixel"},
      {"explain --pixel 3", "like 320,240"},
      {"explain --size 8x8 --pixel 8,0", "0,0 to 7,7"},
      {"explain --pixel 0,0 --turntable 4 --frames 1..2", "one frame"},
      {"explain --pixel 0,0 -b egl", "rasterizer"},
  };
  for (const auto& [arguments, advice] : cases) {
    CHECK(expect(2, std::string("render-cube ") + arguments, advice).out.empty());
  }
  CHECK(files().empty());
}

TEST_CASE_METHOD(Shell, "the order of options never matters") {
  write("card.json", card_scene());
  const std::string color = " -D 'objects[0].passes[0].color=#00ff00' ";
  succeed("render-cube card.json" + color + "--size 20x20 -o a.png");
  succeed("render-cube -o b.png --size=20X20" + color + "card.json");
  CHECK(read("a.png") == read("b.png"));
  CHECK(picture("a.png").at(10, 10) == Rgba8(0, 255, 0, 255));
  succeed("render-cube --tolerance 1 --json compare a.png b.png");
  succeed("render-cube --pixel 1,1 card.json explain");
}

TEST_CASE_METHOD(Shell,
                 "each option that chooses the picture changes the scene, for every command") {
  write("a.obj", triangle_model());
  const std::string plain = succeed("render-cube a.obj --print-scene").out;
  for (const std::string options :
       {"--edges", "--msaa 4", "--view -30,20.5", "--up z", "--studio", "--background transparent",
        "--views 2", "--fps 12.5", "--normalize", "--distance 9",
        "--views 2 --seed 1 --elevations -10,40"}) {
    const std::string command = fmt::format("render-cube a.obj --size 8x8 {} ", options);
    CHECK(succeed("render-cube a.obj --print-scene " + options).out != plain);
    succeed(fmt::format("{0}validate && {0}explain --pixel 4,4", command));
  }
  succeed("render-cube check a.obj --size 8x8 --view 20,0 --golden g --update");
  expect(1, "render-cube check a.obj --size 8x8 --view 50,0 --golden g");
}

TEST_CASE_METHOD(Shell, "a missing material file is a warning, but check and validate refuse it") {
  write("a.obj", "mtllib a.mtl\nusemtl red\n" + triangle_model());
  expect(0, "render-cube a.obj --size 8x8", "a.mtl");
  expect(2, "render-cube validate a.obj", "a.mtl");
  expect(2, "render-cube check a.obj --size 8x8 --golden g --update");
  succeed("render-cube check a.obj --size 8x8 --golden g --update --allow-missing");
}

TEST_CASE_METHOD(Shell, "the help fits 80 columns, and its first screen serves a newcomer") {
  for (const std::string command : {"", "compare", "check", "explain", "validate", "info", "run"}) {
    CHECK(succeed(fmt::format("render-cube {} --help | awk 'length > 80'", command)).out.empty());
  }
  CHECK_THAT(succeed("render-cube --help | head -24").out, ContainsSubstring("--studio") &&
                                                               ContainsSubstring("--output") &&
                                                               ContainsSubstring("Other commands"));
}

TEST_CASE_METHOD(Shell, "a command's word can be an option's value") {
  succeed("render-cube --size 8x8 -o check");
  CHECK(files() == Names{"check"});
}

TEST_CASE_METHOD(Shell, "an option's name is a value only if = joins them") {
  expect(2, "render-cube --size 8x8 -o --edges", "write --output=--edges");
  CHECK(succeed("render-cube --size 8x8 --output=--studio -q").err.empty());
  CHECK(files() == Names{"--studio"});
}

TEST_CASE_METHOD(Shell, "validate reports every bad scene and renders none") {
  write("good.json", sliding_card_scene());
  write("bad.json", card_scene(R"("materail": {})"));
  write("worse.json", "{");
  CHECK(succeed("render-cube validate good.json").out == "good.json: ok, 6 frames\n");
  const Outcome outcome = expect(2, "render-cube validate .", "did you mean \"material\"?");
  CHECK_THAT(outcome.err, ContainsSubstring("worse.json"));
  CHECK_THAT(outcome.out, ContainsSubstring("good.json: ok"));
  CHECK(files().size() == 3);
}

}  // namespace rc::test
