#include <fmt/format.h>

#include "tests/models/fixture.h"

namespace rc::test {
namespace {

constexpr const char* model_tag =
    R"(<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
    xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
    xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
    xmlns:v="urn:vendor">)";

std::string triangle_model(std::string_view resources, std::string_view properties) {
  return fmt::format(R"(<?xml version="1.0"?>{}<!-- <item objectid="7"/> --><resources>{}
      <object id="9" name='a>b' pid="1" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/>
      <vertex x="2" y="0" z="0"/><vertex x = "0" y="0" z="1" /></vertices>
      <triangles><triangle v1="0" v2="1" v3="2" {}/></triangles></mesh></object></resources>
      <build><item objectid="9"/></build></model>)",
                     model_tag, resources, properties);
}

ModelPart part_of_3mf(std::string_view resources, std::string_view properties) {
  return ModelFolder().only_part(
      "a.3mf", zip_of({{"3D/3dmodel.model", triangle_model(resources, properties)},
                       {"3D/t.png", solid_png({1, 2, 3, 255})}}));
}

// Two triangles.
std::string square_object(int id, std::string_view attributes, std::string_view metadata = "") {
  return fmt::format(R"(<object id="{}" {}>{}<mesh><vertices><vertex x="0" y="0" z="0"/>
      <vertex x="1" y="0" z="0"/><vertex x="1" y="0" z="1"/><vertex x="0" y="0" z="1"/></vertices>
      <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/></triangles>
      </mesh></object>)",
                     id, attributes, metadata);
}

Model project_of(std::string_view objects, std::string_view items,
                 std::map<std::string, std::string> members = {}) {
  members["3D/3dmodel.model"] = fmt::format("{}<resources>{}</resources><build>{}</build></model>",
                                            model_tag, objects, items);
  return ModelFolder().load("a.3mf", zip_of(members));
}

constexpr const char* two_color_group =
    R"(<m:colorgroup id="1"><m:color color="#FF000040"/><m:color color="#0000FF"/></m:colorgroup>)";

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
  const std::string root = model_tag + std::string(R"(<resources><object id="1"><components>
      <component p:path="/3D/part.model" objectid="9" transform="1 0 0 0 1 0 0 0 3 0 0 0"/>
      </components></object></resources>
      <build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></build></model>)");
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

TEST_CASE("a 3MF's triangle falls back on p1, and then on its object") {
  const std::vector<vec4> red(3, {1, 0, 0, 1});
  const std::vector<vec4> blue(3, {0, 0, 1, 1});
  CHECK(part_of_3mf(two_color_group, "").mesh->colors == red);
  CHECK(part_of_3mf(two_color_group, R"(p1="1" p2="0")").mesh->colors == blue);
  CHECK(part_of_3mf(two_color_group, R"(p2="1" p3="1")").mesh->colors == red);
  CHECK(part_of_3mf(two_color_group, R"(pid="8")").mesh->colors == red);
}

TEST_CASE("a 3MF's texture is opaque, and has its filter") {
  const ModelPart part = part_of_3mf(
      R"(<m:texture2d id="3" path="/3D/%74.png" filter="nearest"/>
         <m:texture2dgroup id="1" texid="3"><m:tex2coord u="0" v="0"/></m:texture2dgroup>)",
      "");
  CHECK(part.material->alpha_mode == AlphaMode::opaque);
  CHECK(part.material->base_map.value().sampler.mag_filter == MagFilter::nearest);
}

TEST_CASE("a 3MF's materials may be metals, mixed or layered") {
  const std::string groups = two_color_group + std::string(R"(
      <m:pbmetallicdisplayproperties id="2"><m:pbmetallic metallicness="0"/>
        <m:pbmetallic metallicness="1" roughness="0.25"/></m:pbmetallicdisplayproperties>
      <basematerials id="3" displaypropertiesid="2">
        <base displaycolor="#000000"/><base displaycolor="#00FF00"/></basematerials>
      <m:compositematerials id="4" matid="3" matindices="0 1"><m:composite values="0.1 0.1"/>
      </m:compositematerials>
      <m:multiproperties id="5" pids="3 1"><m:multi pindices="1"/></m:multiproperties>)");
  const PhysicalMaterial metal = part_of_3mf(groups, R"(pid="3" p1="1")").material->physical;
  CHECK((metal.metallic == 1 && metal.roughness == 0.25F));
  const auto color = [&](const char* group) {
    return dvec3(part_of_3mf(groups, group).mesh->colors.at(0));
  };
  CHECK(part_of_3mf("<m:composite/><m:multi/>", "").mesh->colors.empty());  // outside any group
  CHECK(is_near(color(R"(pid="4" p1="0")"), {0, 0.735, 0}, 0.002));
  CHECK(is_near(color(R"(pid="5" p1="0")"), {0.538, 0.880, 0}, 0.002));
}

