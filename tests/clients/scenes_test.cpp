// Our own OpenGL backend as a client of the driver. This tests the driver, and can say nothing of
// the rasterizer, which draws both pictures.
#include <fmt/format.h>

#include "raster/rasterizer.h"
#include "tests/clients/clients.h"

namespace rc::test {

// With one sample: a framebuffer object has the mirror image of the picture's pattern of samples.
TEST_CASE("every example scene is the same through the driver") {
  const Shell shell;
  int drawn = 0;
  for (const char* set : {"scenes/builtin", "scenes/examples"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_folder() / set)) {
      if (file.path().extension() != ".json") continue;
      CAPTURE(file.path());
      const std::string render =
          "render-cube --size 160x120 --frames 0 --msaa 1 " + shell_quote(file.path().native());
      shell.succeed("render-cube run -- " + render + " -b egl -o driver.png");
      shell.succeed(render + " -o raster.png");
      shell.succeed("render-cube compare raster.png driver.png --tolerance 1");
      ++drawn;
    }
  }
  CHECK(drawn >= 30);
}

TEST_CASE("the driver's pixels are the same for every --simd and -j") {
  const std::string scene = GENERATE("cube-map", "mirror", "nehe-22");
  const Shell shell;
  const auto draw = [&](const std::string& options) {
    shell.succeed(fmt::format(
        "render-cube run {} -- render-cube \"$SOURCE\"/scenes/examples/{}.json --size 200x150 "
        "--frames 0 --msaa 4 -b osmesa",
        options, scene));
    return shell.picture("out.png");
  };
  const Image expected = draw("-j 1");
  int jobs = 1;
  for (const std::string& simd : raster::simd_targets()) {
    CAPTURE(scene, simd);
    CHECK(draw(fmt::format("--simd {} -j {}", simd, jobs += 2)) == expected);
  }
}

TEST_CASE("the driver heeds the settings that --simd and -j become") {
  const std::string setting = GENERATE("RENDER_CUBE_SIMD=none", "RENDER_CUBE_JOBS=none");
  Shell().expect(9, setting + " render-cube run -- " + built("painter") + " osmesa 1", "none");
}

}  // namespace rc::test
