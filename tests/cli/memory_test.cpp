#include <fmt/format.h>

#include "tests/cli/shell.h"

// A sanitizer's own memory would be measured, and it cannot start under a cap.
#ifndef RENDER_CUBE_SANITIZED

namespace rc::test {

TEST_CASE_METHOD(Shell, "memory is flat over a batch, and under 300 MB at 1080p on two threads") {
  const std::string command = "render-cube -t emboss --size 1920x1080 -j 2 -o '#.png' --turntable ";
  const long few = succeed(command + "8").peak_megabytes;
  const long many = succeed(command + "64").peak_megabytes;
  CHECK(many < 300);
  CHECK(many < few + 40);  // keeping each PNG, let alone each framebuffer, would take more
}

TEST_CASE_METHOD(Shell, "a GIF's frames are not held in memory, by ffmpeg either") {
  write("card.json", card_scene());
  const std::string command = "render-cube card.json --size 500x500 -j 2 -o a.gif --turntable ";
  const long few = succeed(command + "20").peak_megabytes;
  CHECK(succeed(command + "100").peak_megabytes < few + 20);  // each has a megabyte
}

TEST_CASE_METHOD(Shell, "check's memory does not grow with the scenes that pass") {
  for (int i = 0; i < 100; ++i) write(fmt::format("s/{}.json", i), card_scene());
  const std::string command = "render-cube check s --golden g --size 512x512 -j 2 ";
  succeed(command + "--update");
  const long few = succeed(command + "--report r --filter '1?'").peak_megabytes;
  CHECK(succeed(command + "--report r").peak_megabytes < few + 20);
}

TEST_CASE_METHOD(Shell, "memory does not grow with the number of models") {
  for (int i = 0; i < 300; ++i) {
    write(fmt::format("m/{}/{}.obj", i < 30 ? "few" : "rest", i), triangle_model());
  }
  const std::string command = "render-cube --size 256x256 -j 2 -o 't/{name}.png' ";
  const long few = succeed(command + "m/few").peak_megabytes;
  CHECK(succeed(command + "m").peak_megabytes < few + 10);
}

TEST_CASE_METHOD(Shell, "large models are not all loaded at once") {
  write("m/0.obj", triangle_model());
  succeed(R"(yes \#$(seq -s '' 300) | head -c 70M >> m/0.obj
             for i in 1 2 3 4 5; do ln m/0.obj m/$i.obj; done)");
  const std::string command = "render-cube --size 8x8 -j 6 --no-output ";
  const long one = succeed(command + "m/0.obj").peak_megabytes;
  CHECK(succeed(command + "m").peak_megabytes < one + 100);
}

TEST_CASE_METHOD(Shell, "running out of memory is an error, not a crash") {
  expect(2, "ulimit -v 800000; render-cube -j 2 --size 16384x16384", "out of memory");
  CHECK(files().empty());
}

}  // namespace rc::test

#endif
