// glTF's accessors, extensions and physical materials.
#include <meshoptimizer.h>

#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/models/gltf_builder.h"

namespace rc::test {
namespace {

std::string one_mesh(std::string_view attributes, std::string_view material = "{}") {
  return fmt::format(R"("nodes": [{{"mesh": 0}}], "materials": [{}],
      "textures": [{{"source": 0}}, {{}}], "images": [{{"uri": "a.png"}}],
      "meshes": [{{"primitives": [{{"material": 0, "attributes": {{{}}}}}]}}])",
                     material, attributes);
}

struct TexturedGltf : GltfBuilder {
  TexturedGltf() {
    write("a.png", solid_png({218, 128, 218, 255}));
    add_triangle();
    add<vec2>({{0, 0}, {1, 0}, {0, 1}});
    add<vec2>({{0.5, 0.5}, {1, 0}, {0, 1}});
    add(std::vector(3, vec3(0, 0, 1)));
    add(std::vector(3, vec4(0, 2, 0, -1)));
  }

  Model with(std::string_view material) {
    return load(one_mesh(
        R"("POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "NORMAL": 3, "TANGENT": 4)", material));
  }
};

}  // namespace

TEST_CASE("glTF's factors and vertex colours are linear, and come out as sRGB") {
  GltfBuilder gltf;
  gltf.add_triangle();
  gltf.add(std::vector(3, vec3(0.5, 1, 0)));
  const std::string material =
      R"({"pbrMetallicRoughness": {"baseColorFactor": [0.4318, 0.2159, 1, 0.5]},
                                   "extensions": {"KHR_materials_unlit": {}}})";
  const ModelMaterial plain =
      *gltf.load(one_mesh(R"("POSITION": 0)", material)).parts.at(0).material;
  CHECK(plain.emission.value().g * 255 == Approx(128).margin(0.05));
  CHECK(plain.physical.base_color.g == 0.2159F);
  const ModelPart part =
      gltf.load(one_mesh(R"("POSITION": 0, "COLOR_0": 1)", material)).parts.at(0);
  CHECK(is_near(vec3(part.mesh->colors.at(0)) * 255.0F, {128, 128, 0}, 0.1));
  CHECK((part.mesh->colors[0].a == 1 && part.material->unlit &&
         !part.material->physical.has_base_color));
}

TEST_CASE("a glTF material is single-sided unless it says otherwise") {
  TexturedGltf gltf;
  CHECK_FALSE(gltf.with("{}").parts.at(0).material->double_sided);
  CHECK(gltf.with(R"({"doubleSided": true})").parts.at(0).material->double_sided);
}

TEST_CASE("a normal map brings the file's tangents, and its scale") {
  TexturedGltf gltf;
  CHECK(gltf.with("{}").parts.at(0).mesh->tangents.empty());
  const ModelPart part = gltf.with(R"({"normalTexture": {"index": 0, "scale": 0}})").parts.at(0);
  CHECK(part.mesh->tangents == std::vector(3, vec4(0, 1, 0, -1)));
  CHECK(part.material->normal_map.value().image->image.at(0, 0) == Rgba8(127, 127, 255, 255));
}

TEST_CASE("physical maps keep their own UVs, and are read only on request") {
  TexturedGltf gltf;
  const std::string material =
      R"({"emissiveFactor": [1, 0.5, 0], "occlusionTexture": {"index": 0, "texCoord": 1},
      "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [6, 1]}}},
      "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 1]}}},
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                     "KHR_materials_ior": {"ior": 1.25},
                     "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": {"index": 0}},
                     "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0]},
                     "KHR_materials_specular": {"specularFactor": 0.25}}})";
  const Model classic = gltf.with(material);
  CHECK(classic.parts.at(0).material->physical.maps.empty());
  CHECK_THAT(warnings_of(classic), ContainsSubstring("clear coats") && ContainsSubstring("-t pbr"));

  gltf.options.maps = MapChoice::all;
  const Model model = gltf.with(material);
  const PhysicalMaterial& physical = model.parts.at(0).material->physical;
  CHECK(model.warnings.empty());
  CHECK(
      (physical.emission == vec3(4, 2, 0) && physical.ior == 1.25F && physical.specular == 0.25F));
  CHECK((physical.clearcoat == 0.5F && physical.sheen_color == vec3(0, 1, 0)));
  const auto lookup = [&](PbrRole role, int vertex) {
    const ModelMap& map = physical.maps.at(role);
    const Mesh& mesh = *model.parts[0].mesh;
    return vec2(map.uv_transform * dvec3((map.uv_set == 0 ? mesh.uvs : mesh.uvs2).at(vertex), 1));
  };
  CHECK(lookup(PbrRole::normal, 1) == vec2(2, 1));
  CHECK(lookup(PbrRole::emission, 1) == vec2(6, 1));
  CHECK(lookup(PbrRole::clearcoat, 1) == vec2(1, 1));
  CHECK(lookup(PbrRole::occlusion, 0) == vec2(0.5, 0.5));
}

