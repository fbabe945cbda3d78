#include "tests/models/fixture.h"

namespace rc::test {
namespace {

// One triangle. Its second set of UVs is normalised bytes, and its colours have no alpha.
const std::string triangle_gltf = R"({
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"material": 0, "indices": 3,
      "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}],
  "materials": [{}], "textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "a%20b.png"}],
  "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapT": 33648}],
  "accessors": [
    {"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3"},
    {"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC2"},
    {"bufferView": 1, "count": 3, "componentType": 5121, "type": "VEC2", "normalized": true},
    {"bufferView": 1, "count": 3, "componentType": 5121, "type": "SCALAR", "byteOffset": 6}],
  "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12},
                  {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
  "buffers": [{"byteLength": 48, "uri": "data.bin"}]})";

const std::string triangle_bin = bytes_of(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0), Rgba8(51, 0, 0, 0),
                                          Rgba8(0, 0, 0, 1), Rgba8(2, 0, 0, 0));

struct GltfFolder : ModelFolder {
  GltfFolder() {
    write("data.bin", triangle_bin);
    write("a b.png", solid_png({9, 8, 7, 6}));
  }

  ModelPart part_with(std::string_view from, std::string_view to) {
    return only_part("a.gltf", replaced(triangle_gltf, from, to));
  }
  ModelPart part_of_material(const std::string& members) {
    return part_with("[{}]", "[{" + members + "}]");
  }
};

}  // namespace

TEST_CASE("a buffer may be a file, a data URI or a GLB chunk") {
  GltfFolder folder;
  const MeshData mesh = *folder.only_part("a.gltf", "\xEF\xBB\xBF" + triangle_gltf).mesh;
  CHECK(area_vector(mesh, 0) == vec3(0, 0, 1));
  CHECK(mesh.uvs == std::vector<vec2>{{0, 1}, {1, 1}, {0, 0}});
  CHECK(folder.assets.hashes().contains("data.bin"));
  CHECK(same_mesh(
      mesh, *folder
                 .part_with("data.bin",
                            "data:application/octet-stream;base64,"
                            "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAMwAAAAAAAAECAAAA")
                 .mesh));

  const std::string json = replaced(triangle_gltf, R"(, "uri": "data.bin")", "");
  const int size = static_cast<int>(json.size());
  const std::string glb = "glTF" + bytes_of(2, size + 76, size) + "JSON" + json +
                          bytes_of(48, 0x004E4942) + triangle_bin;
  CHECK(same_mesh(mesh, *folder.only_part("a.GLB", glb).mesh));
  for (std::size_t cut = 0; cut < glb.size(); cut += 5) {
    CHECK_THAT(folder.refusal("a.glb", glb.substr(0, cut)), ContainsSubstring("a.glb: "));
  }
}

TEST_CASE("node transforms compose in double precision, and a mirror keeps fronts in front") {
  GltfFolder folder;
  const Model model = folder.load("a.gltf", replaced(triangle_gltf, R"([{"mesh": 0}])", R"([
      {"translation": [1000000000.5, 0, 0], "children": [1, 2]},
      {"mesh": 0, "scale": [-2, 1, 1]},
      {"mesh": 0, "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [1, 3, 1]}])"));
  REQUIRE(model.parts.size() == 2);
  const auto corner = [&](int part, int vertex) {
    const ModelPart& placed = model.parts[part];
    return model.origin + dvec3(placed.transform * dvec4(placed.mesh->positions[vertex], 1));
  };
  CHECK(corner(0, 1) == dvec3(999999998.5, 0, 0));
  CHECK(corner(1, 2) == dvec3(1000000000.5, 0, 3));
  const ModelPart mirrored =
      folder.part_with(R"({"mesh": 0})", R"({"mesh": 0, "scale": [-2, 1, 1]})");
  CHECK(area_vector(*mirrored.mesh, 0) == vec3(0, 0, 2));
  CHECK(mirrored.mesh->normals[0] == vec3(0, 0, 1));
}

TEST_CASE("a skinned mesh stands where its joints put it, whatever its own node says") {
  GltfFolder folder;
  mat4 inverse_bind(1);
  inverse_bind[3].y = -1;
  folder.write("data.bin", triangle_bin + bytes_of(inverse_bind));
  std::string text = replaced(triangle_gltf, R"([{"mesh": 0}])", R"([
      {"scale": [2, 2, 2], "children": [1, 2]},
      {"mesh": 0, "skin": 0, "rotation": [1, 0, 0, 1], "scale": [0.01, 0.01, 0.01]},
      {"translation": [3, 1, 0]}],
      "skins": [{"joints": [2], "inverseBindMatrices": 4}])");
  text = replaced(text, R"("byteOffset": 6})", R"("byteOffset": 6},
      {"bufferView": 2, "count": 1, "componentType": 5126, "type": "MAT4"})");
  text = replaced(text, R"("byteLength": 12})", R"("byteLength": 12},
      {"buffer": 0, "byteOffset": 48, "byteLength": 64})");
  const Model model = folder.load("a.gltf", text);
  CHECK(model.parts.at(0).mesh->positions == std::vector<vec3>{{6, 0, 0}, {8, 0, 0}, {6, 2, 0}});
}

