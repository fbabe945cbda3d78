#include <fmt/format.h>

#include "tests/models/fixture.h"

namespace rc::test {
namespace {

std::string triangle_model(std::string_view resources, std::string_view properties) {
  return fmt::format(R"(<?xml version="1.0"?><model><!-- <item objectid="7"/> --><resources>{}
      <object id="9" name='a>b' pid="1" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/>
      <vertex x="2" y="0" z="0"/><vertex x = "0" y="0" z="1" /></vertices>
      <triangles><triangle v1="0" v2="1" v3="2" {}/></triangles></mesh></object></resources>
      <build><item objectid="9"/></build></model>)",
                     resources, properties);
}

ModelPart part_of_3mf(std::string_view resources, std::string_view properties) {
  return ModelFolder().only_part(
      "a.3mf", zip_of({{"3D/3dmodel.model", triangle_model(resources, properties)},
                       {"3D/t.png", solid_png({1, 2, 3, 255})}}));
}

}  // namespace

TEST_CASE("a 3MF's triangles have materials, colours or textures") {
  const char* bases = R"(<basematerials id="1"><base name="red" displaycolor="#FF0000"/>
                         <base name="tint" displaycolor="#00ff0033"/></basematerials>)";
  CHECK(part_of_3mf(bases, "").material->diffuse == vec4(1, 0, 0, 1));
  CHECK(part_of_3mf(bases, R"(p1="1")").material->diffuse == vec4(0, 1, 0, 0.2F));
  const ModelPart painted = part_of_3mf(
      R"(<m:colorgroup id="2"><m:color color="#FF0000"/><m:color color="#0000FF"/></m:colorgroup>)",
      R"(pid="2" p1="1" p2="0" p3="1")");
  CHECK(painted.mesh->colors == std::vector<vec4>{{0, 0, 1, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}});
  const ModelPart textured = part_of_3mf(
      R"(<m:texture2d id="3" path="/3D/T.png"/><m:texture2dgroup id="1" texid="3">
         <m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0.5"/></m:texture2dgroup>)",
      R"(p1="0" p2="1" p3="0")");
  CHECK(textured.mesh->uvs.at(1) == vec2(1, 0.5));
  CHECK(textured.material->base_map.value().image->image.at(0, 0) == Rgba8(1, 2, 3, 255));
}

TEST_CASE("a 3MF's components may be in other files, but not within themselves") {
  const std::string root = R"(<model><resources><object id="1"><components>
      <component p:path="/3D/part.model" objectid="9" transform="1 0 0 0 1 0 0 0 3 0 0 0"/>
      </components></object></resources>
      <build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></build></model>)";
  const auto archive = [](const std::string& text) {
    return zip_of({{"3D/3dmodel.model", text}, {"3D/part.model", triangle_model("", "")}});
  };
  ModelFolder folder;
  const ModelPart part = folder.only_part("a.3mf", archive(root));
  CHECK(part.name == "a>b");
  CHECK(part.mesh->positions == std::vector<vec3>{{5, 0, 0}, {7, 0, 0}, {5, 3, 0}});
  CHECK_THAT(
      folder.refusal("a.3mf", archive(replaced(root, R"(p:path="/3D/part.model" objectid="9")",
                                               R"(objectid="1")"))),
      ContainsSubstring("contains itself"));
  CHECK_THAT(folder.refusal("a.3mf", replaced(archive(root), " 5 0 0", " 6 0 0")),
             ContainsSubstring("damaged"));
}

}  // namespace rc::test
