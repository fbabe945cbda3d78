#include "cli/output/cameras_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "cli/output/record.h"
#include "golden/report/json.h"

namespace rc::cli {
namespace {

// An orthographic camera has no intrinsics, so that a reader which knows only pinholes fails.
void add_lens(OutputJson& json, const FrameCamera& camera) {
  if (camera.ortho) {
    json["ortho"] = *camera.ortho;
    return;
  }
  json["camera_angle_x"] = 2 * std::atan(camera.size.x / (2 * camera.intrinsics[0]));
  json["fl_x"] = camera.intrinsics[0];
  json["fl_y"] = camera.intrinsics[1];
  json["cx"] = camera.intrinsics[2];
  json["cy"] = camera.intrinsics[3];
}

OutputJson frame_entry(int frame, const FrameCamera& camera, const OutputPlan& plan) {
  OutputJson json;
  for (const Output& output : plan.outputs) {
    const std::string key = output.content == Content::color
                                ? "file_path"
                                : fmt::format("{}_file_path", name_of(output.content));
    json[key] = path_from_cameras(output.path.of_frame(frame), plan);
  }
  const dmat4 rows = glm::transpose(camera.pose);
  for (int i = 0; i < 4; ++i) json["transform_matrix"].push_back(json_array(rows[i]));
  json["near"] = camera.near;
  json["far"] = camera.far;
  return json;
}

}  // namespace

std::string cameras_file(const Scene& scene, std::span<const int> frames, const OutputPlan& plan) {
  const FrameCamera first = scene.camera(frames[0]);
  const bool lens_varies = std::ranges::any_of(
      frames, [&](int frame) { return scene.camera(frame).intrinsics != first.intrinsics; });
  OutputJson json{{"render-cube", blank_seal()}, {"w", first.size.x}, {"h", first.size.y}};
  add_lens(json, first);
  json["parts"] = scene.part_names();
  for (const int frame : frames) {
    const FrameCamera camera = scene.camera(frame);
    OutputJson entry = frame_entry(frame, camera, plan);
    if (lens_varies || camera.ortho) add_lens(entry, camera);
    json["frames"].push_back(std::move(entry));
  }
  return json_text(json);
}

std::string path_from_cameras(const std::filesystem::path& output, const OutputPlan& plan) {
  const auto folder = absolute(*plan.cameras).lexically_normal().parent_path();
  return absolute(output).lexically_normal().lexically_relative(folder);
}

}  // namespace rc::cli