TEST_CASE("an emission map is drawn on a black surface, and is otherwise a warning") {
  GltfFolder folder;
  const std::string glow = R"("emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 1])";
  const ModelMaterial scan =
      *folder
           .part_of_material(glow +
                             R"(, "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]})")
           .material;
  CHECK(scan.base_map);
  CHECK(is_near(scan.emission.value(), {1, 0.735357, 1}));
  const Model lamp = folder.load("a.gltf", replaced(triangle_gltf, "[{}]", "[{" + glow + "}]"));
  CHECK_FALSE(lamp.parts.at(0).material->emission);
  CHECK_THAT(lamp.warnings.at(0),
             ContainsSubstring("emission maps") && ContainsSubstring("-t pbr"));
}

TEST_CASE("an extension that is left out is named") {
  const Model model = GltfFolder().load("a.gltf", replaced(triangle_gltf, R"("scenes")", R"(
      "extensionsUsed": ["KHR_materials_ior", "KHR_materials_diffuse_transmission", "KHR_materials_new"],
      "extensionsRequired": ["KHR_materials_new"], "scenes")"));
  CHECK_THAT(
      warnings_of(model),
      ContainsSubstring("KHR_materials_diffuse_transmission is not applied") &&
          ContainsSubstring("KHR_materials_new is not applied, though the file requires it") &&
          !ContainsSubstring("ior"));
}

TEST_CASE("a base map brings its sampler, its set of UVs and its transform") {
  GltfFolder folder;
  const ModelPart second = folder.part_of_material(
      R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}})");
  const ModelMap& map = second.material->base_map.value();
  CHECK(map.image->image.at(0, 0) == Rgba8(9, 8, 7, 6));
  CHECK(map.sampler.mag_filter == MagFilter::nearest);
  CHECK(map.sampler.min_filter == MinFilter::linear_mipmap_nearest);
  CHECK(map.sampler.wrap == std::array{Wrap::repeat, Wrap::mirrored_repeat});
  CHECK(second.mesh->uvs[0] == vec2(0.2F, 1));

  // (1, 0) is scaled to (2, 0), turned to (0, -2) and moved to (0.5, -1.75), with v running down.
  const ModelPart turned = folder.part_of_material(R"("normalTexture": {"index": 0, "extensions": {
      "KHR_texture_transform": {"offset": [0.5, 0.25], "rotation": 1.5707963268, "scale": [2, 1]}}})");
  CHECK(turned.material->normal_map);
  CHECK(glm::distance(turned.mesh->uvs[1], vec2(0.5, 2.75)) < 1e-6);
}

TEST_CASE("metal colours the highlight, and roughness widens and dims it") {
  GltfFolder folder;
  const auto material = [&](const std::string& factors) {
    return *folder
                .part_of_material(R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], )" +
                                  factors + "}")
                .material;
  };
  const ModelMaterial metal = material(R"("roughnessFactor": 0.5)");
  CHECK(metal.shininess == 30.0F);
  CHECK(metal.specular == vec3(0.75, 0, 0));
  CHECK(metal.diffuse == vec4(1, 0, 0, 1));
  CHECK(material(R"("roughnessFactor": 0.5, "metallicFactor": 0)").specular.value().b ==
        Approx(0.1425));
  CHECK(material(R"("roughnessFactor": 1)").specular == vec3(0));
}

