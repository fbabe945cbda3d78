#include <fmt/format.h>

#include <functional>

#include "tests/models/fixture.h"

namespace rc::test {
namespace {

using FbxProperties = std::map<std::string, std::string>;

// A file in the text form, with one geometry: a tetrahedron of size 1, 2, 3.
struct FbxFile {
  std::string creator = "FBX SDK";
  FbxProperties settings;
  std::string definitions;
  std::string objects = R"(Geometry: 1, "Geometry::g", "Mesh" {
      Vertices: *12 { a: 0,0,0,1,0,0,0,2,0,0,0,3 }
      PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 }
      LayerElementMaterial: 0 {
        MappingInformationType: "AllSame"
        ReferenceInformationType: "IndexToDirect"
        Materials: *1 { a: 0 }
      }
      Layer: 0 {
        LayerElement: {
          Type: "LayerElementMaterial"
          TypedIndex: 0
        }
      }
    }
    )";
  std::string links;

  static std::string text_of(const FbxProperties& properties) {
    std::string text = "Properties70: {\n";
    for (const auto& [key, value] : properties) {
      const char* type = value.find(',') != value.npos  ? "Vector3D"
                         : key.find("Axis") != key.npos ? "int"
                                                        : "double";
      text += fmt::format("P: \"{}\", \"{}\", \"\", \"A\",{}\n", key, type, value);
    }
    return text + "}\n";
  }

  void link(int from, int to) { links += fmt::format("C: \"OO\",{},{}\n", from, to); }

  void add(const char* kind, int id, const char* name, const char* subclass, int parent,
           const FbxProperties& properties, const std::string& more = "") {
    objects += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}{5}}}\n", kind, id, name,
                           subclass, text_of(properties), more);
    link(id, parent);
  }

  void add_mesh(int id, const char* name, int parent = 0, const FbxProperties& properties = {}) {
    add("Model", id, name, "Mesh", parent, properties);
    link(1, id);
  }

  std::string text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\nCreator: \"{}\"\n}}\n"
        "GlobalSettings: {{\n{}}}\nDefinitions: {{\n{}}}\nObjects: {{\n{}}}\nConnections: "
        "{{\n{}}}\n",
        creator, text_of(settings), definitions, objects, links);
  }

  Model load() const { return ModelFolder().load("a.fbx", text()); }
};

ModelMaterial fbx_material(const FbxProperties& properties, const char* creator = "FBX SDK") {
  FbxFile file{creator};
  file.add_mesh(2, "a");
  file.add("Material", 3, "paint", "", 2, properties);
  return *file.load().parts.at(0).material;
}

ModelCamera fbx_camera(FbxProperties properties, FbxFile file = {}) {
  properties.insert({{"AspectWidth", "200"}, {"AspectHeight", "100"}});
  file.add_mesh(2, "a");
  file.add("Model", 3, "eye", "Camera", 0, {{"Lcl Translation", "0,0,5"}});
  file.add("NodeAttribute", 4, "", "Camera", 3, properties);
  return file.load().rig.cameras.at(0);
}

// Of half the angle from top to bottom.
double tangent_of(const ModelCamera& camera) {
  return sin_degrees(camera.fov / 2) / cos_degrees(camera.fov / 2);
}

}  // namespace

TEST_CASE("an FBX node may be hidden, with the children that inherit that") {
  FbxFile file;
  file.add_mesh(2, "twin", 0, {{"Visibility", "0"}});
  file.add_mesh(3, "heir", 2);
  file.add_mesh(4, "rebel", 2, {{"Visibility Inheritance", "0"}});
  file.add_mesh(5, "twin");
  file.add_mesh(6, "shy", 0, {{"Show", "0"}});
  const auto names = [&] {
    const Model model = file.load();
    std::string list;
    for (const ModelPart& part : model.parts)
      list += model.rig.nodes[part.mounting.node].name + " ";
    return list;
  };
  CHECK(names() == "rebel twin ");
  file.creator = "Blender (stable FBX IO)";
  CHECK(names() == "heir rebel twin ");

  FbxFile blank;
  blank.add_mesh(2, "a", 0, {{"Visibility", "0"}});
  CHECK_THAT(ModelFolder().refusal("a.fbx", blank.text()), ContainsSubstring("all hidden"));
}

