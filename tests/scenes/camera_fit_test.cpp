#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

TEST_CASE("a fitted camera shows all of the objects in every frame, and not much else") {
  const Overrides motion = GENERATE(
      Overrides{}, Overrides{"objects.0.scale=9,1,1"}, Overrides{"image.size=20,90"},
      Overrides{"camera.fov=5"}, Overrides{"camera.fov=120"}, Overrides{"camera.target=3,1,0"},
      Overrides{"camera.up=1,1,0"}, Overrides{"animation.turntable=true"},
      Overrides{"animation.turntable=true", "objects.0.scale=1,1,9"},
      Overrides{R"(objects.0.rotate={"keys": [[0, [0,0,0]], [1, [360,720,0]]]})"},
      Overrides{R"(objects.0.translate={"keys": [[0, [0,0,0]], [0.5, [9,2,-4]], [1, [0,0,0]]]})"});
  CAPTURE(motion);
  const Scene scene = SceneFile(plain_cube).load(Overrides{"animation.frames=48"} + motion);
  const vec3 reach = reach_in_view(scene);
  CHECK(std::max({reach.x, reach.y, reach.z}) < 1);
  CHECK(std::max(reach.x, reach.y) > 0.6);
  CHECK(scene.frame(0).draw(0).projection == scene.frame(17).draw(0).projection);
}

TEST_CASE("a fitted camera gives the same picture at any scale or offset") {
  const SceneFile file(plain_cube);
  const Overrides turned{"objects.0.rotate=20,30,0", "objects.0.material.specular=1,1,1",
                         std::string("objects.0.technique=") + GENERATE("lambert", "phong")};
  const Image expected = file.draw(turned);
  const auto [scale, offset] = GENERATE(std::pair(1e-30, 0.0), std::pair(1e-6, 1.0),
                                        std::pair(1.0, 1e9), std::pair(1e30, -1e33));
  CAPTURE(scale, offset);
  const Image actual =
      file.draw(turned + Overrides{fmt::format("objects.0.scale={}", scale),
                                   fmt::format("objects.0.translate={0},{0},{0}", offset)});
  CHECK(difference(expected, actual).largest <= 1);
}

TEST_CASE("inline triangles keep their shape far from the origin, and when tiny or huge") {
  const auto draw = [](double size, double offset) {
    return SceneFile(plain_cube)
        .draw({fmt::format(
            R"(objects.0.mesh={{"positions": [[{0},{0},{0}], [{1},{0},{0}], [{0},{2},{1}]]}})",
            offset, offset + size, offset + 0.7 * size)});
  };
  const Image expected = draw(1, 0);
  CHECK(expected.at(24, 30) != expected.at(0, 0));
  CHECK(difference(expected, draw(1, 1e9)).largest <= 1);
  CHECK(difference(expected, draw(1e-25, 0)).largest <= 1);
  CHECK(difference(expected, draw(1e25, 0)).largest <= 1);
}

TEST_CASE("near and far are fitted to a camera that is placed, even inside an object") {
  const SceneFile file(plain_cube);
  CHECK(reach_in_view(file.load({"camera.position=300,200,1000"})).z < 1);
  CHECK(reach_in_view(file.load({"camera.ortho=4", "objects.0.rotate=20,30,0"})).z < 1);
  const Image inside = file.draw({"camera.position=0,0,0.5", "objects.0.technique=unlit"});
  CHECK(inside == Image({64, 48}, Rgba8(255)));
}

}  // namespace
}  // namespace rc::test
