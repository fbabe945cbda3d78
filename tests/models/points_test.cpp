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
  CHECK(mesh_of(5)->positions ==
        std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}});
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
             ContainsSubstring("line 3: a point needs three"));
}

TEST_CASE("an XYZ file reads the same however its table was saved") {
  ModelFolder folder;
  for (const char* text :
       {"0,5 0,25 1\n1,5 2 3\n", "0,5\t0,25\t1\n1,5\t2\t3\n", "0.5\t\t0.25\t1\n\t1.5\t2 3\n",
        "\"0,5\",\"0,25\",\"1\"\n\"1,5\",2,3", "\"0.5\" \"0.25\" \"1\"\n1.5 2 3 # last",
        "sep=;\n0.5;0.25;1;\n;;;\n1.5;2;3;\n", "Site 4\n\nid,x,y,z\n1,0.5,0.25,1\n2,1.5,2,3",
        "//Z Y X\n2\n1 0.25 0.5\n3 2 1.5", "# the columns are x y z\n0.5 0.25 1\n1.5 2 3",
        "\tX (m)\tY (m)\tZ (m)\n0\t0.5\t0.25\t1\n1\t1.5\t2\t3",
        "id,x,y,z\na,0.5,0.25,1\nb,1.5,2,3\nTotal,2,2.25,4\nMEAN:,1,1.125,2",
        "name,x_m,y_m,z_m,class,return,flag\n\"a, b\",0.5,0.25,1,2,1,0\n,1.5,2,3,9,,0"}) {
    CAPTURE(text);
    const MeshData cloud = *folder.only_part("a.xyz", text).mesh;
    CHECK(cloud.positions == std::vector<vec3>{{0.5, 0.25, 1}, {1.5, 2, 3}});
    CHECK((cloud.colors.empty() && cloud.normals.empty()));
  }
  const MeshData named =
      *folder.only_part("a.xyz", "blue,green,red,t,x,y,z,nx,ny,nz\n0,13107,65535,7,1,2,3,0,2,0")
           .mesh;
  CHECK(named.colors == std::vector<vec4>{{1, 0.2F, 0, 1}});
  CHECK(named.normals == std::vector<vec3>{{0, 1, 0}});
}

TEST_CASE("an XYZ file that could be read in two ways is refused with the line") {
  for (const auto& [text, line] :
       {std::pair{"1,2,3,9\n1,,3,9\n", "line 2: a point needs three"},
        {"id,x,y,z\n1,#REF!,2,3\n2,1,2,3", "line 2: a point needs three"},
        {"1,2,3\n#N/A,2,3", "line 2: a point needs three"},
        {"1,,3\n1,2,3\n", "line 1: a point needs three"},
        {"1\t2\t3\t9\t9\t9\n1\t\t3\t9\t9\t9\n", "line 2: a point needs three"},
        {"1 2 3 9 9 9\n1 3 9 9 9\n", "line 2: has 5 values"},
        {"1 2 3\n1,234 5.5 6\n", "line 2: a point needs three"},
        {"1 0.5 2 0.5\n2 1 0 3\n3 0 1 1\n", "line 1: the first column"}}) {
    CHECK_THAT(ModelFolder().refusal("a.xyz", text), ContainsSubstring(line));
  }
}

TEST_CASE("an XYZ file's colours may start late") {
  for (const auto& [early, color] : {std::pair{"", vec4(1)},
                                     {" 0 0 0", vec4(0, 0, 0, 1)},
                                     {" 1 1 1", vec4(vec3(1 / 255.0F), 1)}}) {
    std::string text;
    while (text.size() < 3 << 20) text += fmt::format("1.{:0<200} 2 3{}\n", text.size(), early);
    const MeshData cloud = *ModelFolder().only_part("a.xyz", text + "4 5 6 255 0 0").mesh;
    CHECK(cloud.colors.at(0) == color);
    CHECK(cloud.colors.back() == vec4(1, 0, 0, 1));
  }
}

TEST_CASE("points that are not numbers are left out of a cloud of any format") {
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
      "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar "
      "blue\nend_header\n";
  const std::string rows = "nan nan nan 0 0 0\n1 2 3 255 0 0\n0 -inf 0 0 0 0\n4 5 6 0 255 0\n";
  ModelFolder folder;
  for (const auto& [name, text] :
       {std::pair{"a.xyz", rows},
        {"a.ply", ply + rows},
        {"a.ply", ply + replaced(rows, "nan", "1.#QNAN")},
        {"a.off", "COFF\n4 0 0\n" + rows},
        {"a.obj", "v " + replaced(rows.substr(0, rows.size() - 1), "\n", "\nv ")}}) {
    CAPTURE(text);
    const Model model = folder.load(name, text);
    CHECK(model.parts.at(0).mesh->positions == std::vector<vec3>{{1, 2, 3}, {4, 5, 6}});
    CHECK(model.parts[0].mesh->colors == std::vector<vec4>{{1, 0, 0, 1}, {0, 1, 0, 1}});
    CHECK_THAT(warnings_of(model), ContainsSubstring("left out"));
  }
  CHECK_THAT(folder.refusal("a.ply", ply + replaced(rows, "4 5", "4,5 5")),
             ContainsSubstring("vertex 3: \"4,5\" is not a finite number"));
  CHECK_THAT(folder.refusal("a.xyz", "nan nan nan"), ContainsSubstring("not finite"));
}

TEST_CASE("Gaussian splats are points of their base colour, without the nearly clear ones") {
  std::string text = "ply\nformat ascii 1.0\nelement vertex 2\n";
  for (const char* name : {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity"}) {
    text += fmt::format("property float {}\n", name);
  }
  const MeshData cloud =
      *ModelFolder()
           .only_part("a.ply", text + "end_header\n0 0 0 9 0 -0.886227 0\n1 2 3 0 0 0 -7")
           .mesh;
  REQUIRE(cloud.positions == std::vector{vec3(0)});
  CHECK(is_near(vec3(cloud.colors.at(0)), {1, 0.5, 0.25}));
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
