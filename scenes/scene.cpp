#include "scenes/scene.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/blame.h"
#include "scenes/document/request.h"
#include "scenes/read/scene_reader.h"
#include "scenes/scene_data.h"

namespace rc {
namespace {

Scene scene_of(std::unique_ptr<Document> document, const SceneRequest& request) {
  const auto data = std::make_shared<Scene::Data>();
  data->document = std::move(document);
  data->will_be_nudged = request.will_be_nudged;
  Assets assets(request.input.value_or("").parent_path(), request.asset_rules);
  assets.unless_changed([&] { read_scene(*data, assets); });

  if (request.technique && std::ranges::none_of(data->objects, &Object::has_named_technique)) {
    data->document->root().warn(
        R"(--technique changes nothing, since every object has "passes" or a "shader")");
  }
  if ((request.wants_depth || request.wants_normals) && are_all_screens(data->objects)) {
    data->document->root().warn("without a mesh, depth and normals are those of a flat screen");
  }
  if (request.wants_depth || request.wants_normals || request.wants_ids) {
    data->gbuffer = GBuffer{request.wants_depth, request.wants_normals, request.wants_ids};
    data->lists_gbuffer_draws = request.lists_gbuffer_draws;
  }
  data->hash = data->document->hash();
  data->values = data->document->values();
  data->assets = assets.record();
  data->assets.has_inexact_names |= data->document->has_inexact_names();
  if (!data->has_fitted_camera) data->assets.models.clear();
  const std::vector<std::string>& warnings = data->document->warnings();
  data->warnings.insert(data->warnings.end(), warnings.begin(), warnings.end());

  Scene scene(data);
  scene.frame(0);  // what GL would reject is an error now, not halfway through a batch
  return scene;
}

// Puts the scene's name in front of any InputError from `action`, and the frame behind it.
template <class Action>
auto in_frame(const Scene::Data& scene, int index, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}{}", scene.document->name(), error.what(),
                                 index == 0 ? "" : fmt::format(" (in frame {})", index)));
  }
}

}  // namespace

int Scene::frame_count() const { return data_->timeline.frames; }

Frame Scene::frame(int index) const {
  return in_frame(*data_, index, [&] {
    Frame frame = build_frame(*data_, index);
    validate(frame);
    return frame;
  });
}

FrameCamera Scene::camera(int index) const {
  const Camera camera = data_->camera.at(data_->timeline.time_of(index));
  const auto axes = [&] { return axes_of(camera); };
  dmat4 pose(in_frame(*data_, index, [&] { return blame_place("camera", axes); }));
  pose[3] = dvec4(*camera.position, 1);
  return {camera.size, intrinsics_of(camera), distortion_of(camera),
          pose,        camera.ortho,          *camera.near,
          *camera.far};
}

std::optional<Lens> Scene::lens(int index) const {
  const Camera camera = data_->camera.at(data_->timeline.time_of(index));
  return in_frame(*data_, index,
                  [&] { return blame_place("camera", [&] { return lens_of(camera); }); });
}

std::vector<std::string> Scene::part_names() const {
  std::vector<std::string> names;
  for (const Object& object : data_->objects) {
    for (const ModelGeometry::Part& part : object.asset->all_parts()) {
      const std::string& own = part.name;
      names.push_back(own.empty() ? object.label : fmt::format("{}/{}", object.label, own));
    }
  }
  return names;
}

double Scene::fps() const { return data_->timeline.fps; }
std::string Scene::text() const { return data_->document->text(); }
const std::string& Scene::hash() const { return data_->hash; }
const std::string& Scene::values() const { return data_->values; }
const AssetRecord& Scene::assets() const { return data_->assets; }
const CheckSettings& Scene::check_settings() const { return data_->check; }
const std::vector<std::string>& Scene::warnings() const { return data_->warnings; }

Scene load_scene(const SceneRequest& request) { return OpenScene(request).load(); }

Scene parse_scene(std::string_view text, const SceneRequest& request) {
  return scene_of(open_document(text, request), request);
}

OpenScene::OpenScene(SceneRequest request)
    : request_(std::move(request)), document_(open_document(request_)) {}
OpenScene::~OpenScene() = default;

std::string OpenScene::hash() const { return document_->hash(); }
std::optional<int> OpenScene::frame_count() const { return stated_frame_count(document_->root()); }
Scene OpenScene::load() && { return scene_of(std::move(document_), request_); }

}  // namespace rc