TEST_CASE("a binary FBX node may be hidden, and an instance has its own material") {
  for (const int version : {7400, 7500}) {
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytes_of(version);
    const auto size = [&](std::uint64_t n) {
      return bytes_of(n).substr(0, version < 7500 ? 4 : 8);
    };
    const std::string end_of_list = size(0) + size(0) + size(0) + '\0';
    const auto text = [](const std::string& s) { return "S" + bytes_of(int(s.size())) + s; };
    const auto id = [](std::int64_t n) { return "L" + bytes_of(n); };
    const auto record = [&](const std::string& name, const std::vector<std::string>& values,
                            const std::function<void()>& children = nullptr) {
      std::string list;
      for (const std::string& value : values) list += value;
      const std::size_t start = bytes.size();
      bytes += size(0) + size(values.size()) + size(list.size()) + char(name.size());
      bytes.append(name).append(list);
      if (children) {
        children();
        bytes += end_of_list;
      }
      bytes.replace(start, size(0).size(), size(bytes.size()));
    };
    record("FBXHeaderExtension", {}, [&] { record("FBXVersion", {"I" + bytes_of(version)}); });
    record("Objects", {}, [&] {
      record("Geometry", {id(1), text("g"), text("Mesh")}, [&] {
        record("Vertices", {"d" + bytes_of(9, 0, 72, 0., 0., 0., 1., 0., 0., 0., 1., 0.)});
        record("PolygonVertexIndex", {"i" + bytes_of(3, 0, 12, 0, 1, -3)});
        record("LayerElementMaterial", {"I" + bytes_of(0)}, [&] {
          record("MappingInformationType", {text("AllSame")});
          record("ReferenceInformationType", {text("IndexToDirect")});
          record("Materials", {"i" + bytes_of(1, 0, 4, 0)});
        });
        record("Layer", {"I" + bytes_of(0)}, [&] {
          record("LayerElement", {}, [&] {
            record("Type", {text("LayerElementMaterial")});
            record("TypedIndex", {"I" + bytes_of(0)});
          });
        });
      });
      for (const int n : {0, 1}) {
        const std::string name = std::to_string(n) + std::string("\0\1Model", 7);
        record("Material", {id(4 + n), text(replaced(name, "Model", "Material")), text("")},
               [&] { record("ShadingModel", {text("phong")}); });
        record("Model", {id(2 + n), text(name), text("Mesh")}, [&] {
          record("Properties70", {}, [&] {
            record("P", {text("Visibility"), text("Visibility"), text(""), text("A"),
                         "D" + bytes_of(1.0 * n)});
          });
        });
      }
    });
    record("Connections", {}, [&] {
      for (const int model : {2, 3}) {
        record("C", {text("OO"), id(model), id(0)});
        record("C", {text("OO"), id(1), id(model)});
        record("C", {text("OO"), id(model + 2), id(model)});
      }
    });
    const Model model = ModelFolder().load("a.fbx", bytes + end_of_list);
    REQUIRE(model.parts.size() == 1);
    CHECK(model.rig.nodes[model.parts[0].mounting.node].name == "1");
    CHECK(model.parts[0].material->name == "1");
    CHECK_THAT(ModelFolder().refusal("a.fbx", bytes.substr(0, 200)),
               ContainsSubstring("export it again"));
  }
}

TEST_CASE("an FBX file's axes become x, y and z, and its numbers stay") {
  const auto diagonal = [](const FbxProperties& settings) {
    FbxFile file{.settings = settings};
    file.add_mesh(2, "a");
    const Bounds bounds = file.load().parts.at(0).mesh->bounds();
    return bounds.lower + bounds.upper;
  };
  CHECK(diagonal({{"UnitScaleFactor", "100"}}) == vec3(1, 2, 3));
  CHECK(diagonal({{"UpAxis", "2"}}) == vec3(1, 3, -2));
  CHECK(diagonal({{"UpAxis", "2"}, {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}}) == vec3(1, 3, -2));
  CHECK(diagonal({{"UpAxis", "2"}, {"FrontAxis", "0"}, {"CoordAxis", "1"}}) == vec3(2, 3, 1));
  CHECK(diagonal({{"FrontAxisSign", "-1"}, {"CoordAxisSign", "-1"}}) == vec3(-1, 2, -3));
}

TEST_CASE("an FBX material's transparency and metal are as its exporter means them") {
  const auto alpha = [](FbxProperties properties) {
    properties["DiffuseColor"] = "0,0,1";
    return fbx_material(properties).diffuse.value().a;
  };
  CHECK(alpha({{"TransparencyFactor", "0.75"}}) == 0.25F);
  CHECK(alpha({{"TransparencyFactor", "0.75"}, {"Opacity", "0.5"}}) == 0.5F);
  CHECK(alpha({{"TransparencyFactor", "1"}, {"TransparentColor", "0,0,0"}}) == 1);

  const FbxProperties shiny{{"ReflectionFactor", "1"}, {"ShininessExponent", "25"}};
  const PhysicalMaterial metal = fbx_material(shiny, "Blender (stable FBX IO)").physical;
  CHECK((metal.metallic == 1 && metal.roughness == 0.5F));
  CHECK(fbx_material(shiny).physical.metallic == 0);
  const PhysicalMaterial maya = fbx_material({{"Maya|baseColor", "1,0,0"},
                                              {"Maya|metalness", "0.5"},
                                              {"Maya|specularRoughness", "0.25"}})
                                    .physical;
  CHECK((maya.metallic == 0.5F && maya.roughness == 0.25F));
  CHECK(is_near(dvec3(maya.base_color), {1, 0, 0}));
}

