#include "models/summary.h"
#include "tests/models/gltf_builder.h"

namespace rc::test {
namespace {

// A triangle, and a clip whose keys are at 1 and 3 seconds. The values are accessor 2.
struct AnimatedGltf : GltfBuilder {
  AnimatedGltf() {
    add_triangle();
    add<float>({1, 3});
    options.clip = "wave";
  }

  std::string node = R"({"mesh": 0})";
  std::string attributes = R"({"POSITION": 0})";
  std::string more = R"("extras": 0)";

  std::string members(std::string_view path, std::string_view keys, int target = 0) const {
    return fmt::format(R"("nodes": [{}], "meshes": [{{"primitives": [{{"attributes": {}}}]}}], {},
        "animations": [{{"name": "wave", "samplers": [{{"input": 1, "output": 2, "interpolation": "{}"}}],
                        "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}]}}])",
                       node, attributes, more, keys, target, path);
  }
};

dvec3 vertex_at(const Model& model, double seconds, int vertex) {
  const ModelPose::Part part = pose_model(model, seconds).parts.at(0);
  return model.origin + dvec3(part.transform * dvec4(part.mesh->positions.at(vertex), 1));
}

}  // namespace

TEST_CASE("step and linear keys hold their first and last values") {
  AnimatedGltf gltf;
  gltf.add<vec3>({{0, 0, 2}, {0, 0, 6}});
  const Model linear = gltf.load(gltf.members("translation", "LINEAR"));
  const Model step = gltf.load(gltf.members("translation", "STEP"));
  CHECK(linear.rig.clips.at(0).seconds == 3);
  for (const auto& [seconds, sloped, stepped] :
       {std::array{0.0, 2.0, 2.0}, {1.5, 3, 2}, {3, 6, 6}, {9, 6, 6}}) {
    CHECK(vertex_at(linear, seconds, 0).z == sloped);
    CHECK(vertex_at(step, seconds, 0).z == stepped);
  }
  CHECK(pose_model(linear, 2).parts[0].mesh == linear.parts[0].mesh);
}

TEST_CASE("cubic keys follow their tangents") {
  // z = (t - 1)^3, whose slope is 0 and then 12.
  AnimatedGltf gltf;
  gltf.add<vec3>({vec3(99), vec3(0), vec3(0), {0, 0, 12}, {0, 0, 8}, vec3(99)});
  CHECK(vertex_at(gltf.load(gltf.members("translation", "CUBICSPLINE")), 2.5, 0).z ==
        Approx(3.375));
}

TEST_CASE("a rotation turns at an even speed, the short way round") {
  AnimatedGltf gltf;
  gltf.add<vec4>({{0, 0, 0, 1}, {0, 0, -sin_degrees(80), -cos_degrees(80)}});
  const Model model = gltf.load(gltf.members("rotation", "LINEAR"));
  CHECK(is_near(vertex_at(model, 1.3, 1), {cos_degrees(24), sin_degrees(24), 0}, 1e-6));
}

TEST_CASE("a node that is scaled to nothing still has a matrix with an inverse") {
  AnimatedGltf gltf;
  gltf.add<vec3>({vec3(0), vec3(2)});
  const Model model = gltf.load(gltf.members("scale", "LINEAR"));
  CHECK(glm::determinant(pose_model(model, 0).parts[0].transform) != 0);
  CHECK((vertex_at(model, 0, 1) == dvec3(0) && vertex_at(model, 3, 1) == dvec3(2, 0, 0)));
}

TEST_CASE("morph targets have the mesh's weights at rest, and the clip's as it plays") {
  AnimatedGltf gltf;
  gltf.add<float>({0, 0, 1, 0.5});
  gltf.add<vec3>({vec3(0), vec3(0), {0, -1, 1}});
  gltf.add<vec3>({vec3(0), {4, 0, 0}, vec3(0)});
  gltf.attributes += R"(, "targets": [{"POSITION": 3}, {"POSITION": 4}])";
  const std::string text = replaced(gltf.members("weights", "LINEAR"), R"({"primitives")",
                                    R"({"weights": [0, 0.25], "primitives")");
  const ModelPose::Part end = pose_model(gltf.load(text), 3).parts.at(0);
  CHECK(end.mesh->positions == std::vector<vec3>{{0, 0, 0}, {3, 0, 0}, {0, 0, 1}});
  CHECK(end.mesh->normals[0] == vec3(0, -1, 0));
  gltf.options.clip.reset();
  const Model still = gltf.load(text);
  CHECK(still.parts.at(0).mesh->positions[1] == vec3(2, 0, 0));
}

TEST_CASE("UVs and colours morph alike at rest and in a clip, before the material changes them") {
  AnimatedGltf gltf;
  gltf.write("a.png", solid_png(Rgba8(255)));
  gltf.add<float>({0, 0.5});
  gltf.add(std::vector(3, vec2(0.25, 0.25)));
  gltf.add(std::vector(3, vec3(1, 0, 0.25)));
  gltf.add(std::vector(3, vec3(-2, 0.8636, 0)));
  gltf.node = R"({"mesh": 0, "weights": [0.5]})";
  gltf.attributes = R"({"POSITION": 0, "TEXCOORD_0": 3, "COLOR_0": 4}, "material": 0,
                       "targets": [{"TEXCOORD_0": 3, "COLOR_0": 5}])";
  gltf.more = R"("images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [{
      "alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.5],
      "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 4]}}}}}])";
  for (const bool plays : {true, false}) {
    if (!plays) gltf.options.clip.reset();
    const MeshHandle mesh =
        pose_model(gltf.load(gltf.members("weights", "LINEAR")), 3).parts.at(0).mesh;
    CHECK(mesh->uvs.at(0) == vec2(0.75, 1 - 1.5));
    CHECK(is_near(vec3(mesh->colors.at(0)) * 255.0F, {0, 128, 0}, 0.1));
    CHECK(mesh->colors[0].a == 0.5F);
  }
}

TEST_CASE("a skin blends its joints, at rest too") {
  AnimatedGltf gltf;
  gltf.add<vec3>({{0, 0, 0}, {0, 0, 8}});
  gltf.add(std::vector(3, vec4(0, 1, 0, 0)));
  gltf.add<vec4>({{1, 0, 0, 0}, {3, 1, 0, 0}, {0, 1, 0, 0}});
  gltf.node =
      R"({"mesh": 0, "skin": 0, "scale": [5, 5, 5]}, {"translation": [7, 0, 0], "children": [2]},
                 {"translation": [0, 0, 4]})";
  gltf.attributes = R"({"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4})";
  gltf.more = R"("skins": [{"joints": [1, 2]}], "scenes": [{"nodes": [0]}])";
  const Model moving = gltf.load(gltf.members("translation", "LINEAR", 2));
  CHECK(vertex_at(moving, 0, 1) == dvec3(8, 0, 0));
  CHECK(vertex_at(moving, 3, 1) == dvec3(8, 0, 2));
  CHECK(vertex_at(moving, 3, 2) == dvec3(7, 1, 8));
  const MeshHandle bent = pose_model(moving, 3).parts[0].mesh;  // it has no normals, so it is flat
  CHECK(is_near(bent->normals[0], glm::normalize(area_vector(*bent, 0))));
  gltf.options.clip.reset();
  CHECK(vertex_at(gltf.load(gltf.members("translation", "LINEAR", 2)), 0, 1) == dvec3(8, 0, 1));
}

TEST_CASE("a clip goes by its name or its index, and an unknown one lists them") {
  AnimatedGltf gltf;
  gltf.add<vec3>({vec3(0), vec3(1)});
  const std::string members = gltf.members("translation", "LINEAR");
  gltf.options.clip = "0";
  CHECK(gltf.load(members).clip == 0U);
  CHECK_THROWS_WITH(gltf.load(gltf.members("rotation", "LINEAR")),
                    ContainsSubstring("animations[0]: channels[0]"));
  gltf.options.clip = "run";
  CHECK_THROWS_WITH(gltf.load(members),
                    ContainsSubstring(R"(no clip "run"; its clips are 0 "wave" (3 s))"));

  const ModelSummary summary = summarize_model(gltf / "a.gltf", gltf.assets);
  CHECK((summary.triangles == 1 && summary.upper == dvec3(1, 1, 0) && summary.parts.size() == 1));
  CHECK((summary.animations.at(0).name == "wave" && summary.animations[0].seconds == 3));
}

}  // namespace rc::test
