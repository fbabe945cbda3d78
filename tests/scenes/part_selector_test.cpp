// `only` and `hide`, and parts that share a mesh.
#include <set>

#include "tests/scenes/model_files.h"

namespace rc::test {
namespace {

// Ids: 1 is the body, and 2 and 3 are wheels that share a mesh, the second one mirrored.
constexpr std::string_view car = R"("scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Car", "children": [1, 2]}, {"name": "Body", "mesh": 0},
              {"name": "Axle", "children": [3, 4]},
              {"name": "Wheel [L]", "mesh": 1, "translation": [-3, 0, 0]},
              {"name": "Wheel [R]", "mesh": 1, "translation": [3, 0, 0], "scale": [-1, 1, 1]}],
    "meshes": [{"name": "shell", "primitives": [{"attributes": {"POSITION": 0}}]},
               {"name": "tyre", "primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{"samplers": [{"input": 1, "output": 2}],
                    "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])";

using Ids = std::set<std::uint32_t>;

Ids ids_drawn(const SceneFile& file, SceneRequest request) {
  request.wants_ids = true;
  const Frame frame = file.load_with(std::move(request)).frame(0);
  Ids ids;
  for (const Draw& draw : frame.passes.back().draws) ids.insert(draw.id);
  return ids;
}

TEST_CASE("parts are chosen by their own or a parent node's name, and keep their ids") {
  const GltfTriangles file(car);
  CHECK(ids_drawn(file, {.only = {"Car"}}) == Ids{1, 2, 3});
  CHECK(ids_drawn(file, {.only = {"tyre"}}) == Ids{2, 3});
  CHECK(ids_drawn(file, {.only = {"Wheel*"}}) == Ids{2, 3});
  CHECK(ids_drawn(file, {.only = {"Wheel [R]", "B?dy"}}) == Ids{1, 3});
  CHECK(ids_drawn(file, {.hide = {"Axle"}}) == Ids{1});
  CHECK(ids_drawn(file, {.only = {"Axle"}, .hide = {"*L]"}}) == Ids{3});
  CHECK(ids_drawn(file, {.animation = "0", .hide = {"Body"}}) == Ids{2, 3});
  const Overrides with_cube{"objects.0.only=Body", R"(objects.1={"mesh": "cube"})"};
  CHECK(ids_drawn(file, {.overrides = with_cube}) == Ids{1, 4});
  CHECK(file.load_with({.hide = {"Body"}}).part_names() == file.load().part_names());
}

TEST_CASE("an OBJ's object is the parent of its groups") {
  const SceneFile file(R"({"objects": [{"mesh": {"file": "a.obj"}}]})");
  file.write("a.obj",
             "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 2 1 0\no car\ng body\nf 1 2 3\n"
             "g wheel\nf 1 2 4\no cart\nf 1 2 5\ng wheel\nf 2 5 3\n");
  CHECK(ids_drawn(file, {.only = {"car"}}) == Ids{1, 2});
  CHECK(ids_drawn(file, {.only = {"cart"}}) == Ids{3, 4});
  CHECK(ids_drawn(file, {.only = {"wheel"}, .hide = {"car"}}) == Ids{4});
}

TEST_CASE("the camera, the edges and a clip's bounds follow the parts that show") {
  const GltfTriangles file(car);
  const GltfTriangles one(
      R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])");
  const Overrides edges{"objects.0.edges.color=#ff0000"};
  CHECK(file.draw(edges + Overrides{"objects.0.only=Body"}) == one.draw(edges));
  const Scene played = file.load_with({.animation = "0", .only = {"Wheel [R]"}});
  CHECK(gap(played.camera(0).pose[3], one.load().camera(0).pose[3] + dvec4(3, 0, 0, 0)) < 1e-6);
}

TEST_CASE("a glob must match in some model of the scene, and something must show") {
  const GltfTriangles file(car);
  CHECK_THAT(file.error({"objects.0.hide=Axel"}),
             ContainsSubstring("objects[0].hide") && ContainsSubstring(R"(did you mean "Axle")"));
  CHECK_THAT(file.error({"objects.0.hide=*"}), ContainsSubstring("no part to draw"));
  CHECK_THAT(file.error({"objects.0.only=[1]"}), ContainsSubstring("expected a string"));
  CHECK_THAT(SceneFile(plain_cube).error({"objects.0.only=a"}), ContainsSubstring("only a model"));
  file.write("sign.obj", "g sign\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Overrides with_sign{"objects.1.mesh.file=sign.obj", "animation.frames=2", "floor=true",
                            R"(objects.0.translate={"keys": [[0, [0, 0, 0]], [1, [1, 0, 0]]]})"};
  CHECK(ids_drawn(file, {.overrides = with_sign, .only = {"sign"}}).contains(4));
  CHECK(file.load_with({.overrides = with_sign, .only = {"sign"}}).camera(0).pose[3].x == 0.5);
}

TEST_CASE("nodes share a mesh, and one that mirrors it keeps its front under passes too") {
  const GltfTriangles file(car);
  const Frame frame = file.load().frame(0);
  CHECK(frame.draw(1).primitives->indices.data() == frame.draw(2).primitives->indices.data());
  const Image by_passes = file.draw({R"(objects.0.passes=[{"cull": "back"}])"});
  CHECK(drawn_box(by_passes) == drawn_box(file.draw()));
  CHECK(drawn_box(by_passes).z > 55);
}

TEST_CASE("a model that has clips and stands still has no warning") {
  CHECK(GltfTriangles(car).load().warnings().empty());
}

}  // namespace
}  // namespace rc::test
