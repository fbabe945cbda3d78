// The order in which translucent things are drawn.
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

std::string tinted_pane(const char* color, double z) {
  return fmt::format(
      R"({{"mesh": "plane", "translate": [0, 0, {}], "technique": "unlit", "material": {{"diffuse": "{}"}}}})",
      z, color);
}

TEST_CASE("translucent objects show what is behind them, wherever they are listed") {
  const SceneFile file(flat_card);
  std::array panes{tinted_pane("#ff0000", 0), tinted_pane("#00ff0080", 1),
                   tinted_pane("#0000ff80", 2)};
  std::ranges::sort(panes);
  do {
    const Image image =
        file.draw({fmt::format("objects=[{}, {}, {}]", panes[0], panes[1], panes[2])});
    CHECK(gap(image.at(9, 9), vec4(63.25, 63.75, 128, 255)) < 1.5);
  } while (std::ranges::next_permutation(panes).found);
}

TEST_CASE("a translucent shape shows both its walls from any side") {
  const SceneFile file(flat_card);
  for (const char* turn : {"objects.0.rotate=0,10,0", "objects.0.rotate=0,190,0"}) {
    const Image image =
        file.draw({"objects=[" + tinted_pane("#ffffff80", 0) + "]", "objects.0.mesh=cube", turn});
    CHECK(gap(image.at(30, 20), vec4(vec3(191.75), 255)) < 1.5);
  }
}

TEST_CASE("a large translucent model is whole, though part of it is out of view") {
  const SceneFile file(flat_card);
  std::string obj;
  for (int i = 0; i < 2048; ++i) {  // strips, from x = -1 to 15, each behind the last
    obj += fmt::format("v {0} -1 {2}\nv {1} -1 {2}\nv {1} 1 {2}\nv {0} 1 {2}\nf -4 -3 -2 -1\n",
                       i / 128.0 - 1, (i + 1) / 128.0 - 1, i / -1024.0);
  }
  file.write("m.obj", obj);
  const Image image =
      file.draw({"objects=[" + tinted_pane("#ffffff80", 0) + "]", "objects.0.mesh.file=m.obj"});
  CHECK(count_pixels(image, [](Rgba8 pixel) { return pixel.r == 128; }) == 64 * 64);
}

}  // namespace
}  // namespace rc::test
