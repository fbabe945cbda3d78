#include "scenes/scene.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/frame_list.h"
#include "base/limits.h"
#include "scenes/cameras/camera_fit.h"
#include "scenes/document/request.h"
#include "scenes/lights.h"
#include "scenes/objects/overlay.h"
#include "scenes/read/object_reader.h"
#include "scenes/read/values.h"

namespace rc {

struct Timeline {
  int frames = 1;
  bool loop = true;
  bool turntable = false;
  double fps = 30;
};

struct Scene::Data {
  std::unique_ptr<Document> document;
  Frame image;  // without draws
  Timeline timeline;
  Animated<Camera> camera;
  Animated<dvec4> ambient = dvec4(0.2);
  Animated<std::vector<WorldLight>> lights = std::vector<WorldLight>(1);
  std::vector<Object> objects;
  std::optional<dvec3> pivot;  // of the turntable
  std::vector<Animated<Overlay>> overlays;
  CheckSettings check;
  std::string hash;
  std::string values;
  std::map<std::string, std::string> asset_hashes;
  std::set<std::filesystem::path> asset_files;
  std::vector<std::string> warnings;

  double aspect() const { return static_cast<double>(image.size.x) / image.size.y; }
};

namespace {

int read_sample_grid(const Node& node) {
  for (int grid = 1; grid <= 4; ++grid) {
    if (node.number() == grid * grid) return grid;
  }
  node.fail_expecting("1, 4, 9 or 16");
}

Frame read_image_section(const Node& node) {
  const auto read_size = [](const Node& size) {
    return read_integer_pair(size, 1, limits::image_side);
  };
  Frame frame = Section<Frame>(node)
                    .field("size", &Frame::size, read_size)
                    .field("background", &Frame::background, read_fixed_color)
                    .field("samples", &Frame::sample_grid, read_sample_grid)
                    .finish()
                    .initial();
  Frame empty = frame;
  empty.add_picture_pass();
  node.blame([&] { validate(empty); });
  return frame;
}

auto integer_between(int lowest, int highest) {
  return [=](const Node& node) { return read_integer(node, lowest, highest); };
}

Timeline read_timeline(const Node& node) {
  return Section<Timeline>(node)
      .field("frames", &Timeline::frames, integer_between(1, limits::frames))
      .field("loop", &Timeline::loop)
      .field("turntable", &Timeline::turntable)
      .finish()
      .initial();
}

// As for --frames, or one number, or a list of either.
std::vector<int> read_frame_list(const Node& node, int frame_count) {
  std::string list;
  for (const Node& item : node.is_list() ? node.list() : std::vector{node}) {
    if (!list.empty()) list += ',';
    list += item.is_number() ? fmt::format("{}", item.number()) : item.string();
  }
  return node.blame([&] { return parse_frame_list(list, frame_count); });
}

CheckSettings read_check(const std::optional<Node>& node, int frame_count) {
  CheckSettings all{parse_frame_list(fmt::format("0..{}", frame_count - 1), frame_count)};
  if (!node) return all;
  return Section<CheckSettings>(*node, all)
      .field("frames", &CheckSettings::frames,
             [&](const Node& list) { return read_frame_list(list, frame_count); })
      .field("tolerance", &CheckSettings::tolerance, integer_between(0, 255))
      .field("outliers", &CheckSettings::outliers,
             integer_between(0, limits::sample_side * limits::sample_side))
      .finish()
      .initial();
}

void read_sections(Scene::Data& scene, Assets& assets) {
  Fields root(scene.document->root());
  const auto schema = root.find("$schema");
  const auto version = root.find("version");
  const auto image = root.find("image");
  const auto animation = root.find("animation");
  const auto camera = root.find("camera");
  const auto ambient = root.find("ambient");
  const auto lights = root.find("lights");
  const auto definitions = root.find("textures");
  const auto objects = root.find("objects");
  const auto overlays = root.find("overlays");
  const auto check = root.find("check");
  if (version && version->number() != 1) {
    version->fail_expecting("1, the version this program reads");
  }
  root.refuse_others();
  if (schema && !schema->is_string()) schema->fail_expecting("a path or an address");

  if (image) scene.image = read_image_section(*image);
  if (animation) scene.timeline = read_timeline(*animation);
  if (camera) scene.camera = read_camera(*camera);
  if (ambient) scene.ambient = read_color(*ambient);
  if (lights) scene.lights = read_lights(*lights);
  scene.check = read_check(check, scene.timeline.frames);

  TextureLibrary textures(assets);
  MeshLibrary meshes(assets, scene.warnings);
  if (definitions) textures.define(*definitions);
  const bool has_light = !scene.lights.initial().empty();
  if (objects) scene.objects = read_objects(*objects, meshes, textures, has_light);
  if (overlays) scene.overlays = read_overlays(*overlays, textures);
}

Scene scene_of(std::unique_ptr<Document> document, const SceneRequest& request) {
  const auto data = std::make_shared<Scene::Data>();
  data->document = std::move(document);
  Assets assets(request.input.value_or("").parent_path(), request.asset_rules);
  read_sections(*data, assets);

  if (request.technique && std::ranges::none_of(data->objects, &Object::technique)) {
    data->document->root().warn("--technique changes nothing, since every object has \"passes\"");
  }

  Subject subject{data->objects, data->timeline.frames == 1};
  if (data->timeline.turntable) data->pivot = subject.pivot = bounds_of(subject).centre();
  data->camera = fit_camera(std::move(data->camera), subject, data->aspect());
  data->hash = data->document->hash();
  data->values = data->document->values();
  data->asset_hashes = assets.hashes();
  data->asset_files = assets.files();
  const std::vector<std::string>& warnings = data->document->warnings();
  data->warnings.insert(data->warnings.end(), warnings.begin(), warnings.end());

  Scene scene(data);
  scene.frame(0);  // what GL would reject is an error now, not halfway through a batch
  return scene;
}

View view_of(const Scene::Data& scene, int index) {
  const Timeline& timeline = scene.timeline;
  const int steps = timeline.loop ? timeline.frames : std::max(timeline.frames - 1, 1);
  View view{.time = static_cast<double>(index) / steps, .is_opaque = scene.image.is_opaque()};
  if (scene.pivot) {
    view.turntable = rotation(360.0 * index / timeline.frames, {0, 1, 0});
    view.turntable[3] = dvec4(*scene.pivot - glm::dmat3(view.turntable) * *scene.pivot, 1);
  }
  try {
    look_through(scene.camera.at(view.time), scene.aspect(), view);
  } catch (const InputError& error) {
    throw InputError(fmt::format("camera: {}", error.what()));
  }
  view.lights = std::make_shared<const Lights>(
      Lights{scene.ambient.at(view.time), lights_in_eye_space(scene.lights.at(view.time), view)});
  return view;
}

}  // namespace

int Scene::frame_count() const { return data_->timeline.frames; }

Frame Scene::frame(int index) const {
  try {
    const View view = view_of(*data_, index);
    Frame frame = data_->image;
    DrawList draws(data_->objects.size() + data_->overlays.size());
    for (const Object& object : data_->objects) draw_object(object, view, draws);
    for (std::size_t i = 0; i < data_->overlays.size(); ++i) {
      draw_overlay(data_->overlays[i].at(view.time), i, draws);
    }
    frame.add_picture_pass(draws.take());
    validate(frame);
    return frame;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}{}", data_->document->name(), error.what(),
                                 index == 0 ? "" : fmt::format(" (in frame {})", index)));
  }
}

