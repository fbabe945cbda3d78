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
  shell.expect(2, "render-cube run --claim-version 4 -- touch x", "such as 4.1");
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

TEST_CASE("a program that is refused is told what it asked for, and nothing else") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"osmesa 1 later", "try --claim-version 4.0"},
      {"egl 1 later", "OpenGL 4.0 was asked for"},
      {"egl 1 samples", "EGL_SAMPLES 16 was asked for, and the most is 4"},
      {"egl 1 wayland", "Wayland platform was asked for"},
  }));
  const std::string painter = built("painter") + " " + arguments;
  CHECK_THAT(Shell().expect(9, "unset DISPLAY; render-cube run -- " + painter, cause).err,
             !ContainsSubstring("xvfb"));
  Shell().expect(9, "eval \"$(render-cube run --print-env)\"; " + painter, cause);
}

TEST_CASE("a refusal is not mentioned if the program then settles for less") {
  CHECK(Shell().succeed("render-cube run -- " + built("painter") + " egl 1 probe").err.empty());
}

TEST_CASE("a program that asks for no context is told of the display or library that is missing") {
  const Shell shell;
  const std::string run = "render-cube run -- " + built("painter");
  shell.expect(9, "unset DISPLAY; " + run + " glx 1", "DISPLAY is not set");
  shell.expect(9, "DISPLAY=:58999 " + run + " glx 1", "no X server on display :58999");
  shell.expect(0, "render-cube run -- true", "it never loaded the driver");
  shell.expect(0, "mkdir bad; : >bad/libEGL.so.1; LD_LIBRARY_PATH=bad render-cube run -- true",
               "bad/libEGL.so.1");
  shell.expect(0, R"sh(mkdir -p lib/render-cube; : >lib/render-cube/libOSMesa.so.8
                       cp "$(command -v render-cube)" .; ./render-cube run -- true)sh",
               "the driver did not load");
}

TEST_CASE("a claimed version is granted and reported, but brings no commands") {
  const std::string door = GENERATE("osmesa", "egl");
  const std::string run = "render-cube run --claim-version 4.1 -- " + built("painter") + " " + door;
  CHECK_THAT(Shell().succeed(run + " 1 later").out, ContainsSubstring("\n4.1"));
  Shell().expect(0, run + " 1 compute", "glDispatchCompute");
}

TEST_CASE("the driver brings no X11 or C++ runtime into a program, and exports none") {
  const Shell shell;
  const std::string find = R"sh(driver=$(dirname "$(realpath "$(command -v render-cube)")")
                                driver=$driver/lib/render-cube/libOSMesa.so.8; )sh";
  const std::string needed = shell.succeed(find + R"(ldd "$driver")").out;
  CHECK_THAT(needed, !ContainsSubstring("libX11"));
  CHECK_THAT(shell.succeed(find + R"(nm -D --defined-only "$driver")").out,
             !ContainsSubstring(" _Z"));
#ifndef RENDER_CUBE_SANITIZED
  CHECK_THAT(needed, !ContainsSubstring("libstdc++"));
#endif
}

TEST_CASE("render-cube and its driver run beside conda's libstdc++ 11", "[.conda]") {
  const Shell shell;
  const std::string old = R"(LD_LIBRARY_PATH="$OLD_RUNTIME" render-cube )";
  shell.succeed(old + "--size 16x16 -o cube.png");
  for (const char* door : {" osmesa 1", " egl 1"}) {
    CHECK_THAT(shell.succeed(old + "run -- " + built("painter") + door).out,
               Catch::Matchers::StartsWith("render-cube"));
  }
}

TEST_CASE("under run, the driver is no witness for the rasterizer") {
  const std::string backend = GENERATE("osmesa", "egl", "gl");
  Shell().expect(4,
                 "render-cube run -- render-cube check --size 16x16 --against " + backend + " " +
                     "\"$SOURCE\"/scenes/builtin/emboss.json",
                 "compared with itself");
}

}  // namespace rc::test