TEST_CASE("a volume, its dispersion, a film and anisotropy are read with their maps") {
  TexturedGltf gltf;
  gltf.options.maps = MapChoice::all;
  const Model model = gltf.with(R"({"extensions": {
      "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_dispersion": {"dispersion": 0.5},
      "KHR_materials_volume": {"thicknessFactor": 2, "thicknessTexture": {"index": 0},
                               "attenuationDistance": 3, "attenuationColor": [1, 0.5, 0]},
      "KHR_materials_iridescence": {"iridescenceFactor": 0.75, "iridescenceIor": 2,
          "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 700,
          "iridescenceTexture": {"index": 0}, "iridescenceThicknessTexture": {"index": 0}},
      "KHR_materials_anisotropy": {"anisotropyStrength": 0.25, "anisotropyRotation": 1.5707964,
                                   "anisotropyTexture": {"index": 0}}}})");
  const PhysicalMaterial& m = model.parts.at(0).material->physical;
  CHECK(model.warnings.empty());
  CHECK(vec3(m.thickness, m.attenuation_distance, m.dispersion) == vec3(2, 3, 0.5));
  CHECK(m.attenuation_color == vec3(1, 0.5, 0));
  CHECK(vec4(m.iridescence, m.iridescence_ior, m.iridescence_thickness_min,
             m.iridescence_thickness) == vec4(0.75, 2, 50, 700));
  CHECK((m.anisotropy == 0.25F && m.anisotropy_rotation == Approx(90)));
  CHECK(m.maps.size() == 4);
  CHECK(!model.parts[0].mesh->tangents.empty());
}

TEST_CASE("a variant, by name or index, changes the materials of the primitives that it maps") {
  GltfBuilder gltf;
  gltf.add_triangle();
  const std::string text = gltf.text(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "extensionsRequired": ["KHR_materials_variants"],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "Day"}, {"name": "밤"}, {"name": "0"}]}},
    "materials": [{"name": "plain"}, {"name": "light"}, {"name": "dark"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions": {"KHR_materials_variants":
      {"mappings": [{"material": 1, "variants": [0]}, {"material": 2, "variants": [1]}]}}}]}])");
  const auto material_under = [&](std::optional<std::string> variant) {
    gltf.options.variant = std::move(variant);
    return gltf.only_part("a.gltf", text).material->name;
  };
  CHECK(material_under(std::nullopt) == "plain");
  CHECK(material_under("Day") == "light");
  CHECK(material_under("밤") == "dark");
  CHECK(material_under("1") == "dark");
  CHECK(material_under("0") == "plain");
  gltf.options.variant = "Dusk";
  CHECK_THAT(gltf.refusal("a.gltf", text),
             ContainsSubstring(R"(no variant "Dusk"; its variants are 0 "Day", 1 "밤")"));
  CHECK_THAT(gltf.refusal("a.obj", "v 0 0 0"), ContainsSubstring("the model has no variants"));
}

TEST_CASE("a texture without an image, or a broken attribute, is left out with a warning") {
  TexturedGltf gltf;
  CHECK_THAT(warnings_of(gltf.with(R"({"normalTexture": {"index": 1}})")),
             ContainsSubstring("textures[1] is left out"));
  const Model model = gltf.load(one_mesh(R"("POSITION": 0, "NORMAL": 1, "COLOR_0": 77)"));
  CHECK(model.parts.at(0).mesh->normals == std::vector(3, vec3(0, 0, 1)));
  CHECK_THAT(warnings_of(model),
             ContainsSubstring("NORMAL is left out") && ContainsSubstring("COLOR_0 is left out"));
}

TEST_CASE("a sparse accessor changes an interleaved view, or zeros") {
  GltfBuilder gltf;
  gltf.add<std::uint32_t>({1, 2});
  gltf.add<vec3>({{2, 0, 0}, {0, 3, 0}});
  gltf.add<vec4>({{0, 0, 0, 9}, vec4(9), vec4(9)}, R"(, "sparse": {"count": 2,
      "indices": {"bufferView": 0, "componentType": 5125}, "values": {"bufferView": 1}})");
  const std::string text =
      replaced(replaced(gltf.text(one_mesh(R"("POSITION": 2)")), "VEC4", "VEC3"),
               R"("byteLength": 48)", R"("byteLength": 48, "byteStride": 16)");
  for (const std::string& variant : {text, replaced(text, R"("bufferView": 2, )", "")}) {
    CHECK(gltf.only_part("a.gltf", variant).mesh->positions ==
          std::vector<vec3>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}});
  }
}

