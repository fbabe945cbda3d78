#include "golden/difference.h"
#include "scenes/scene.h"
#include "tests/differential/backends.h"
#include "tests/support/folders.h"

namespace rc::test {

TEST_CASE("each example shader is within 2 levels of its built-in technique") {
  const std::string technique =
      GENERATE("lambert", "phong", "blinn-phong", "cook-torrance", "color-shift", "normal-map");
  CAPTURE(technique);
  SceneRequest request{.input = source_folder() / "examples/shaders" / (technique + ".json"),
                       .size = ivec2(160, 120)};
  const Frame shaded = load_scene(request).frame(0);
  request.overrides = {"objects.0.shader=null", "objects.0.technique=" + technique};
  const Frame built_in = load_scene(request).frame(0);
  REQUIRE(shaded.draw(0).state->shaders.program);
  REQUIRE_FALSE(built_in.draw(0).state->shaders.program);

  const Image expected = render(backend_named("raster"), built_in);
  const Image actual = render(backend_named("raster"), shaded);
  const Difference difference =
      measure_difference(expected, actual, pixel_errors(expected, actual), 2);
  INFO(describe(difference));
  CHECK(difference.within(0));
}

}  // namespace rc::test
