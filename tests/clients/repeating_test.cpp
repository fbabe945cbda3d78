// A capture's own clocks, random numbers, display and input.
#include <sstream>

#include "tests/clients/clients.h"

namespace rc::test {
namespace {

std::string keep_time(const Shell& shell, const std::string& options, const std::string& job) {
  return shell
      .succeed(without_display + "render-cube run --clean --capture '#.png' " + options + " -- " +
               built("timekeeper") + " " + job)
      .out;
}

std::string listen(const std::string& options) {
  return "unset DISPLAY; render-cube run " + options + " -- " + built("listener");
}

}  // namespace

TEST_CASE_METHOD(Shell, "every clock starts at a fixed date, and moves with the frames") {
  CHECK(keep_time(*this, "--fps 4", "clocks") ==
        "946684800 0 0 0 1000000 1000000\n"
        "946684800 250 250 250 1000250 1000250\n"
        "946684800 500 500 500 1000500 1000500\n");
  const auto fixed = Catch::Matchers::StartsWith("946684800 ");
  CHECK_THAT(keep_time(*this, "--real-time", "clocks"), !fixed);
  CHECK_THAT(succeed("render-cube run --frames 1 -- " + built("timekeeper") + " clocks").out,
             !fixed);
}

TEST_CASE_METHOD(Shell, "a program that sleeps, waits or spins finds that the time has passed") {
  CHECK(keep_time(*this, "", "waits") == "3600000 3600000 3600000 3600000 50 50 50 50 50 ");
  CHECK(keep_time(*this, "", "spin") == "100 100 100 ");
}

TEST_CASE_METHOD(Shell, "other threads keep to the frames' time, and never move it") {
  CHECK(keep_time(*this, "--fps 50", "threads") == "20:0:1 40:1:1 60:2:1 80:3:1 80");
}

TEST_CASE_METHOD(Shell, "the system's random numbers repeat, and each source follows --seed") {
  const std::string first = keep_time(*this, "", "random");
  CHECK(keep_time(*this, "", "random") == first);
  std::istringstream ours(first);
  std::istringstream others(keep_time(*this, "--seed 1", "random"));
  int different = 0;
  for (std::string a, b; ours >> a && others >> b;) different += a != b ? 1 : 0;
  CHECK(different == 6);  // all but the process's id
}

TEST_CASE_METHOD(Shell, "a launcher's sleep is real, and a lost preload is a warning") {
  write("script", "(sleep 600; touch late) & env -u LD_PRELOAD \"$1\" osmesa 9");
  expect(0,
         without_display + "render-cube run --capture a.png --frames 5 -- sh script " +
             built("painter"),
         "the program has the real clocks");
  CHECK(files() == Names{"a.png", "script"});
}

TEST_CASE_METHOD(Shell, "the preloaded library needs only the C library") {
  const std::string needed =
      succeed(R"sh(ldd "$(dirname "$(command -v render-cube)")"/lib/render-cube/*preload.so)sh")
          .out;
  CHECK_THAT(needed, ContainsSubstring("libc.so") && !ContainsSubstring("libstdc++"));
}

TEST_CASE_METHOD(Shell, "events reach the program before the frame that they are for") {
  write("keys.txt",
        "\xEF\xBB\xBF# as Notepad saves it\r\n0 key space\r\n\r\n5 move 3, 2\r\n5 click 1  # ok\r\n"
        "2 down left\r\n4 up Left\r\n6 key A\r\n");
  CHECK(succeed(listen("--window 0 --frames 8 --input keys.txt")).out ==
        "0:+space 1:-space 2:+Left 4:-Left 5:+1@3,2 5:-1@3,2 6:+Shift_L 6:+A 7:-A 7:-Shift_L ");
  write("keys.txt", "1 key space\n2 key spcae\n");
  expect(2, listen("--frames 3 --input keys.txt"), "keys.txt:2: unknown key \"spcae\"");
}

TEST_CASE_METHOD(Shell, "a line of --input that is no event is named") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"key space", "expected a frame, an action and its value"},
      {"-1 key a", "keys.txt:2: "},
      {"3 clik 1", "did you mean \"click\""},
      {"3 move 5", "is not a pixel"},
      {"3 key ctrl+", "lacks a key"},
  }));
  write("keys.txt", "1 key a\n" + line);
  expect(2, "render-cube run --input keys.txt -- touch started", message);
  CHECK(files() == Names{"keys.txt"});
}

TEST_CASE_METHOD(Shell, "--window counts one window's frames, on a display that ends with run") {
  write("script",
        "cut -d/ -f3 <<E >guard\n$XAUTHORITY\nE\n"
        "grep -l \"(Xvfb) . $(cat guard) \" /proc/*/stat >server 2>/dev/null; exec \"$1\"");
  succeed("unset DISPLAY; render-cube run --window 1 --frames 3 --capture a.png -- sh script " +
          built("listener"));
  CHECK(picture("a.png") == Image({8, 6}, Rgba8(0, 255, 3, 255)));
  succeed("test -s server && test ! -e $(cat server)");
  expect(2,
         without_display + "render-cube run --window 1 --frames 0 -- " + built("painter") +
             " osmesa 2",
         "it drew in 1 window, and --window counts from 0");
}

}  // namespace rc::test
