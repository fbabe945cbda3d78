#include "tests/clients/clients.h"

namespace rc::test {
namespace {

Image painted(int frame) {
  Image picture({8, 6}, Rgba8(0, frame, 0, 255));
  picture.at(0, 0) = {255, 0, 0, 255};
  return picture;
}

std::string capture(const std::string& options, const std::string& arguments) {
  const std::string start = arguments.starts_with("glx") ? "" : without_display;
  return start + "render-cube run --capture 'new/##.png' " + options + " -- " + built("painter") +
         " " + arguments;
}

void check_capture_through(const std::string& door) {
  const Shell shell;
  shell.succeed(capture("", door + " 2"));
  CHECK(shell.files("new") == Names{"00.png", "01.png"});

  const Outcome stopped = shell.succeed(capture("--frames 0,1,4..8:4", door + " 2000000000"));
  CHECK_THAT(stopped.out, Catch::Matchers::StartsWith("render-cube"));
  CHECK(stopped.err.empty());
  CHECK(shell.files("new") == Names{"00.png", "01.png", "04.png", "08.png"});
  for (const int frame : {0, 1, 4, 8}) {
    CHECK(shell.picture("new/0" + std::to_string(frame) + ".png") == painted(frame));
  }
}

}  // namespace

TEST_CASE_METHOD(Shell, "a longer capture's frames don't pass for a shorter one's") {
  succeed(capture("", "osmesa 4"));
  expect(2, capture("--frames 0..1", "osmesa 4"), "new/02.png, new/03.png: 2 frames of another");
  expect(2, capture("", "osmesa 3"), "new/03.png: 1 frame of another");
  CHECK(files("new").size() == 4);
  write("new/3.png", "another pattern's");
  succeed(capture("--clean", "osmesa 3"));
  CHECK(files("new") == Names{"00.png", "01.png", "02.png", "3.png"});
  succeed(capture("--clean --frames 1", "osmesa 3"));
  CHECK(files("new") == Names{"01.png", "3.png"});
}

TEST_CASE("frames are captured through OSMesa") { check_capture_through("osmesa"); }
TEST_CASE("frames are captured through EGL") { check_capture_through("egl"); }
TEST_CASE("frames are captured through GLX") { check_capture_through("glx"); }

TEST_CASE("a program that ends before a chosen frame is an error, and its frames are kept") {
  const Shell shell;
  shell.expect(2, capture("--frames 1..9", "egl 3"),
               "exited with code 0 after drawing 3 frames, so there is no frame 3");
  shell.expect(2, "ulimit -c 0; " + capture("--frames 0,5 --clean", "osmesa 1 crash"),
               "(Aborted) after drawing 1 frame, so there is no frame 5");
  CHECK(shell.files("new") == Names{"00.png", "01.png", "02.png"});
  CHECK(shell.picture("new/02.png") == painted(2));
}

TEST_CASE("a capture of nothing is an error that says why") {
  const Shell shell;
  shell.expect(2, capture("", "osmesa 0"), "A frame ends at a buffer swap");
  shell.expect(2, without_display + "render-cube run --capture '#.png' -- true",
               "made no OpenGL context");
  CHECK(shell.files().empty());
}

TEST_CASE("a frame that cannot be written stops the program") {
  const Shell shell;
  shell.write("new", "a file");
  shell.expect(3, capture("", "osmesa 2000000000"), "cannot write");
  CHECK(shell.read("new") == "a file");
}

TEST_CASE("the frames of a script's programs are one sequence, wherever they run") {
  const Shell shell;
  shell.write("script", "cd /; $PAINTER osmesa 2; $PAINTER egl 2");
  shell.succeed(without_display + "export PAINTER=painter PATH=" + built("") +
                ":$PATH; render-cube run --capture one.png --frames 3 -- sh script");
  CHECK(shell.picture("one.png") == painted(1));
}

TEST_CASE("after the last frame nothing of the program is left, though it ignores SIGTERM") {
  const Shell shell;
  shell.write("script", "trap '' TERM; sleep 600 & echo $! >id; \"$1\" osmesa 2000000000; wait");
  shell.succeed("render-cube run --frames 1 -- sh script " + built("painter"));
  shell.succeed("test ! -e /proc/$(cat id)");
}

TEST_CASE_METHOD(Shell, "a program that stalls is stopped, with the frames that it drew") {
  const Outcome outcome = expect(2, capture("--frames 0..9 --timeout 2.5", "osmesa 2 stall"),
                                 "drew no frame for 2.5 s, and was stopped after drawing 2 frames");
  CHECK_THAT(outcome.err, ContainsSubstring("A frame ends at a buffer swap"));
  CHECK(files("new") == Names{"00.png", "01.png"});
}

TEST_CASE_METHOD(Shell, "whatever run starts, it ends, however it is stopped") {
  const auto [ending, code] = GENERATE(table<std::string, int>({
      {"exit 3", 3},
      {"kill -KILL $(cat run); wait", 137},
      {"kill -KILL $PPID; wait", 137},
      {"kill -TERM $(cat run); wait", 143},
  }));
  write("script", "setsid sleep 600 & echo $! >id; " + ending);
  expect(code, "sh -c 'echo $$ >run; exec render-cube run -- sh script'");
  succeed("for i in $(seq 2000); do test -e /proc/$(cat id) || exit 0; sleep 0.01; done; exit 1");
}

TEST_CASE_METHOD(Shell, "a signal stops a capture, though the program ignores it") {
  expect(143, "render-cube run --frames 9 -- sh -c 'trap \"\" TERM; kill $PPID; exec sleep 600'");
}

}  // namespace rc::test