FrameCamera Scene::camera(int index) const {
  const View view = view_of(*data_, index);
  const Camera camera = data_->camera.at(view.time);
  const glm::dvec2 half = glm::dvec2(data_->image.size) / 2.0;
  const double focal = half.y * cos_degrees(camera.fov / 2) / sin_degrees(camera.fov / 2);
  dmat4 pose = view.eye_to_world;
  for (int axis = 0; axis < 3; ++axis) pose[axis] /= view.unit;
  return {data_->image.size, {focal, focal, half}, pose, camera.ortho, *camera.near, *camera.far};
}

std::vector<std::string> Scene::part_names() const {
  std::vector<std::string> names;
  for (const Object& object : data_->objects) {
    for (const Part& part : object.parts) names.push_back(object.label + part.name);
  }
  return names;
}

double Scene::fps() const { return data_->timeline.fps; }

std::string Scene::text() const { return data_->document->text(); }
const std::string& Scene::hash() const { return data_->hash; }
const std::string& Scene::values() const { return data_->values; }
const std::map<std::string, std::string>& Scene::asset_hashes() const {
  return data_->asset_hashes;
}
const std::set<std::filesystem::path>& Scene::asset_files() const { return data_->asset_files; }
const CheckSettings& Scene::check_settings() const { return data_->check; }
const std::vector<std::string>& Scene::warnings() const { return data_->warnings; }

Scene load_scene(const SceneRequest& request) { return scene_of(open_document(request), request); }

Scene parse_scene(std::string_view text, const SceneRequest& request) {
  return scene_of(open_document(text, request), request);
}

}  // namespace rc
