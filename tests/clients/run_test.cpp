#include "tests/clients/clients.h"

namespace rc::test {

TEST_CASE("a program draws on our driver through OSMesa and EGL, though it links libGL first") {
  const std::string door = GENERATE("osmesa", "egl");
  const Outcome outcome =
      Shell().succeed("render-cube run -- " + built("painter") + " " + door + " 1");
  CHECK_THAT(outcome.out, Catch::Matchers::StartsWith("render-cube"));
  CHECK(outcome.err.empty());
}

TEST_CASE("the program has its own arguments, streams and exit code") {
  const Shell shell;
  const Outcome outcome = shell.expect(
      7,
      R"(echo in | render-cube run -- sh -c 'cat; printf "[%s]" "$@"; exit 7' sh -j '' -- info)");
  CHECK(outcome.out == "in\n[-j][][--][info]");
  CHECK(shell.succeed("render-cube run -j 2 echo --frames check").out == "--frames check\n");
  CHECK(shell.succeed("render-cube run -- sh -c 'kill -USR1 $$'; kill -l $?").out == "USR1\n");
}

TEST_CASE("the program starts with the signal mask and dispositions that run was given") {
  const Shell shell;
  const std::string show = "grep -E '^Sig(Blk|Ign)' /proc/self/status";
  CHECK(shell.succeed("render-cube run -- " + show).out == shell.succeed(show).out);
}

TEST_CASE("a signal to run goes to the program") {
  Shell().expect(5, R"(render-cube run -- sh -c \
                         'trap "exit 5" TERM; kill $PPID; while :; do sleep 0.01; done')");
}

TEST_CASE("a shell with the printed settings draws on our driver") {
  const Outcome outcome = Shell().succeed(
      "export LD_LIBRARY_PATH=\"/it's here\"; eval \"$(render-cube run --print-env -j 3)\"; " +
      built("painter") + " egl 1; echo $RENDER_CUBE_JOBS $LD_LIBRARY_PATH");
  CHECK_THAT(outcome.out, Catch::Matchers::StartsWith("render-cube") &&
                              ContainsSubstring("\n3 /") &&
                              ContainsSubstring("/lib/render-cube:/it's here\n"));
}

TEST_CASE("run says what is wrong with its command line, and starts nothing") {
  const Shell shell;
  shell.expect(2, "render-cube run", "name a program");
  shell.expect(2, "render-cube run -- no-such-program", "no-such-program: cannot run");
  shell.expect(2, "render-cube run --print-env -- touch x", "runs nothing");
  shell.expect(2, "render-cube run --simd none -- touch x", "--simd");
  shell.expect(2, "render-cube run --captur '#.png' -- touch x", "did you mean");
  shell.expect(2, "render-cube run --frames 3..1 -- touch x", "not a list of frames");
  shell.expect(2, "render-cube run --capture one.png -- touch x", "put ### in the name");
  shell.expect(2, "render-cube run --capture '#.jpg' -- touch x", ".png");
  shell.expect(2, "render-cube run --capture - --frames 0 -- touch x", "name a file");
  CHECK(shell.files().empty());
}

TEST_CASE("run says where it looked for a driver that is missing") {
  Shell().expect(4, "mkdir bin; cp \"$(command -v render-cube)\" bin; bin/render-cube run -- true",
                 "lib/render-cube");
}

TEST_CASE("a program that needs a display, or shaders, is told so") {
  const Shell shell;
  const std::string run = "render-cube run -- " + built("painter");
  shell.expect(9, "unset DISPLAY; " + run + " glx 1", "xvfb-run");
  shell.expect(9, run + " osmesa 1 core", "OpenGL 1.5, without shaders");
  shell.expect(9, run + " egl 1 core", "OpenGL 1.5, without shaders");
  shell.expect(0, run + " egl 1 shader", "glCreateProgram");
}

TEST_CASE("under run, the driver is no witness for the rasterizer") {
  const std::string backend = GENERATE("osmesa", "egl", "gl");
  Shell().expect(4,
                 "render-cube run -- render-cube check --size 16x16 --against " + backend + " " +
                     "\"$SOURCE\"/scenes/builtin/emboss.json",
                 "compared with itself");
}

}  // namespace rc::test
