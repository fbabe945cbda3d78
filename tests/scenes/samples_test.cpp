#include "gl_backend/gl_backend.h"
#include "golden/agreement.h"
#include "images/image_decoder.h"
#include "tests/scenes/fixture.h"
#include "tests/support/gl_backends.h"

namespace rc::test {
namespace {

TEST_CASE("every sample scene matches its expected picture on both backends", "[.shared]") {
  const auto rasterizer = raster::make_backend();
  const auto opengl = gl::make_backend(has_osmesa() ? gl::Platform::osmesa : gl::Platform::egl);
  int samples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(shared_folder() / "samples")) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".json") continue;
    CAPTURE(path);
    const Scene scene = load_scene({.input = path});
    const Frame frame = scene.frame(0);
    const Image expected = load_image(path.replace_extension(".expected.png"));
    REQUIRE(expected.size() == frame.size);
    const AgreementBounds bounds{scene.check_settings().tolerance, scene.check_settings().outliers};
    for (Backend* backend : {rasterizer.get(), opengl.get()}) {
      CAPTURE(backend->name());
      // The expected pictures have no alpha channel, and the rule compares framebuffers.
      Frame colors_only = frame;
      for (Draw& draw : colors_only.passes.back().draws)
        draw.state.edit().ops.color_mask[3] = false;
      const Image actual = render(*backend, colors_only);
      const Agreement agreement =
          judge_agreement(colors_only, {*backend, actual}, {*opengl, expected}, bounds);
      INFO(agreement.failure);
      CHECK(agreement.agrees());
    }
    ++samples;
  }
  CHECK(samples >= 9);
}

}  // namespace
}  // namespace rc::test