TEST_CASE("of an FBX texture's layers the first is drawn, and a warning tells of the others") {
  FbxFile file;
  file.add_mesh(2, "a");
  file.add("Material", 3, "paint", "", 2, {});
  file.objects += "LayeredTexture: 4, \"LayeredTexture::both\", \"\" {\n}\n";
  file.links += "C: \"OP\",4,3,\"DiffuseColor\"\n";
  file.add("Texture", 5, "under", "", 4, {}, "RelativeFilename: \"under.png\"\n");
  CHECK(file.load().warnings.size() == 1);  // the mesh has no UVs
  file.add("Texture", 6, "over", "", 4, {}, "RelativeFilename: \"over.png\"\n");
  CHECK_THAT(file.load().warnings.at(0), ContainsSubstring("layers over under.png are left out"));
}

TEST_CASE("an FBX text may have a byte-order mark and CRLF") {
  FbxFile file;
  file.add_mesh(2, "a");
  file.add_mesh(3, "b", 0, {{"Visibility", "0"}});
  const std::string text = "\xEF\xBB\xBF" + replaced(file.text(), "\n", "\r\n");
  CHECK(ModelFolder().load("a.fbx", text).parts.size() == 1);
}

TEST_CASE("each instance of an FBX mesh has its own material") {
  FbxFile file;
  file.add_mesh(2, "a");
  file.add_mesh(3, "b");
  file.add("Material", 4, "DefaultMaterial", "", 2, {{"DiffuseColor", "1,0,0"}});
  file.add("Material", 5, "green", "", 3, {{"DiffuseColor", "0,1,0"}});
  const Model model = file.load();
  CHECK(model.parts.at(0).material->diffuse == vec4(1, 0, 0, 1));
  CHECK(model.parts.at(1).material->diffuse == vec4(0, 1, 0, 1));
}

TEST_CASE("an FBX camera has an angle, a focal length or a width") {
  const auto is = [](double value, double expected) { return std::abs(value - expected) < 1e-9; };
  CHECK(is(tangent_of(fbx_camera({{"FieldOfView", "90"}})), 0.5));
  CHECK(is(tangent_of(fbx_camera({{"FieldOfView", "90"}, {"ApertureMode", "2"}})), 1));
  FbxProperties lens{{"FocalLength", "50.8"}, {"FilmWidth", "2"}, {"FilmHeight", "1.5"}};
  CHECK(is(tangent_of(fbx_camera(lens)), 0.25));
  lens["GateFit"] = "1";
  CHECK(is(tangent_of(fbx_camera(lens)), 0.375));

  const FbxFile with_template{
      .definitions = "ObjectType: \"NodeAttribute\" {\nPropertyTemplate: \"FbxCamera\" {\n" +
                     FbxFile::text_of({{"ApertureMode", "2"}}) + "}\n}\n"};
  CHECK(is(tangent_of(fbx_camera({{"FieldOfView", "90"}}, with_template)), 1));

  const FbxProperties flat{{"CameraProjectionType", "1"}, {"OrthoZoom", "4"}};
  CHECK(fbx_camera(flat).ortho == 30);
  CHECK(fbx_camera(flat, {"Blender", {{"UnitScaleFactor", "100"}}}).ortho == 1);
}

TEST_CASE("an FBX camera looks along its x, or at its target") {
  CHECK(is_near(fbx_camera({}).pose[2], {-1, 0, 0}));
  CHECK(
      is_near(fbx_camera({}, {.links = "C: \"OP\",2,3, \"LookAtProperty\"\n"}).pose[2], {0, 0, 1}));
}

TEST_CASE("an FBX skin is bound as its clusters say") {
  FbxFile file;
  file.add_mesh(2, "body", 0, {{"Lcl Scaling", "10,10,10"}, {"GeometricTranslation", "0,0,1"}});
  file.add("Model", 3, "bone", "LimbNode", 0, {{"Lcl Translation", "7,0,0"}});
  file.add("Deformer", 4, "skin", "Skin", 1, {});
  file.add("Deformer", 5, "cluster", "Cluster", 4, {}, R"(
      Indexes: *4 { a: 0,1,2,3 }
      Weights: *4 { a: 1,1,1,1 }
      Transform: *16 { a: 10,0,0,0,0,10,0,0,0,0,10,0,-5,0,0,1 }
      TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1 }
      )");
  file.link(3, 5);
  const Bounds bounds = file.load().parts.at(0).mesh->bounds();
  CHECK((is_near(bounds.lower, {2, 0, 10}) && is_near(bounds.upper, {12, 20, 40})));
}

}  // namespace rc::test
