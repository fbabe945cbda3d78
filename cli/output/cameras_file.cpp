#include "cli/output/cameras_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "base/errors.h"
#include "base/files.h"
#include "base/json_output.h"
#include "base/text.h"
#include "cli/output/record.h"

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

OutputJson matrix_rows(const dmat4& matrix) {
  OutputJson rows;
  for (int i = 0; i < 4; ++i) rows.push_back(json_array(glm::transpose(matrix)[i]));
  return rows;
}

void require_utf8(const OutputJson& path) try {
  path.dump();
} catch (const OutputJson::type_error&) {
  throw InputError(fmt::format("--save-cameras: JSON cannot name {}, which is not UTF-8; rename it",
                               shell_quote(path.get<std::string>())));
}

OutputJson frame_entry(int frame, const FrameCamera& camera, const OutputPlan& plan) {
  OutputJson json;
  for (const Output& output : plan.outputs) {
    const std::string key = output.content == Content::color
                                ? "file_path"
                                : fmt::format("{}_file_path", name_of(output.content));
    json[key] = path_from_cameras(output.path.of_frame(frame), plan);
    require_utf8(json[key]);
  }
  json["transform_matrix"] = matrix_rows(camera.pose);
  json["near"] = camera.near;
  json["far"] = camera.far;
  return json;
}

// Null if there is none. Only a file that we wrote can be made again.
OutputJson earlier_cameras(const std::filesystem::path& path) {
  std::error_code ignored;
  if (path == "-" || is_stream(path) || !is_regular_file(path, ignored) ||
      is_empty(path, ignored)) {
    return {};
  }
  const std::string text = read_file(path);
  if (!has_seal(text)) {
    throw InputError(fmt::format(
        "{}: will not write over a file that --save-cameras did not write; choose another name",
        path.string()));
  }
  return OutputJson::parse(text, nullptr, false);
}

// An entry's own lens overrules the file's.
bool describes(const OutputJson& file, const OutputJson& entry, const FrameCamera& camera) {
  OutputJson expected{{"w", camera.size.x}, {"h", camera.size.y}};
  add_lens(expected, camera);
  expected.erase("camera_angle_x");  // the C library's, and so not the same everywhere
  expected["transform_matrix"] = matrix_rows(camera.pose);
  return std::ranges::all_of(expected.get_ref<const OutputJson::object_t&>(), [&](const auto& key) {
    return entry.value(key.first, file.value(key.first, OutputJson())) == key.second;
  });
}

// The entries of `file` for the pictures that this run leaves alone, by their frames.
std::map<int, OutputJson> entries_to_keep(const OutputJson& file, const Scene& scene,
                                          std::span<const int> chosen, const OutputPlan& plan) {
  if (std::ssize(chosen) == scene.frame_count() || !file.contains("frames")) return {};
  const auto name_of_picture = [&](int frame) {
    return path_from_cameras(plan.outputs.front().path.of_frame(frame), plan);
  };
  std::map<OutputJson, int> frames;
  for (int frame = 0; frame < scene.frame_count(); ++frame) frames[name_of_picture(frame)] = frame;
  for (const int frame : chosen) frames[name_of_picture(frame)] = frame;

  std::map<int, OutputJson> kept;
  for (const OutputJson& entry : file["frames"]) {
    const auto found = frames.find(entry.contains("file_path") ? entry["file_path"] : nullptr);
    if (found != frames.end() && std::ranges::binary_search(chosen, found->second)) continue;
    if (found == frames.end() || !describes(file, entry, scene.camera(found->second))) {
      throw InputError(fmt::format(
          "{}: has the cameras of other pictures, which would be lost; leave out --frames to "
          "replace it, or choose another name",
          plan.cameras->string()));
    }
    kept[found->second] = entry;
  }
  return kept;
}

}  // namespace

CamerasFile cameras_file(const Scene& scene, std::span<const int> chosen, const OutputPlan& plan) {
  std::map<int, OutputJson> entries =
      entries_to_keep(earlier_cameras(*plan.cameras), scene, chosen, plan);
  for (const int frame : chosen) entries[frame] = frame_entry(frame, scene.camera(frame), plan);
  std::vector<int> frames;
  frames.reserve(entries.size());
  for (const auto& entry : entries) frames.push_back(entry.first);

  const FrameCamera first = scene.camera(frames[0]);
  const bool lens_varies = std::ranges::any_of(
      frames, [&](int frame) { return scene.camera(frame).intrinsics != first.intrinsics; });
  OutputJson json{{"render-cube", blank_seal()}, {"w", first.size.x}, {"h", first.size.y}};
  add_lens(json, first);
  json["parts"] = scene.part_names();
  for (auto& [frame, entry] : entries) {
    const FrameCamera camera = scene.camera(frame);
    if (lens_varies || camera.ortho) add_lens(entry, camera);
    json["frames"].push_back(std::move(entry));
  }
  return {json_text(json), frames};
}

std::string path_from_cameras(const std::filesystem::path& output, const OutputPlan& plan) {
  const auto folder = absolute(*plan.cameras).lexically_normal().parent_path();
  return absolute(output).lexically_normal().lexically_relative(folder);
}

}  // namespace rc::cli
