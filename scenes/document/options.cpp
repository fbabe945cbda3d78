#include "scenes/document/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/text.h"
#include "models/model.h"
#include "scenes/blame.h"
#include "scenes/cameras/camera_file.h"
#include "scenes/document/document.h"
#include "scenes/document/overrides.h"
#include "scenes/document/shader_options.h"
#include "scenes/document/studio.h"
#include "scenes/objects/object.h"
#include "scenes/techniques/technique.h"

namespace rc {
namespace {

Json value_in(const Json& root, const char* section, const char* key) {
  return root.contains(section) && root[section].contains(key) ? root[section][key] : Json();
}

void erase_value(Json& root, const char* section, const char* key) {
  if (root.contains(section) && root[section].is_object()) root[section].erase(key);
}

bool states_its_up_axis(const Json& object) {
  const Json file = value_in(object, "mesh", "file");
  return file.is_string() && traits_of_model(file.get<std::string>()).states_up_axis;
}

void apply_object_options(Json& root, const SceneRequest& request) {
  for (Json* object : objects_in(root)) {
    if (request.edges && !object->value("edges", Json()).is_object()) (*object)["edges"] = true;
  }
  if (request.up) blame_place("--up", [&] { return choose(*request.up, names_of<UpAxis>()); });
  for (Json* model : models_in(root)) {
    if (request.up && !states_its_up_axis(*model)) (*model)["up"] = *request.up;
    if (!request.only.empty()) (*model)["only"] = request.only;
    if (!request.hide.empty()) (*model)["hide"] = request.hide;
    if (request.normalize) (*model)["normalize"] = true;
    if (request.variant) (*model)["variant"] = *request.variant;
    if (request.animation) (*model)["clip"] = *request.animation;
  }
}

void apply_camera_options(Json& root, const SceneRequest& request) {
  if (request.cameras && (request.view || request.views || request.distance)) {
    throw InputError(
        "--cameras places the camera, and so do --view, --views and --distance; keep one");
  }
  if (request.views && request.turntable) {
    throw InputError("--views and --turntable both decide the frames; keep one");
  }
  if (request.duration && (request.views || request.turntable || request.cameras)) {
    throw InputError(
        "--duration decides the frames, and so do --turntable, --views and --cameras; keep one");
  }
  if (request.view) {
    set_value(root, "camera", "azimuth", request.view->x);
    set_value(root, "camera", "elevation", request.view->y);
  }
  if (request.distance) set_value(root, "camera", "distance", *request.distance);
  if (request.views) {
    for (const char* key : {"position", "pose", "from_model", "file"})
      erase_value(root, "camera", key);
    set_value(root, "animation", "views", *request.views);
  }
  if (!request.cameras) return;
  set_value(root, "camera", "file", path_from_scene(*request.cameras, "--cameras", request));
  for (const char* key : {"frames", "views", "seed", "elevations", "duration"})
    erase_value(root, "animation", key);
  Assets assets({}, request.asset_rules);
  if (const auto size = read_camera_file(*request.cameras, assets).size()) {
    set_value(root, "image", "size", {size->x, size->y});
  }
}

// The options ask for pictures of one scene, so nothing may follow the camera or the frame's
// number.
void hold_scene_still(Json& root, const SceneRequest& request) {
  const bool adds_cameras = request.views || request.cameras;
  if (adds_cameras && !root.contains("lights") && !root.contains("headlight"))
    root["headlight"] = false;
  if (!(adds_cameras || request.animation) || !has_many_cameras(root)) return;
  for (const Json* object : objects_in(root)) {
    if (!object->contains("clip") || object->contains("time")) continue;
    throw InputError(
        "--animation would give each camera of --views or --cameras another pose; choose one with "
        "--time SECONDS");
  }
}

// What is malformed is left for the reader to report.
void scale_intrinsics(Json& root, ivec2 size) {
  const auto has_numbers = [](const Json& list, std::size_t count) {
    return list.is_array() && list.size() == count && std::ranges::all_of(list, &Json::is_number);
  };
  Json own_size = value_in(root, "image", "size");
  if (own_size.is_null()) own_size = {Frame().size.x, Frame().size.y};
  if (!has_numbers(value_in(root, "camera", "intrinsics"), 4) || !has_numbers(own_size, 2)) return;
  Json& intrinsics = root["camera"]["intrinsics"];
  for (int i = 0; i < 4; ++i) {
    const double side = own_size[i % 2].get<double>();
    if (side >= 1) intrinsics[i] = intrinsics[i].get<double>() * (size[i % 2] / side);
  }
}

Json background_of(const std::string& color) {
  const std::string name = lower_case(color);
  if (name == "transparent") return "#00000000";
  if (name == "white") return "#ffffff";
  if (name == "black") return "#000000";
  // A shell takes # for the start of a comment.
  const bool lacks_hash = (color.size() == 6 || color.size() == 8) &&
                          color.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
  return typed_value(lacks_hash ? '#' + color : color);
}

// The option's and the scene's, so that a colour has one hash however it was spelled.
void spell_out_backgrounds(Json& root) {
  const auto spell_out = [](Json& owner, const char* section) {
    const Json color = value_in(owner, section, "background");
    if (!color.is_string()) return;
    owner[section]["background"] =
        blame_place("background", [&] { return background_of(color.get<std::string>()); });
  };
  spell_out(root, "image");
  if (!root.contains("textures")) return;
  for (Json& texture : root["textures"]) spell_out(texture, "render");
}

}  // namespace

std::vector<Json*> objects_in(Json& root) {
  std::vector<Json*> objects;
  if (!root.contains("objects") || !root["objects"].is_array()) return objects;
  for (Json& object : root["objects"]) {
    if (object.is_object()) objects.push_back(&object);
  }
  return objects;
}

std::vector<Json*> models_in(Json& root) {
  std::vector<Json*> models = objects_in(root);
  std::erase_if(models, [](Json* object) {
    return !object->contains("mesh") || !(*object)["mesh"].contains("file");
  });
  return models.empty() ? objects_in(root) : models;
}

bool has_many_cameras(const Json& root) {
  return !value_in(root, "animation", "views").is_null() ||
         !value_in(root, "camera", "file").is_null();
}

std::string path_from_scene(const std::filesystem::path& path, std::string_view option,
                            const SceneRequest& request) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    throw InputError(fmt::format("{}: cannot find {}", option, in_quotes(path.string())));
  }
  const std::filesystem::path whole = std::filesystem::absolute(path);
  const std::filesystem::path folder =
      std::filesystem::absolute(request.input.value_or("scene")).parent_path();
  return (std::filesystem::proximate(whole.parent_path(), folder, error) / whole.filename())
      .lexically_normal()
      .string();
}

