#include "scenes/cameras/model_camera.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/read/values.h"

namespace rc {
namespace {

std::size_t find_model_camera(const Node& name, const std::vector<ModelCamera>& cameras) {
  if (cameras.empty()) name.fail("the first model has no cameras");
  const std::string wanted = read_name_or_index(name);
  const auto named = std::ranges::find(cameras, wanted, &ModelCamera::name);
  if (name.is_string() && named != cameras.end()) return named - cameras.begin();
  std::string list;
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    if (wanted == std::to_string(i)) return i;
    list += fmt::format("{}{} {}", i > 0 ? ", " : "", i, in_quotes(cameras[i].name));
  }
  name.fail(fmt::format("unknown camera {}; the first model has {}", in_quotes(wanted), list));
}

// The pose and the lengths are taken through `matrix`, which may scale and mirror them.
ModelCamera carried(ModelCamera camera, const dmat4& matrix) {
  dmat4 pose = matrix * camera.pose;
  const double scale = glm::length(pose[2]);
  for (std::optional<double>* length : {&camera.ortho, &camera.near, &camera.far}) {
    if (*length) **length *= scale;
  }
  pose[0] = dvec4(glm::cross(dvec3(pose[1]), dvec3(pose[2])), 0);
  pose[1] = dvec4(glm::cross(dvec3(pose[2]), dvec3(pose[0])), 0);
  camera.pose = rigid_pose(pose);
  return camera;
}

}  // namespace

std::function<void(Camera&, int)> model_camera(const Node& name, const Node& camera,
                                               std::span<const Object> objects,
                                               const Timeline& timeline) {
  const auto model = std::ranges::find_if(objects, [](const Object& o) { return o.is_model(); });
  if (model == objects.end()) name.fail(R"(needs an object whose mesh is a "file")");
  const std::size_t index = find_model_camera(name, model->asset->cameras);
  std::vector<ModelCamera> frames;
  for (int i = 0; i < (model->clip || model->transform.moves() ? timeline.frames : 1); ++i) {
    const PosedObject posed = pose_object(*model, timeline, i, dmat4(1));
    const auto& cameras = posed.moment ? posed.moment->cameras : model->asset->cameras;
    frames.push_back(name.blame([&] { return carried(cameras[index], posed.file_to_world()); }));
  }
  Fields given(camera);
  const bool has_lens = given.find("fov") || given.find("intrinsics") || given.find("ortho");
  return [frames, has_lens](Camera& result, int frame) {
    const ivec2 size = result.size;
    const ModelCamera& own = frames[std::min<std::size_t>(frame, frames.size() - 1)];
    result.pose = own.pose;
    if (has_lens) return;
    result.fov = own.fov;
    if (own.ortho) {
      result.ortho = 2 * *own.ortho * (own.spans_width ? 1.0 * size.y / size.x : 1);
    } else if (own.spans_width) {
      const double focal = focal_length(own.fov, size.x);
      result.intrinsics = dvec4(focal, focal, glm::dvec2(size) / 2.0);
    }
    if (!result.near) result.near = own.near;
    if (!result.far) result.far = own.far;
  };
}

}  // namespace rc
