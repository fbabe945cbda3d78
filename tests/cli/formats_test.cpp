// JPEG, WebP and video, as other programs read them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "images/decoders/header_fields.h"
#include "tests/cli/shell.h"

namespace rc::test {
namespace {

const std::string transparent = " -D 'image.background=#00000000' ";

bool is_near(Rgba8 actual, Rgba8 expected, int tolerance) {
  for (int i = 0; i < 4; ++i) {
    if (std::abs(actual[i] - expected[i]) > tolerance) return false;
  }
  return true;
}

// ffmpeg's own VP9 decoder drops alpha.
void decode(const Shell& shell, const std::string& file) {
  const Outcome outcome = shell.succeed(
      fmt::format("rm -rf d; mkdir d; ffmpeg -v warning {} -i '{}' -vsync 0 -pix_fmt rgba d/%d.png",
                  file.ends_with(".webm") ? "-c:v libvpx-vp9" : "", file));
  CHECK_THAT(outcome.err, !ContainsSubstring("rror") && !ContainsSubstring("nvalid"));
}

// In hundredths of a second. Each is in a graphic control extension, which a frame follows.
std::vector<int> delays_of(const std::string& gif) {
  std::vector<int> delays;
  for (std::size_t at = 0; (at = gif.find("!\xF9\4", at + 1)) != std::string::npos;) {
    if (gif.at(at + 8) == ',') delays.push_back(little_endian_at(gif, at + 4, 2));
  }
  return delays;
}

}  // namespace

TEST_CASE_METHOD(Shell, "a JPEG gets white behind, and a WebP keeps alpha") {
  write("card.json", card_scene(R"("passes": [{"color": "#c04020"}])"));
  for (const std::string name : {"a.jpg", "a.JPEG", "a.webp"}) {
    INFO(name);
    succeed(fmt::format("render-cube card.json {} -o {}", transparent, name));
    CHECK(read(name).starts_with(name == "a.webp" ? "RIFF" : "\xFF\xD8"));
    decode(*this, name);
    const Image image = picture("d/1.png");
    CHECK(is_near(image.at(20, 20), {192, 64, 32, 255}, 4));
    CHECK((name == "a.webp" ? image.at(2, 2).a == 0 : is_near(image.at(2, 2), Rgba8(255), 2)));
  }
}

TEST_CASE_METHOD(Shell, "--quality trades size for loss, and WebP loses nothing at 100") {
  const std::string command = "render-cube -t emboss --size 61x47 ";
  succeed(command + "-o a.png && " + command + "-o a.webp --quality 100");
  decode(*this, "a.webp");
  CHECK(picture("d/1.png") == picture("a.png"));
  succeed(command + "-o high.jpg && " + command + "-o low.jpg --quality 20");
  CHECK(read("low.jpg").size() < read("high.jpg").size());
}

TEST_CASE_METHOD(Shell, "a video has every frame in order, at an odd size too") {
  const std::string name = GENERATE("-v: $x.mp4", "-v: $x.webm", "-v: $x.gif");
  write("card.json",
        card_scene(R"("passes": [{"color": {"keys": [[0, "#00c040"], [1, "#ffc040"]]}}])",
                   R"("animation": {"frames": 12, "loop": false},)"));
  succeed(fmt::format("render-cube card.json --size 41x39 -j 4 --fps 25 {} '--output={}'",
                      transparent, name));
  CHECK(files() == Names{name, "card.json"});
  const std::string rate = "ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 './{}'";
  CHECK(succeed(fmt::format(fmt::runtime(rate), name)).out.starts_with("25/1"));
  decode(*this, "./" + name);
  REQUIRE(files("d").size() == 12);
  for (int frame = 0; frame < 12; ++frame) {
    INFO(frame);
    const Image image = picture(fmt::format("d/{}.png", frame + 1));
    CHECK(image.size() == (name.ends_with(".mp4") ? ivec2(42, 40) : ivec2(41, 39)));
    CHECK(is_near(image.at(20, 20), Rgba8(frame * 255 / 11, 192, 64, 255), 10));
    const Rgba8 corner = image.pixels.back();
    CHECK((name.ends_with(".webm") ? corner.a < 4 : is_near(corner, Rgba8(255), 4)));
  }
}

TEST_CASE_METHOD(Shell, "a GIF's palette is made from its frames") {
  write("card.json", card_scene(R"("passes": [{"color": "#5b7391"}])"));
  succeed("render-cube card.json --turntable 2 -o a.gif");
  decode(*this, "a.gif");
  CHECK(picture("d/1.png").at(20, 20) == Rgba8(0x5b, 0x73, 0x91, 255));
}

TEST_CASE_METHOD(Shell, "a GIF lasts as long as its animation, at 50 frames a second at most") {
  const auto [frames, fps, shown] = GENERATE(table<int, double, int>(
      {{12, 60, 10}, {31, 59.94, 26}, {25, 240, 5}, {3, 1000, 1}, {9, 30, 9}, {7, 45, 7}}));
  CAPTURE(frames, fps);
  write("card.json",
        card_scene(R"("passes": [{"color": {"keys": [[0, "#000000"], [1, "#ff0000"]]}}])",
                   fmt::format(R"("animation": {{"frames": {}, "loop": false}},)", frames)));
  succeed(fmt::format("render-cube card.json -j 3 --fps {} -o a.gif", fps));
  const std::vector<int> delays = delays_of(read("a.gif"));
  REQUIRE(std::ssize(delays) == shown);
  CHECK(std::ranges::min(delays) >= 2);
  CHECK(std::reduce(delays.begin(), delays.end()) == std::max(2L, std::lround(100 * frames / fps)));
  decode(*this, "a.gif");
  for (int i = 0; i < shown; ++i) {
    const int frame = fps > 50 ? static_cast<int>(i * fps / 50) : i;
    const Rgba8 color = picture(fmt::format("d/{}.png", i + 1)).at(20, 20);
    CHECK(is_near(color, Rgba8(frame * 255 / (frames - 1), 0, 0, 255), 1));
  }
}

TEST_CASE_METHOD(Shell, "a GIF's frames wait in TMPDIR, and leave nothing there") {
  const std::string command = "TMPDIR=t render-cube --size 8x8 --turntable 2 -o a.gif";
  expect(3, command, "set TMPDIR");
  succeed("mkdir t; " + command);
  CHECK(files() == Names{"a.gif"});
}

TEST_CASE_METHOD(Shell, "ffmpeg ends with us, however we end, and no file stays") {
  const auto [signal, code] =
      GENERATE(table<std::string, int>({{"TERM", 143}, {"INT", 130}, {"HUP", 129}, {"KILL", 137}}));
  const std::string name = GENERATE("a.gif", "a.mp4");
  // This ffmpeg signals us, and then stays busy. The pipe to `cat` closes when it has ended.
  write("bin/ffmpeg", fmt::format("#!/bin/sh\nkill -{} $PPID; exec sleep 60\n", signal));
  const Outcome outcome = succeed(fmt::format(
      R"(chmod +x bin/ffmpeg; export PATH=$PWD/bin:$PATH TMPDIR=$PWD
         {{ env --default-signal render-cube --size 200x200 --turntable 4 -o {} 5>&1; echo $?; }} | timeout 20 cat)",
      name));
  CHECK(outcome.out == fmt::format("{}\n", code));
  CHECK(files() == Names{"bin/ffmpeg"});
}

TEST_CASE_METHOD(Shell, "a name with no extension is a PNG, and an unknown extension is refused") {
  const std::string command = "render-cube --size 8x8 -o ";
  for (const std::string name : {"a.pgn", "a.dds", "a.txt", "a.v2"}) {
    expect(2, command + name, "end the name in .png");
  }
  expect(2, command + "a.png --save-cameras a.mp4", "end the name in .json");
  CHECK(files().empty());
  succeed(command + "v1.2/plain && ln -s /dev/stdout stream.out");
  CHECK(picture("v1.2/plain").width == 8);
  CHECK(succeed(command + "stream.out").out == read("v1.2/plain"));
}

TEST_CASE_METHOD(
    Shell, "a texture may be a TIFF, a GIF or a DDS, and libtiff is loaded only for the first") {
  write("card.json", textured_card_scene());
  for (const std::string name : {"strips.tif", "frames.gif", "bc1.dds"}) {
    INFO(name);
    const Outcome outcome = succeed(fmt::format(
        R"(cp "$SOURCE/tests/fuzz/seeds/{}" tex.png; LD_DEBUG=files render-cube card.json)", name));
    CHECK(picture("out.png").at(20, 20) == Rgba8(255, 0, 0, 255));
    CHECK((outcome.err.find("libtiff") != std::string::npos) == name.ends_with(".tif"));
  }
}

TEST_CASE_METHOD(Shell, "a video that fails leaves no file, and spares an earlier one") {
  write("card.json", sliding_card_scene());
  const std::string command = "render-cube card.json -j 3 -o a.mp4 ";
  expect(3, "program=$(command -v render-cube); PATH=/nowhere $program -o a.mp4",
         "apt install ffmpeg");
  CHECK(files() == Names{"card.json"});

  write("a.mp4", "earlier");
  write("bin/ffmpeg", "#!/bin/sh\necho half; echo 'Unknown encoder' >&2; exit 1\n");
  expect(3, "chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH; " + command + "--size 400x400",
         "a.mp4: cannot write: ffmpeg failed (exit code 1): Unknown encoder");
  // The card recedes until its depth no longer fits.
  expect(2, command + R"(-D 'objects.0.translate={"keys": [[0, [0, 0, 0]], [1, [0, 0, -3]]]}' \
                         --depth 'bin/#.png' --depth-scale 11000)",
         "--depth-scale");
  CHECK(read("a.mp4") == "earlier");
  CHECK(succeed("ls -A").out == "a.mp4\nbin\ncard.json\n");
}

TEST_CASE_METHOD(Shell, "--resume knows whether a file of any format is whole and up to date") {
  write("card.json", card_scene());
  const std::string name = GENERATE("a.jpg", "a.webp", "a.mp4", "a.webm", "a.gif");
  const std::string command = "render-cube card.json --resume -o " + name;
  succeed(command);
  expect(0, command, "Nothing to do");
  const std::string whole = read(name);
  std::string damaged = whole;
  damaged[30] ^= 1;
  write(name, damaged);
  expect(0, command, "Wrote");
  CHECK(read(name) == whole);
  const bool is_still = name == "a.jpg" || name == "a.webp";
  expect(0, command + (is_still ? " --quality 50" : " --fps 10"), "Wrote");
}

TEST_CASE_METHOD(Shell, "one shard makes the whole of a video") {
  write("card.json", sliding_card_scene());
  expect(0, "render-cube card.json -o a.gif --shard 1/2", "has no frames");
  CHECK(files() == Names{"card.json"});
  expect(0, "render-cube card.json -o a.gif --shard 0/2", "Wrote 6 frames");
}

}  // namespace rc::test
