// Lines and points.
#include <cmath>

#include <fmt/format.h>

#include "tests/models/gltf_builder.h"

namespace rc::test {

TEST_CASE("an OBJ's lines and points are parts of their own, and unlit") {
  const Model model =
      ModelFolder().load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2 3\np 3");
  REQUIRE(model.parts.size() == 3);
  CHECK_FALSE(model.parts[0].material->unlit);
  CHECK((model.parts[1].mesh->topology == Topology::lines && model.parts[1].material->unlit));
  CHECK(model.parts[1].mesh->indices == std::vector<std::uint32_t>{0, 1, 1, 2});
  CHECK(model.parts[2].mesh->topology == Topology::points);
  CHECK(model.parts[2].mesh->positions == std::vector<vec3>{{0, 1, 0}});
}

TEST_CASE("a PLY without faces is its edges, or else a cloud") {
  ModelFolder folder;
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float "
      "z\n";
  const std::string body = "end_header\n0 0 0\n1 2 3\n";
  const ModelPart cloud = folder.only_part("a.ply", header + body);
  CHECK((cloud.mesh->topology == Topology::points && cloud.mesh->primitive_count() == 2));
  const ModelPart wire = folder.only_part(
      "a.ply",
      header + "element edge 1\nproperty int vertex1\nproperty int vertex2\n" + body + "1 0");
  CHECK(wire.mesh->topology == Topology::lines);
  CHECK(wire.mesh->positions == std::vector<vec3>{{1, 2, 3}, {0, 0, 0}});
}

TEST_CASE("glTF's loops, strips and fans become lists") {
  const auto mesh_of = [](int mode) {
    GltfBuilder gltf;
    const int positions = gltf.add<vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
    return gltf
        .load(fmt::format(R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [
        {{"mode": {}, "attributes": {{"POSITION": {}}}}}]}}])",
                          mode, positions))
        .parts.at(0)
        .mesh;
  };
  CHECK(mesh_of(0)->primitive_count() == 4);
  CHECK(mesh_of(1)->indices == std::vector<std::uint32_t>{0, 1, 2, 3});
  CHECK(mesh_of(2)->indices == std::vector<std::uint32_t>{0, 1, 1, 2, 2, 3, 3, 0});
  CHECK(mesh_of(3)->indices == std::vector<std::uint32_t>{0, 1, 1, 2, 2, 3});
  CHECK(mesh_of(5)->indices == std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3});
  CHECK(area_vector(*mesh_of(6), 1) == vec3(0, 0, -1));
}

TEST_CASE("what follows a point in an XYZ file is told by its values") {
  ModelFolder folder;
  const auto cloud = [&](const char* text) { return folder.only_part("a.xyz", text).mesh; };
  for (const char* text :
       {"0 0 0 255 0 0\n1.5 2 3 0 51 0\n",
        "\xEF\xBB\xBFX,Y,Z,R,G,B\r\n0,0,0,255,0,0\r\n1.5, 2, 3, 0, 51, 0",
        "2\n0 0 0 -900 255 0 0\n1.5 2 3 17 0 51 0", "0;0;0;1;0;0\n1,5;2;3;0;0,2;0"}) {
    CAPTURE(text);
    CHECK(cloud(text)->positions == std::vector<vec3>{{0, 0, 0}, {1.5, 2, 3}});
    CHECK(cloud(text)->colors == std::vector<vec4>{{1, 0, 0, 1}, {0, 0.2F, 0, 1}});
  }
  CHECK(cloud("0 0 0 0 -1 0\n1 0 0 0 0 1")->normals == std::vector<vec3>{{0, -1, 0}, {0, 0, 1}});
  CHECK_THAT(folder.refusal("a.xyz", "0 0 0\n1 1\n"),
             ContainsSubstring("line 2: a point needs three"));
  CHECK_THAT(folder.refusal("a.xyz", "2\nwater\nO 0 0 0\nH 1 0 0\n"),
             ContainsSubstring("no triangles"));
}

TEST_CASE("a cloud far from zero keeps its detail, and knows its spacing") {
  std::string text;
  for (int i = 0; i < 900; ++i)
    text += fmt::format("{} {} 12\n", 5e8 + i % 30 * 0.25, std::floor(i / 30.0) * 0.25);
  const Model model = ModelFolder().load("a.xyz", text);
  CHECK(model.origin + dvec3(model.parts.at(0).mesh->positions[1]) == dvec3(5e8 + 0.25, 0, 12));
  CHECK(model.parts[0].point_spacing == Approx(0.25).epsilon(0.3));
}

}  // namespace rc::test