TEST_CASE("meshopt's coding and filters are undone") {
  const std::array<std::int32_t, 9> positions{0, 0, 0, 3, 0, 0, 0, -(1 << 24) + 5, 0};  // 5 / 2
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), positions.data(), 3, 12));
  GltfBuilder gltf;
  gltf.add_triangle();
  gltf.bytes.assign(packed.begin(), packed.end());
  gltf.views =
      fmt::format(R"({{"buffer": 1, "byteLength": 36, "extensions": {{"EXT_meshopt_compression": {{
      "buffer": 0, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}}}}}})",
                  packed.size());
  CHECK(area_vector(*gltf.load(one_mesh(R"("POSITION": 0)")).parts.at(0).mesh, 0) ==
        vec3(0, 0, 7.5));
  gltf.bytes[0] = 0;
  CHECK_THROWS_WITH(gltf.load(one_mesh(R"("POSITION": 0)")),
                    ContainsSubstring("meshopt data is damaged"));
}

TEST_CASE("primitives that share a buffer keep only their own vertices") {
  GltfBuilder gltf;
  gltf.add<vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {9, 9, 9}});
  gltf.add<std::uint32_t>({0, 1, 2});
  gltf.add<std::uint32_t>({2, 1, 3});
  const Model model = gltf.load(R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [
      {"attributes": {"POSITION": 0}, "indices": 1}, {"attributes": {"POSITION": 0}, "indices": 2}]}])");
  CHECK(model.parts.at(1).mesh->positions == std::vector<vec3>{{0, 1, 0}, {1, 0, 0}, {1, 1, 0}});
}

TEST_CASE("a primitive without normals is flat, however gentle its edges") {
  GltfBuilder gltf;
  gltf.add<vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0.1}});
  const MeshData mesh =
      *gltf.load(replaced(one_mesh(R"("POSITION": 0)"), R"("material": 0)", R"("mode": 5)"))
           .parts.at(0)
           .mesh;
  REQUIRE(mesh.indices.size() == 6);
  for (std::size_t i = 0; i < 6; ++i) {
    CHECK(is_near(mesh.normals[mesh.indices[i]], glm::normalize(area_vector(mesh, i / 3))));
  }
}

TEST_CASE("glTF's normals are used as given, even behind their face") {
  GltfBuilder gltf;
  gltf.add_triangle();
  gltf.add(std::vector(3, vec3(0, 0.6, -0.8)));
  for (const char* material : {"{}", R"({"doubleSided": true})"}) {
    const MeshData mesh =
        *gltf.load(one_mesh(R"("POSITION": 0, "NORMAL": 1)", material)).parts.at(0).mesh;
    CHECK(area_vector(mesh, 0) == vec3(0, 0, 1));
    CHECK(is_near(mesh.normals[0], {0, 0.6, -0.8}));
  }
}

TEST_CASE("a primitive without a material has the default one") {
  GltfBuilder gltf;
  gltf.add_triangle();
  const std::string members = replaced(one_mesh(R"("POSITION": 0)"), R"("material": 0,)", "");
  const ModelMaterial material = *gltf.load(members).parts.at(0).material;
  CHECK((material.diffuse == vec4(1) && material.physical.has_base_color &&
         material.physical.base_color == vec4(1)));
  CHECK((material.physical.metallic == 1 && material.physical.roughness == 1.0F));
  CHECK((!material.double_sided && !material.number));
}

TEST_CASE("an alphaCutoff above 1 hides everything, and one of 1 spares what is opaque") {
  GltfBuilder gltf;
  gltf.add<vec3>({{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}});
  for (const std::string technique : {"blinn-phong", "pbr"}) {
    const auto shows = [&](const std::string& cutoff) {
      const std::string material =
          R"({"emissiveFactor": [1, 1, 1], "alphaMode": "MASK", "alphaCutoff": )" + cutoff + "}";
      const auto path = gltf.write("a.gltf", gltf.text(one_mesh(R"("POSITION": 0)", material)));
      const Frame frame =
          load_scene({.input = path, .technique = technique, .size = ivec2(8)}).frame(0);
      return to_picture(render(*raster::make_backend(), frame), frame).at(4, 4).r > 0;
    };
    CHECK(shows("1"));
    CHECK_FALSE(shows("1.01"));
  }
}

