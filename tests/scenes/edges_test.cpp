#include "frame/mesh.h"
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

std::size_t edge_count(const SceneFile& file, const Overrides& overrides) {
  const Frame frame = file.load(Overrides{"objects.0.edges=true"} + overrides).frame(0);
  const Draw& last = frame.draw(frame.draw_count() - 1);
  return last.primitives->topology == Topology::lines ? last.primitives->count() : 0;
}

TEST_CASE("edges are borders and creases, and never seams") {
  const SceneFile file(plain_cube);
  CHECK(edge_count(file, {"objects.0.mesh.segments=3,3"}) == 36);
  CHECK(edge_count(file, {"objects.0.edges.angle=91"}) == 0);
  CHECK(edge_count(file, {"objects.0.mesh=plane"}) == 4);
  CHECK(edge_count(file, {"objects.0.mesh=sphere"}) == 0);
  CHECK(edge_count(file, {"objects.0.mesh=cylinder"}) == 96);
  CHECK(edge_count(file, {R"(objects.0.mesh={"shape": "cylinder", "segments": [12, 1]})"}) == 24);
}

TEST_CASE("at angle 0, every edge of the file's polygons shows, and no diagonal") {
  const SceneFile file(plain_cube);
  CHECK(edge_count(file, {"objects.0.edges.angle=0"}) == 12);
  file.write("two.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nf 1 2 3 4\nf 2 5 3\n");
  CHECK(edge_count(file, {"objects.0.mesh.file=two.obj", "objects.0.edges.angle=0"}) == 6);
  CHECK(edge_count(file, {"objects.0.mesh.file=two.obj"}) == 5);
}

TEST_CASE("careless winding, twin faces and slivers make no edges") {
  const SceneFile file(plain_cube);
  const auto [indices, count] = GENERATE(table<const char*, std::size_t>(
      {{"0,1,2, 0,3,2", 4}, {"0,1,2, 0,2,3, 2,1,0, 3,2,0", 4}, {"0,1,2, 0,2,4, 0,4,3, 4,2,3", 4}}));
  CHECK(edge_count(file, {fmt::format(R"(objects.0.mesh={{"indices": [{}],
      "positions": [[0,0,0], [3,0,1], [3,3,2], [0,3,1], [1.5,1.5,1]]}})",
                                      indices)}) == count);
}

TEST_CASE("visible edges are whole, and hidden ones do not show") {
  const SceneFile file(R"({"image": {"size": [160, 160]}, "objects": [{"mesh": "cube",
      "technique": "unlit", "material": {"diffuse": "#0000ff"}, "edges": {"color": "#ff0000"}}]})");
  const glm::dvec2 view = GENERATE(glm::dvec2(30, 25), glm::dvec2(-62, 50), glm::dvec2(25, -14));
  const Scene scene =
      file.load_with({.overrides = {GENERATE("objects.0.edges.width=1", "objects.0.edges.width=3")},
                      .view = view});
  const Image image = picture(scene);

  // The nine visible edges, with nothing in their way.
  Frame frame = scene.frame(0);
  Draw& lines = frame.passes[0].draws[1];
  const vec3 hidden_corner = -glm::sign(dvec3(scene.camera(0).pose[3]));
  const std::vector<vec3> ends = values_of(lines, attribute::position);
  MeshData visible{.topology = Topology::lines};
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (ends[i] == hidden_corner || ends[i + 1] == hidden_corner) continue;
    visible.positions.insert(visible.positions.end(), {ends[i], ends[i + 1]});
  }
  REQUIRE(visible.positions.size() == 18);
  lines.primitives = primitives_of(std::move(visible));
  lines.state.edit().ops.depth.func = CompareFunc::always;
  const Image expected = render(*raster::make_backend(), frame);

  int missing = 0;
  int extra = 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    missing += expected.pixels[i].r > image.pixels[i].r;
    extra += expected.pixels[i].r < image.pixels[i].r;
  }
  CHECK(missing == 0);
  CHECK(extra <= 3 * lines.state->lines.width * lines.state->lines.width);  // at three corners
}

}  // namespace
}  // namespace rc::test
