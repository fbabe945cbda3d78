#include <fmt/format.h>

#include "tests/models/fixture.h"

namespace rc::test {
namespace {

// A triangle of size 1, 2, with the UV sets 1 and 2.
std::string collada_geometry(const char* id) {
  const auto source = [&](const char* name, const char* numbers, const char* axes) {
    std::string parameters;
    for (const char axis : std::string_view(axes))
      parameters += fmt::format(R"(<param name="{}" type="float"/>)", axis);
    const std::size_t stride = std::string_view(axes).size();
    return fmt::format(
        R"(<source id="{0}{1}"><float_array id="{0}{1}a" count="{2}">{3}</float_array>
        <technique_common><accessor source="#{0}{1}a" count="3" stride="{4}">{5}</accessor>
        </technique_common></source>)",
        id, name, 3 * stride, numbers, stride, parameters);
  };
  return fmt::format(R"(<geometry id="{0}" name="{0}"><mesh>{1}{2}{3}
      <vertices id="{0}v"><input semantic="POSITION" source="#{0}p"/></vertices>
      <triangles count="1" material="s"><input semantic="VERTEX" source="#{0}v" offset="0"/>
      <input semantic="TEXCOORD" source="#{0}s" offset="0" set="1"/>
      <input semantic="TEXCOORD" source="#{0}t" offset="0" set="2"/><p>0 1 2</p></triangles>
      </mesh></geometry>)",
                     id, source("p", "0 0 0 1 0 0 0 2 0", "XYZ"), source("s", "1 1 1 1 1 1", "ST"),
                     source("t", "2 2 2 2 2 2", "ST"));
}

constexpr const char* painted_triangle =
    R"(<instance_geometry url="#g"><bind_material><technique_common>
    <instance_material symbol="s" target="#m">
    <bind_vertex_input semantic="CHANNEL1" input_semantic="TEXCOORD" input_set="1"/>
    <bind_vertex_input semantic="decal" input_semantic="TEXCOORD" input_set="2"/>
    </instance_material></technique_common></bind_material></instance_geometry>)";

struct ColladaFile {
  std::string nodes = fmt::format("<node>{}</node>", painted_triangle);
  std::string libraries;
  std::string shading = "<lambert><diffuse><color>1 0 0 1</color></diffuse></lambert>";

  Model load() const {
    ModelFolder folder;
    folder.write("a.png", solid_png({1, 2, 3, 255}));
    return folder.load("a.dae", fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">{}
        <library_images><image id="i"><init_from>\a.png</init_from></image></library_images>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t">{}</technique>
        </profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_geometries>{}{}</library_geometries>
        <library_visual_scenes><visual_scene id="scene">{}</visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#scene"/></scene></COLLADA>)",
                                            libraries, shading, collada_geometry("g"),
                                            collada_geometry("h"), nodes));
  }
};

ModelCamera collada_camera(const std::string& lens) {
  ColladaFile file{.libraries = R"(<library_cameras><camera id="c"><optics><technique_common>)" +
                                lens + "</technique_common></optics></camera></library_cameras>"};
  file.nodes += R"(<node name="eye"><instance_camera url="#c"/></node>)";
  return file.load().rig.cameras.at(0);
}

}  // namespace

TEST_CASE("a Collada camera has either angle, or either size") {
  const auto fov = [](const std::string& values) {
    return collada_camera("<perspective>" + values + "</perspective>").fov;
  };
  CHECK(fov("<yfov>40</yfov>") == 40);
  CHECK(fov("<xfov>70</xfov><yfov>40</yfov>") == 40);
  CHECK(std::abs(fov("<xfov>120</xfov><aspect_ratio>3</aspect_ratio>") - 60) < 1e-9);
  const ModelCamera wide = collada_camera("<perspective><xfov>70</xfov></perspective>");
  CHECK((wide.fov == 70 && wide.spans_width));
  CHECK(collada_camera("<orthographic><ymag>3</ymag></orthographic>").ortho == 3);
  const ModelCamera flat =
      collada_camera("<orthographic><xmag>3</xmag><aspect_ratio>2</aspect_ratio></orthographic>");
  CHECK((flat.ortho == 1.5 && flat.name == "eye"));
}

