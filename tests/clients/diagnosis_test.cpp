// What a captured frame records, and what compare, --explain and --gl-errors make of a program.
#include "base/call_digests.h"
#include "images/png.h"
#include "tests/clients/clients.h"

namespace rc::test {
namespace {

std::string run_painter(const std::string& options, const std::string& arguments) {
  return without_display + "PATH=" + built("") + ":$PATH; render-cube run " + options +
         " -- painter " + arguments;
}

std::vector<DigestedCall> numbered_calls(std::uint16_t count) {
  std::vector<DigestedCall> calls(count);
  for (std::uint16_t i = 0; i < count; ++i) calls[i] = {"glBegin", {i, i, i, i}};
  return calls;
}

}  // namespace

// If these change, so must the scheme that base/call_digests.cpp writes.
TEST_CASE_METHOD(Shell, "the same calls have the same digests, in every build") {
  succeed(run_painter("--capture a.png --frames 2", "osmesa 9"));
  CHECK(read_png_text(read("a.png"))->at("render-cube:draws") ==
        "1 2 1\n0000 0000 0c83 0000 glClear\n1c4e 1c15 e9be 0650 glRectf\n");
  succeed(run_painter("--capture 'b/#.png' --frames 1..3 -j 3", "osmesa 9"));
  CHECK(read("b/2.png") == read("a.png"));
}

TEST_CASE_METHOD(Shell, "compare names the call that changed, and its command explains the pixel") {
  succeed(run_painter("--capture a.png --frames 2 --fps 30", "osmesa 9"));
  succeed(run_painter("--capture b.png --frames 2 --fps 30", "osmesa 9 blue"));
  const std::string report = expect(1, "render-cube compare a.png b.png").out;
  const std::string command =
      "render-cube run --fps 30 --frames 2 --explain 0,0 -- painter osmesa 9 blue";
  CHECK_THAT(report, ContainsSubstring("first in call 1, glRectf: other vertices\n") &&
                         ContainsSubstring("the command changed") && ContainsSubstring(command));
  CHECK_THAT(succeed(without_display + "PATH=" + built("") + ":$PATH; " + command).out,
             ContainsSubstring("Call 0, glClear\n") && ContainsSubstring("Call 1, glRectf: tri") &&
                 ContainsSubstring("[0, 2, 0, 0] -> [0, 0, 255, 255]"));
}

TEST_CASE_METHOD(Shell, "compare blames render-cube for the same calls, and takes older goldens") {
  succeed(run_painter("--capture new.png --frames 0", "osmesa 1"));
  PngText text = *read_png_text(read("new.png"));
  text["render-cube:version"] = "1.9.9";
  write("old.png", encode_png(Image({8, 6}), PngChannels::rgb, text));
  CHECK_THAT(expect(1, "render-cube compare old.png new.png").out,
             ContainsSubstring("drew the same in this frame, and render-cube changed from 1.9.9"));
  write("old.png", encode_png(picture("new.png"), PngChannels::rgb));
  succeed("render-cube compare old.png new.png");
}

TEST_CASE("frames with other numbers of calls part at the group of the first that differs") {
  std::vector<DigestedCall> longer = numbered_calls(600);
  longer[203].digest[3] = 0;
  const std::string before = digests_text(numbered_calls(250));
  const CallDifference difference = *compare_digests(before, digests_text(longer));
  CHECK(difference.first == 200);
  CHECK(difference.last == 207);
  CHECK(difference.parts == std::vector<std::string_view>{"textures"});
  CHECK_FALSE(compare_digests(before, "0 250 2\n"));
}

TEST_CASE_METHOD(Shell, "a recorded command has no secret, and no folder of this machine") {
  succeed("export HOME=/home/someone; " +
          run_painter("--capture a.png --frames 0",
                      "osmesa 1 \"$(pwd -P)/level\" \"$HOME/my maps\" --password hunter2 "
                      "--api-key=abc ftp://me:pw@example.invalid/x --keyboard us"));
  CHECK(read_png_text(read("a.png"))->at("render-cube:command") ==
        "painter osmesa 1 ./level ~/'my maps' --password HIDDEN '--api-key=HIDDEN' "
        "ftp://HIDDEN@example.invalid/x --keyboard us");
}

TEST_CASE_METHOD(Shell, "an explanation in JSON has standard output to itself") {
  const std::string filter = " | jq -c '[.frame, .color, [.samples[0].fragments[].label]]'";
  CHECK(succeed(run_painter("--frames 3 --explain 0,1 --json", "egl 9") + filter).out ==
        "[3,[0,3,0,255],[\"glClear\"]]\n");
  expect(2, run_painter("--explain 8,0", "egl 9"), "--explain: 8,0 is outside the 8x6 picture");
  expect(2, run_painter("--explain 0,0 --frames 1,2", "egl 9"), "takes one frame");
}

TEST_CASE_METHOD(Shell, "--gl-errors names each error's frame, call and reason") {
  succeed(run_painter("--gl-errors", "osmesa 2"));
  const std::string message = "frame 1: glEnable: GL_INVALID_ENUM: ";
  expect(1, run_painter("--gl-errors", "osmesa 2 error"), message);
  expect(1, run_painter("--gl-errors --frames 1", "osmesa 9 error"), message);
  CHECK(succeed(run_painter("", "osmesa 2 error")).err.empty());
}

}  // namespace rc::test
