#include "scenes/document/request.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "models/foreign_formats.h"
#include "models/model.h"
#include "scenes/blame.h"
#include "scenes/document/options.h"
#include "scenes/shaders/shader_files.h"
#include "scenes/techniques/technique.h"

namespace rc {
namespace {

std::unique_ptr<Document> document_of(Json root, std::string name, const SceneRequest& request) {
  if (root.is_object()) apply_options(root, request);
  return std::make_unique<Document>(std::move(root), std::move(name), request.input.value_or(""));
}

Json parse_scene_text(std::string_view text, const std::string& name) {
  if (std::ssize(text) > limits::scene_bytes) {
    fail_at(name, fmt::format("the limit for a scene is {} bytes", limits::scene_bytes));
  }
  return blame_place(name, [&] { return parse_json(text); });
}

Json scene_around(const char* section, const char* key, const std::filesystem::path& name) {
  Json root = parse_json(R"({"version": 1, "image": {"size": [640, 480]}})");
  root["objects"][0][section][key] = name.filename().string();
  return root;
}

}  // namespace

std::unique_ptr<Document> open_document(std::string_view text, const SceneRequest& request) {
  const std::string name = request.input.value_or("scene").string();
  return document_of(parse_scene_text(text, name), name, request);
}

std::unique_ptr<Document> open_document(const SceneRequest& request) {
  if (!request.input && !request.shaders.empty()) {
    return document_of(scene_around("mesh", "shape", "sphere"), "built-in scene", request);
  }
  if (!request.input) {
    const Technique& technique = requested_technique(request);
    return document_of(parse_json(builtin_scene(technique)),
                       fmt::format("built-in scene \"{}\"", technique.name), request);
  }
  const std::filesystem::path& path = *request.input;
  refuse_foreign_model(path);
  const std::string extension = lower_case(path.extension().string());
  std::error_code error;
  if (extension == ".json" || extension == ".jsonc" ||
      !std::filesystem::is_regular_file(path, error)) {  // read_file says what is wrong with it
    Assets({}, request.asset_rules).check_confinement(path);
    if (request.asset_rules.before_read) request.asset_rules.before_read(path);
    return open_document(read_file(path, limits::scene_bytes), request);
  }
  if (is_model_file(path))
    return document_of(scene_around("mesh", "file", path), path.string(), request);
  if (is_fragment_shader_file(path))
    return document_of(scene_around("shader", "fragment", path), path.string(), request);
  if (stage_of_file(path)) {
    fail_at(path.string(),
            "only a fragment shader is an INPUT; give this with --shader, beside one or a model");
  }
  throw InputError(
      fmt::format("{}: unknown kind of file; give a scene (.json), a shader (.frag, .fs, .glsl) or "
                  "a model (.obj, .gltf, .glb, "
                  ".ply, .stl, .off, .xyz, .fbx, .dae, .3mf, .3ds)",
                  path.string()));
}

}  // namespace rc