TEST_CASE("a Collada node has its name, and may be hidden with its children") {
  const Model model = ColladaFile{fmt::format(R"(
      <node><node>{0}</node><extra><technique><visibility>0</visibility></technique></extra></node>
      <node name="a &amp; b">{0}<extra><technique><visibility>1</visibility></technique></extra></node>)",
                                              painted_triangle)}
                          .load();
  REQUIRE(model.parts.size() == 1);
  CHECK(model.rig.nodes[model.parts[0].mounting.node].name == "a & b");
}

TEST_CASE("a Collada file is turned upright, and keeps its numbers") {
  const ColladaFile file{.libraries =
                             R"(<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>)"};
  const Bounds bounds = file.load().parts.at(0).mesh->bounds();
  CHECK(bounds.lower + bounds.upper == vec3(1, 0, -2));
}

TEST_CASE("a Collada texture has the UVs that are bound to it") {
  for (const auto& [name, uv] : {std::pair{"CHANNEL1", vec2(1)}, {"decal", vec2(2)}}) {
    const ColladaFile file{
        .shading = fmt::format(
            R"(<lambert><diffuse><texture texture="i" texcoord="{}"/></diffuse></lambert>)", name)};
    CHECK(file.load().parts.at(0).mesh->uvs.at(0) == uv);
  }
}

TEST_CASE("a Collada mesh may be unlit, or have no material") {
  const ColladaFile glowing{.shading =
                                "<constant><emission><color>0 1 0 1</color></emission></constant>"};
  const ModelMaterial constant = *glowing.load().parts.at(0).material;
  CHECK((constant.physical.unlit && constant.emission == vec3(0, 1, 0) &&
         constant.diffuse == vec4(0, 0, 0, 1)));
  CHECK(!ColladaFile{R"(<node><instance_geometry url="#g"/></node>)"}
             .load()
             .parts.at(0)
             .material->diffuse);
}

TEST_CASE("a base map that is also the opacity leaves a surface opaque") {
  const ColladaFile file{.shading =
                             R"(<lambert><diffuse><texture texture="i" texcoord="decal"/></diffuse>
      <transparent><texture texture="i" texcoord="decal"/></transparent></lambert>)"};
  CHECK(file.load().parts.at(0).material->base_map.value().image->image.at(0, 0).a == 255);
}

TEST_CASE("a Collada morph is drawn as its base mesh, with a warning") {
  const ColladaFile file{R"(<node><instance_controller url="#c"/></node>)", R"(
      <library_controllers><controller id="c"><morph source="#g" method="NORMALIZED">
      <source id="t"><IDREF_array id="ta" count="1">h</IDREF_array><technique_common>
      <accessor source="#ta" count="1"><param name="IDREF" type="IDREF"/></accessor></technique_common></source>
      <source id="w"><float_array id="wa" count="1">0</float_array><technique_common>
      <accessor source="#wa" count="1"><param name="MORPH_WEIGHT" type="float"/></accessor></technique_common></source>
      <targets><input semantic="MORPH_TARGET" source="#t"/><input semantic="MORPH_WEIGHT" source="#w"/></targets>
      </morph></controller></library_controllers>)"};
  const Model model = file.load();
  CHECK(model.parts.at(0).name == "g");
  CHECK_THAT(warnings_of(model), ContainsSubstring("morph targets are left out"));
}

TEST_CASE("Collada that is not quite XML is drawn, with a warning") {
  const Model model = ColladaFile{.libraries = "<asset><title>R & D</title></asset>"}.load();
  CHECK(model.parts.size() == 1);
  CHECK_THAT(warnings_of(model), ContainsSubstring("line 1: bad XML"));
}

}  // namespace rc::test