TEST_CASE("alpha modes, unlit materials and vertex colours") {
  GltfFolder folder;
  CHECK(folder.part_of_material("").material->alpha_mode == AlphaMode::opaque);
  CHECK(folder.part_of_material(R"("alphaMode": "BLEND")").material->alpha_mode ==
        AlphaMode::blended);
  const ModelMaterial mask =
      *folder.part_of_material(R"("alphaMode": "MASK", "alphaCutoff": 0.25)").material;
  CHECK((mask.alpha_mode == AlphaMode::cut_out && mask.alpha_cutoff == 0.25F));
  const ModelMaterial unlit =
      *folder.part_of_material(R"("extensions": {"KHR_materials_unlit": {}})").material;
  CHECK((unlit.emission == vec3(1) && unlit.diffuse == vec4(0, 0, 0, 1)));
  CHECK(folder.part_with(R"("TEXCOORD_0": 1)", R"("COLOR_0": 0)").mesh->colors.at(1) ==
        vec4(1, 0, 0, 1));
}

TEST_CASE("a faulty glTF is refused with the place") {
  GltfFolder folder;
  const auto refusal = [&](std::string_view from, std::string_view to) {
    return folder.refusal("a.gltf", replaced(triangle_gltf, from, to));
  };
  CHECK_THAT(refusal(R"("count": 3)", R"("count": 4000000000)"),
             ContainsSubstring("accessors[0]: claims 4000000000"));
  CHECK_THAT(refusal(R"("bufferView": 1, "count": 3)", R"("count": 4000000000)"),
             ContainsSubstring("limit"));
  CHECK_THAT(refusal(R"("byteOffset": 6)", R"("byteOffset": 0)"),
             ContainsSubstring("primitives[0]: accessors[3]: index 51 is out of range"));
  CHECK_THAT(refusal("data.bin", "gone.bin"),
             ContainsSubstring("a.gltf: names the buffer \"gone.bin\""));
  CHECK_THAT(refusal(R"({"mesh": 0})", R"({"children": [0]})"),
             ContainsSubstring("nodes[0]: is its own ancestor"));
  CHECK_THAT(refusal(R"("mesh": 0)", R"("mesh": 7)"), ContainsSubstring("there is no meshes[7]"));
  CHECK_THAT(refusal("[{}]", R"([{"pbrMetallicRoughness": [1]}])"),
             ContainsSubstring("materials[0]: \"pbrMetallicRoughness\" needs an object"));
  CHECK(refusal("[{}]", R"([{"pbrMetallicRoughness": []}])") == "no error");
  CHECK_THAT(refusal("[{}]", std::string(100, '[') + std::string(100, ']')),
             ContainsSubstring("nests deeper"));
  CHECK(refusal("[{}]", R"([{"name": "\")" + std::string(100, '[') + R"("}])") == "no error");
  CHECK_THAT(refusal(R"("scenes")", R"("extensionsRequired": ["EXT_other_compression"], "scenes")"),
             ContainsSubstring("EXT_other_compression is not supported"));
  folder.write("nan.bin", bytes_of(-1) + triangle_bin.substr(4));
  CHECK_THAT(refusal("data.bin", "nan.bin"),
             ContainsSubstring("primitives[0]: positions[0]: is not finite"));
}

TEST_CASE("a glTF with any number changed for another value loads or is refused") {
  GltfFolder folder;
  const std::string text = replaced(triangle_gltf, "[{}]", R"([{"normalTexture": {"index": 0}}])");
  int refused = 0;
  for (auto at = text.find(": 0"); at != std::string::npos; at = text.find(": 0", at + 1)) {
    for (const char* value : {"-1", "1", "1e30", "[]", "null", "\"\""}) {
      refused += folder.refusal("a.gltf", std::string(text).replace(at + 2, 1, value)) != "no error"
                     ? 1
                     : 0;
    }
  }
  CHECK(refused > 40);
}

}  // namespace rc::test
