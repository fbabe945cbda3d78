#include "scenes/document/request.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "models/model.h"
#include "scenes/document/overrides.h"
#include "scenes/techniques/technique.h"

namespace rc {
namespace {

const Technique& requested_technique(const SceneRequest& request) {
  try {
    return techniques()[choose(request.technique.value_or("emboss"), technique_names())];
  } catch (const InputError& error) {
    throw InputError(fmt::format("--technique: {}", error.what()));
  }
}

// What is malformed is left alone, for the reader to report with its place.
void replace_techniques(Json& root, std::string_view technique) {
  if (!root.contains("objects") || !root["objects"].is_array()) return;
  for (Json& object : root["objects"]) {
    if (object.is_object() && !object.contains("passes")) object["technique"] = technique;
  }
}

void set_option(Json& root, const char* section, const char* key, Json value) {
  if (!root.contains(section) || root[section].is_object()) root[section][key] = std::move(value);
}

Json value_in(const Json& root, const char* section, const char* key) {
  return root.contains(section) && root[section].contains(key) ? root[section][key] : Json();
}

void apply_options(Json& root, const SceneRequest& request) {
  const Json frame_count = value_in(root, "animation", "frames");
  const Json checked_frames = value_in(root, "check", "frames");
  if (request.technique) replace_techniques(root, requested_technique(request).name);
  for (const std::string& assignment : request.overrides) apply_override(root, assignment);
  if (request.size) set_option(root, "image", "size", {request.size->x, request.size->y});
  if (request.samples) set_option(root, "image", "samples", *request.samples);
  if (request.turntable) {
    set_option(root, "animation", "frames", *request.turntable);
    set_option(root, "animation", "turntable", true);
  }
  // The file's choice of frames to check was made for the file's own length.
  if (value_in(root, "animation", "frames") != frame_count && !checked_frames.is_null() &&
      value_in(root, "check", "frames") == checked_frames) {
    root["check"].erase("frames");
  }
}

std::unique_ptr<Document> document_of(Json root, std::string name, const SceneRequest& request) {
  if (root.is_object()) apply_options(root, request);
  return std::make_unique<Document>(std::move(root), std::move(name), request.input.value_or(""));
}

Json parse_scene_text(std::string_view text, const std::string& name) {
  try {
    if (std::ssize(text) > limits::scene_bytes) {
      throw InputError(fmt::format("the limit for a scene is {} bytes", limits::scene_bytes));
    }
    return parse_json(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

Json scene_around_model(const std::filesystem::path& path) {
  Json root = parse_json(R"({"version": 1, "image": {"size": [640, 480]},
                             "objects": [{"mesh": {}, "technique": "blinn-phong"}]})");
  root["objects"][0]["mesh"]["file"] = path.filename().string();
  return root;
}

}  // namespace

std::unique_ptr<Document> open_document(std::string_view text, const SceneRequest& request) {
  const std::string name = request.input.value_or("scene").string();
  return document_of(parse_scene_text(text, name), name, request);
}

std::unique_ptr<Document> open_document(const SceneRequest& request) {
  if (!request.input) {
    const Technique& technique = requested_technique(request);
    return document_of(parse_json(builtin_scene(technique)),
                       fmt::format("built-in scene \"{}\"", technique.name), request);
  }
  const std::filesystem::path& path = *request.input;
  const std::string extension = lower_case(path.extension().string());
  std::error_code error;
  if (extension == ".json" || extension == ".jsonc" ||
      !std::filesystem::is_regular_file(path, error)) {  // read_file says what is wrong with it
    return open_document(read_file(path, limits::scene_bytes), request);
  }
  if (is_model_file(path)) return document_of(scene_around_model(path), path.string(), request);
  throw InputError(
      fmt::format("{}: unknown kind of file; give a scene (.json) or a model (.obj, .gltf, .glb, "
                  ".ply, .stl)",
                  path.string()));
}

}  // namespace rc