const Technique& requested_technique(const SceneRequest& request) {
  const std::string name = request.technique.value_or(request.studio ? "pbr" : "emboss");
  return blame_place("--technique", [&]() -> const Technique& { return technique_named(name); });
}

void apply_options(Json& root, const SceneRequest& request) {
  const Json frame_count = value_in(root, "animation", "frames");
  const Json checked_frames = value_in(root, "check", "frames");
  const std::string_view technique = requested_technique(request).name;
  for (Json* object : objects_in(root)) {
    if (request.technique && !object->contains("passes") && !object->contains("shader"))
      (*object)["technique"] = technique;
  }
  apply_shader_files(root, request);
  if (request.size) scale_intrinsics(root, *request.size);  // those of -D are for that size
  for (const std::string& assignment : request.overrides) apply_override(root, assignment);
  apply_object_options(root, request);
  apply_shader_values(root, request);
  apply_camera_options(root, request);
  if (request.size) set_value(root, "image", "size", {request.size->x, request.size->y});
  if (request.samples) set_value(root, "image", "samples", *request.samples);
  if (request.msaa) set_value(root, "image", "msaa", *request.msaa);
  if (request.background) set_value(root, "image", "background", *request.background);
  spell_out_backgrounds(root);
  if (request.fps) set_value(root, "animation", "fps", *request.fps);
  if (request.duration) set_value(root, "animation", "duration", *request.duration);
  if (request.environment) {
    set_value(root, "environment", "file",
              path_from_scene(*request.environment, "--environment", request));
  }
  if (request.turntable) {
    set_value(root, "animation", "frames", *request.turntable);
    set_value(root, "animation", "turntable", true);
  }
  if (request.seed) set_value(root, "animation", "seed", *request.seed);
  if (request.elevations)
    set_value(root, "animation", "elevations", {request.elevations->x, request.elevations->y});
  if (request.studio) apply_studio(root);
  hold_scene_still(root, request);
  // The file's choice of frames to check was made for the file's own length.
  const bool has_new_length = value_in(root, "animation", "frames") != frame_count ||
                              request.views || request.cameras || request.animation ||
                              request.duration ||
                              (request.fps && !value_in(root, "animation", "duration").is_null());
  if (has_new_length && value_in(root, "check", "frames") == checked_frames)
    erase_value(root, "check", "frames");
}

}  // namespace rc