TEST_CASE("an invisible node hides the meshes and lights below it, but not the cameras") {
  GltfBuilder gltf;
  gltf.add_triangle();
  const Model model = gltf.load(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "extensionsRequired": ["KHR_node_visibility"],
      "nodes": [{"mesh": 0, "children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
                {"mesh": 0, "camera": 0, "extensions": {"KHR_node_visibility": {"visible": true},
                                                        "KHR_lights_punctual": {"light": 0}}},
                {"mesh": 0, "name": "shown", "extensions": {"KHR_node_visibility": {}}}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
  REQUIRE(model.parts.size() == 1);
  CHECK(model.rig.nodes.at(model.parts[0].mounting.node).name == "shown");
  CHECK((model.rig.lights.empty() && model.rig.cameras.size() == 1));
}

TEST_CASE("Draco's faces are triangles, though the primitive is a strip") {
  const std::filesystem::path path = ASSIMP_TEST_MODELS "/glTF2/draco/2CylinderEngine.gltf";
  Assets assets(path.parent_path());
  const std::string text = assets.read(path);
  const auto last_mesh = [&](const std::string& json) {
    return parse_model(FileBytes(json), path, assets).parts.back().mesh;
  };
  CHECK(same_mesh(*last_mesh(text), *last_mesh(replaced(text, R"("mode": 4)", R"("mode": 5)"))));
}

TEST_CASE("a texture's only image may be an extension's") {
  TexturedGltf gltf;
  const std::string members =
      one_mesh(R"("POSITION": 0, "TEXCOORD_0": 1)", R"({"normalTexture": {"index": 0}})");
  for (const char* name : {"EXT_texture_webp", "MSFT_texture_dds"}) {
    const std::string texture = fmt::format(R"({{"extensions": {{"{}": {{"source": 0}}}}}})", name);
    const Model model = gltf.load(fmt::format(R"("extensionsRequired": ["{}"], {})", name,
                                              replaced(members, R"({"source": 0})", texture)));
    CHECK(model.parts.at(0).material->normal_map);
  }
}

TEST_CASE("a required kind of image that cannot be read is refused with a remedy that works") {
  TexturedGltf gltf;
  const std::string members =
      R"("extensionsRequired": ["KHR_texture_basisu"], )" +
      one_mesh(R"("POSITION": 0, "TEXCOORD_0": 1)", R"({"normalTexture": {"index": 1}})");
  CHECK_THROWS_WITH(gltf.load(members), ContainsSubstring("--allow-missing"));
  gltf.options.maps = MapChoice::none;
  CHECK(gltf.load(members).parts.size() == 1);
  gltf.options.maps = MapChoice::all;
  gltf.assets = Assets(gltf.path(), {.allow_missing = true});
  CHECK_THAT(warnings_of(gltf.load(members)), ContainsSubstring("textures[1] is left out"));
}

TEST_CASE("instances are placed, and share one mesh") {
  const int count = GENERATE(2, 600);
  GltfBuilder gltf;
  gltf.add_triangle();
  std::vector<std::uint32_t> indices(3000);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i % 3;
  gltf.add(indices);
  std::vector translations(count, vec3(0));
  translations.back() = {0, 0, 2};
  gltf.add(translations);
  const Model model = gltf.load(R"("nodes": [{"mesh": 0, "scale": [3, 3, 3],
      "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])");
  REQUIRE(std::ssize(model.parts) == count);
  const ModelPart& last = model.parts.back();
  CHECK(last.transform * dvec4(last.mesh->positions[1], 1) == dvec4(3, 0, 6, 1));
  CHECK(last.mesh == model.parts[0].mesh);
}

TEST_CASE("cameras and lights take their nodes' places, but not their scale") {
  GltfBuilder gltf;
  gltf.add_triangle();
  const Model model = gltf.load(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "nodes": [{"mesh": 0, "scale": [2, 2, 2], "children": [1, 2]}, {"camera": 1, "name": "plan"},
                {"camera": 0, "translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "cameras": [{"type": "perspective", "name": "hero", "perspective": {"yfov": 1.0471975512, "znear": 0.5}},
                  {"type": "orthographic", "orthographic": {"ymag": 4}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 7}]}})");
  dmat4 pose(1);
  pose[3].z = 6;
  const ModelCamera& hero = model.rig.cameras.at(0);
  CHECK((hero.name == "hero" && hero.pose == pose && hero.fov == Approx(60) && hero.near == 0.5 &&
         !hero.far));
  CHECK((model.rig.cameras.at(1).name == "plan" && model.rig.cameras[1].ortho == 4.0));
  const ModelLight& light = model.rig.lights.at(0);
  CHECK((light.kind == ModelLight::Kind::spot && light.pose == pose && light.intensity == 7));
}

}  // namespace rc::test
