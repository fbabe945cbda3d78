#include "scenes/document/studio.h"

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "scenes/document/options.h"

namespace rc {
namespace {

constexpr double three_quarter_azimuth = 35;

// Sets `key`, unless the section has it or any of its `rivals`.
void fill_in(Json& section, const char* key, Json value,
             std::initializer_list<const char*> rivals = {}) {
  if (!section.is_object() && !section.is_null()) return;
  const auto has = [&](const char* name) { return section.contains(name); };
  if (!has(key) && std::ranges::none_of(rivals, has)) section[key] = std::move(value);
}

// False if there are no objects.
bool holds_for_all(const Json& root, bool (*holds)(const Json& object)) {
  return root.contains("objects") && !root["objects"].empty() &&
         std::ranges::all_of(root["objects"], holds);
}

void fill_in_light(Json& root) {
  const bool follows_camera = !has_many_cameras(root);
  Json& environment = root["environment"];
  fill_in(environment, "pattern", "studio", {"file", "color"});
  if (environment.contains("pattern") && follows_camera) fill_in(environment, "from_camera", true);
  fill_in(root, "lights", Json::array());
  fill_in(root, "model_lights", false);
}

void fill_in_camera(Json& root) {
  const bool has_views = root.contains("animation") && root["animation"].contains("views");
  Json& camera = root["camera"];
  if (!has_views) {
    fill_in(camera, "azimuth", three_quarter_azimuth, {"position", "pose", "from_model", "file"});
    fill_in(camera, "elevation", 20, {"position", "pose", "from_model", "file"});
  }
  fill_in(camera, "fov", 28, {"position", "pose", "from_model", "file", "ortho", "intrinsics"});
  if (camera.is_null()) root.erase("camera");
}

}  // namespace

void apply_studio(Json& root) {
  if (root.contains("objects") && root["objects"].is_array()) {
    for (Json& object : root["objects"]) fill_in(object, "technique", "pbr", {"passes", "shader"});
  }
  const bool has_meshes =
      !holds_for_all(root, [](const Json& object) { return !object.contains("mesh"); });
  if (has_meshes) fill_in_camera(root);
  Json& image = root["image"];
  fill_in(image, "background", "#00000000");
  if (!image.contains("samples") && !image.contains("msaa")) {
    fill_in(image, "samples", 4);
    fill_in(image, "msaa", 4);
  }
  if (!holds_for_all(root, [](const Json& object) { return object.contains("shader"); }))
    fill_in_light(root);
  // Its shadow would get into a dataset's masks.
  if (has_meshes && !has_many_cameras(root)) fill_in(root, "floor", true);
}

}  // namespace rc
