#include <fmt/format.h>

#include "tests/cli/shell.h"

namespace rc::test {

TEST_CASE_METHOD(Shell, "a sweep writes, for each value, the file that -D would") {
  write("card.json", card_scene());
  succeed(
      "render-cube card.json --sweep 'objects.0.passes.0.color=#00ff00, [0, 0, 1]' "
      "--sweep 'objects[0].scale=.5,1' -o out/c.png --depth 'out/{values}.npy'");
  CHECK(files("out") == Names{"0,0,1_0.5.npy", "0,0,1_1.npy", "00ff00_0.5.npy", "00ff00_1.npy",
                              "c-0,0,1_0.5.png", "c-0,0,1_1.png", "c-00ff00_0.5.png",
                              "c-00ff00_1.png"});
  succeed("render-cube card.json -D objects.0.passes.0.color=0,0,1 -D objects.0.scale=.5");
  CHECK(read("out.png") == read("out/c-0,0,1_0.5.png"));
  CHECK(picture("out/c-00ff00_1.png").at(20, 20) == Rgba8(0, 255, 0, 255));
}

TEST_CASE_METHOD(Shell, "swept files stay in the output's folder, apart, and off their sources") {
  write("s/card.json", textured_card_scene());
  write("s/a/b.png", plain_png({2, 2}, {255, 0, 0, 255}));
  write("s/a,b.png", plain_png({2, 2}, {0, 255, 0, 255}));
  write("s/a b.png", plain_png({2, 2}, {0, 0, 255, 255}));
  const std::string sweep = "render-cube s/card.json --sweep 'textures.t.file=../s/a/b.png,";
  succeed(sweep + R"("a,b.png"' -o 'named/{values}.png')");
  CHECK(files("named") == Names{"a,b.png.png", "s_a_b.png.png"});
  succeed(sweep + "a/b.png,a b.png' -o 'numbered/{values}.png'");
  CHECK(picture("numbered/2.png").at(20, 20) == Rgba8(0, 0, 255, 255));
  expect(2, sweep + "a b.png' --sheet -o 's/a b.png'", "will not write over an input");
}

TEST_CASE_METHOD(Shell, "a sweep has frames, shards and --resume, as several inputs do") {
  write("card.json", sliding_card_scene());
  const std::string command =
      "render-cube card.json --sweep objects.0.scale=1,2,3 --frames 0,5 -o 'f/#.png' --resume";
  succeed(command + " --shard 1/2");
  CHECK(files("f") == Names{"0-2.png", "5-2.png"});
  expect(0, command, "4 frames of 2 scenes");
  expect(0, command, "Nothing to do: 3 scenes");
}

TEST_CASE_METHOD(Shell, "a bad value costs only its own picture, and one mistake is told once") {
  write("card.json", card_scene());
  expect(2, "render-cube card.json --sweep objects.0.scale=1,big,2", "(with scale = big)");
  CHECK(files() == Names{"card.json", "out-1.png", "out-2.png"});
  expect(2, "render-cube card.json --sweep objects.0.scael=1,2,3", "scael = 1, and 2 more");
}

TEST_CASE_METHOD(Shell, "a sweep that cannot do what it says is refused") {
  std::string huge;
  for (const char key : std::string("abcdef"))
    huge += fmt::format(" --sweep {}=0,1,2,3,4,5,6,7,8,9", key);
  const std::pair<std::string, const char*> cases[] = {
      {"--sweep floor", "PATH=A,B,C"},
      {"--sweep a=1,,2", "an empty value"},
      {"--sweep 'a=[1,2'", "don't pair up"},
      {"--sweep a=1,0,0", "a list needs brackets"},
      {"--sweep a.0=1,2 --sweep 'a[0]=3,4'", "swept twice"},
      {huge, "100000 combinations"},
      {"--sweep camera.azimuth=0,90 --view 30,20", "0 and 90 give the same scene"},
      {"--sweep camera.fov=20,30 -o -", "{values}"},
      {"--sweep camera.fov=20,30 --print-scene", "-D in place of --sweep"},
      {"check . --golden g --sweep a=1,2", "give check one value with -D"},
      {"validate . --sweep=a=1,2", "give validate one value with -D"},
      {"explain --pixel 0,0 --sheet", "only for rendering"},
  };
  for (const auto& [arguments, advice] : cases) expect(2, "render-cube " + arguments, advice);
  CHECK(files().empty());
}

}  // namespace rc::test
