#include "scenes/document/shader_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/text.h"
#include "scenes/blame.h"
#include "scenes/document/document.h"
#include "scenes/document/options.h"
#include "scenes/document/overrides.h"
#include "scenes/shaders/shader_files.h"

namespace rc {
namespace {

// Its own, and its passes'.
std::vector<Json*> shaders_in(Json& object) {
  std::vector<Json*> owners{&object};
  if (object.contains("passes")) {
    for (Json& pass : object["passes"]) owners.push_back(&pass);
  }
  std::vector<Json*> shaders;
  for (Json* owner : owners) {
    if (owner->contains("shader") && (*owner)["shader"].is_object())
      shaders.push_back(&(*owner)["shader"]);
  }
  return shaders;
}

// An extension such as .glsl or .txt does not say which it is.
const char* key_of_file(const std::filesystem::path& path, const AssetRules& rules) {
  const auto stage = stage_of_file(path);
  if (stage == shader::Stage::geometry) {
    fail_at("--shader", path.string() + ": a scene takes only vertex and fragment shaders");
  }
  const bool is_stated = stage && lower_case(path.extension().native()) != ".glsl";
  const bool is_vertex =
      is_stated ? stage == shader::Stage::vertex : file_mentions(path, "gl_Position", rules);
  return is_vertex ? "vertex" : "fragment";
}

bool mentions_uniform(const Json& shader, std::string_view name, const SceneRequest& request) {
  const std::string_view variable = name.substr(0, name.find_first_of(".["));
  return std::ranges::any_of(std::array{"vertex", "fragment"}, [&](const char* key) {
    if (!shader.contains(key) || !shader[key].is_string()) return false;
    const auto file = Assets::find(shader[key].get<std::string>(), request.input.value_or(""));
    return file && file_mentions(*file, variable, request.asset_rules);
  });
}

// An image's path becomes a texture of the scene.
Json uniform_value(const std::string& name, const std::string& text, Json& root,
                   const SceneRequest& request) {
  Json value = typed_value(text);
  const auto is_texture = [&](const std::string& key) {
    return root.contains("textures") && root["textures"].contains(key);
  };
  if (!value.is_string() || is_texture(text) || text.find_first_of("./") == std::string::npos)
    return value;
  std::string texture = name;
  while (is_texture(texture)) texture += '_';
  set_value(root, "textures", texture.c_str(),
            {{"file", path_from_scene(text, "--uniform " + name, request)}});
  return texture;
}

// It is for those of the scene's shaders that know the name. If none does, each will say so.
void apply_uniform(const std::string& assignment, Json& root, const SceneRequest& request) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string::npos)
    fail_at("--uniform " + assignment, "write NAME=VALUE, such as bands=4");
  const std::string name = assignment.substr(0, equals);
  const Json value = uniform_value(name, assignment.substr(equals + 1), root, request);

  std::vector<Json*> all;
  for (Json* object : objects_in(root))
    std::ranges::copy(shaders_in(*object), std::back_inserter(all));
  if (all.empty()) fail_at("--uniform " + name, "the scene has no shader; give one with --shader");
  std::vector<Json*> chosen;
  for (Json* shader : all) {
    if (all.size() > 1 && mentions_uniform(*shader, name, request)) chosen.push_back(shader);
  }
  for (Json* shader : chosen.empty() ? all : chosen) {
    Json& uniforms = (*shader)["uniforms"];
    if (uniforms.is_null() || uniforms.is_object()) uniforms[name] = value;
  }
}

void apply_time(double time, Json& root) {
  std::vector<Json*> timed = objects_in(root);
  std::erase_if(
      timed, [](Json* object) { return !object->contains("clip") && shaders_in(*object).empty(); });
  for (Json* object : timed.empty() ? models_in(root) : timed) (*object)["time"] = time;
}

// In GLSL 8.0 is not 8, but a scene's hash is blind to how a number is spelt.
void spell_out_floats(Json& shader) {
  if (!shader.contains("defines") || !shader["defines"].is_object()) return;
  for (Json& value : shader["defines"]) {
    if (value.is_number_float()) value = value.dump();
  }
}

}  // namespace

void apply_shader_files(Json& root, const SceneRequest& request) {
  if (request.shaders.empty()) return;
  if (request.technique) throw InputError("--shader takes the place of --technique; keep one");
  Json files;
  for (const std::string& path : request.shaders) {
    const std::string name = path_from_scene(path, "--shader", request);
    const char* key = key_of_file(path, request.asset_rules);
    if (files.contains(key))
      fail_at("--shader", fmt::format("{} is a second {} shader; keep one", path, key));
    files[key] = name;
  }
  std::vector<Json*> objects = models_in(root);
  std::erase_if(objects, [](Json* object) { return object->contains("passes"); });
  if (objects.empty()) {
    fail_at(
        "--shader",
        R"(finds no object without "passes"; give a pass its "shader" in the scene, or with -D)");
  }
  for (Json* object : objects) {
    object->erase("technique");
    Json& shader = (*object)["shader"];
    if (shader.is_null() || shader.is_object()) shader.update(files);
  }
}

void apply_shader_values(Json& root, const SceneRequest& request) {
  for (const std::string& assignment : request.uniforms) apply_uniform(assignment, root, request);
  if (request.time) apply_time(*request.time, root);
  for (Json* object : objects_in(root)) {
    for (Json* shader : shaders_in(*object)) spell_out_floats(*shader);
  }
}

}  // namespace rc