TEST_CASE("a 3MF's foreign elements are skipped, and its entities decoded") {
  const std::string foreign = R"(<v:extra><vertex x="9" y="9" z="9"/></v:extra><v:object id="x"/>)";
  const Model model =
      project_of(foreign + square_object(1, R"(name="a&amp;&#xD55C;" v:type="other")"),
                 R"(<item objectid="&#49;"/><v:item objectid="1"/>)");
  REQUIRE(model.parts.size() == 1);
  CHECK(model.parts[0].mesh->bounds().upper == vec3(1, 1, 0));
  CHECK(model.rig.nodes[model.parts[0].mounting.node].name == "a&한");
}

TEST_CASE("a 3MF's bad XML is refused with its line, and so is an entity of its own") {
  const auto refusal = [](const char* text) {
    return ModelFolder().refusal("a.3mf", zip_of({{"3D/3dmodel.model", text}}));
  };
  CHECK_THAT(refusal("<model>\n<resources></model>"),
             ContainsSubstring("3dmodel.model: line 2: bad XML"));
  CHECK_THAT(refusal("<model>\n\n<vertex x='a' y='0' z='0'/></model>"),
             ContainsSubstring("line 3: \"a\" is not"));
  CHECK_THAT(refusal(R"(<!DOCTYPE model [<!ENTITY a "b">]><model>&a;</model>)"),
             ContainsSubstring("declares an entity"));
  CHECK_THAT(refusal(R"(<!DOCTYPE model [<!ENTITY a SYSTEM "a.3mf">]><model>&a;</model>)"),
             ContainsSubstring("declares an entity"));
}

TEST_CASE("what a slicer doesn't print is not drawn") {
  const std::string both = R"(<item objectid="1"/><item objectid="2"/>)";
  const std::string first = square_object(1, "");
  CHECK(project_of(first + square_object(2, R"(type="support")"), both).parts.size() == 2);
  CHECK(project_of(first + square_object(2, R"(type="other")"), both).parts.size() == 1);
  CHECK(
      project_of(first, R"(<item objectid="1"/><item objectid="1" printable="0"/>)").parts.size() ==
      1);
  CHECK(project_of(first, R"(<item objectid="1" printable="0"/>)").parts.size() == 1);

  const std::string cura =
      R"(<metadatagroup><metadata name="cura:anti_overhang_mesh">True</metadata></metadatagroup>)";
  CHECK(project_of(first + square_object(2, "", cura), both).parts.size() == 1);
  CHECK(project_of(first + square_object(2, "", replaced(cura, "True", "False")), both)
            .parts.size() == 2);

  const Model prusa = project_of(first, R"(<item objectid="1"/>)",
                                 {{"Metadata/Slic3r_PE_model.config", R"(<config><object id="1">
          <volume firstid="0" lastid="0"><metadata key="volume_type" value="NegativeVolume"/></volume>
          <volume firstid="1" lastid="1"><slic3rpe:text/></volume></object></config>)"}});
  CHECK(prusa.parts.at(0).mesh->positions == std::vector<vec3>{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}});
  CHECK_THAT(warnings_of(prusa), ContainsSubstring("negative parts"));

  const Model bambu = project_of(first + square_object(2, "") + R"(<object id="3"><components>
          <component objectid="1"/><component objectid="2"/></components></object>)",
                                 R"(<item objectid="3"/>)",
                                 {{"Metadata/model_settings.config",
                                   R"(<config><object id="3"><metadata key="name" value="pot"/>
          <part id="1" subtype="modifier_part"/>
          <part id="2" subtype="normal_part"><metadata key="name" value="lid"/></part></object></config>)"}});
  REQUIRE(bambu.parts.size() == 1);
  const ModelNode& lid = bambu.rig.nodes[bambu.parts[0].mounting.node];
  CHECK((lid.name == "lid" && bambu.rig.nodes[lid.parent.value()].name == "pot"));
}

TEST_CASE("a 3MF keeps the numbers of its root file, whatever its unit") {
  const auto in_unit = [](const std::string& text, const std::string& unit) {
    return replaced(text, "<model ", "<model unit='" + unit + "' ");
  };
  const std::string root =
      model_tag + std::string(R"(<build><item p:path="/b" objectid="9"/></build></model>)");
  const ModelPart part =
      ModelFolder().only_part("a.3mf", zip_of({{"3D/3dmodel.model", in_unit(root, "centimeter")},
                                               {"b", in_unit(triangle_model("", ""), "meter")}}));
  CHECK(part.mesh->bounds().upper == vec3(200, 100, 0));
}

}  // namespace rc::test
