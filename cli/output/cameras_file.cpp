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

OutputJson size_keys(const FrameCamera& camera) {
  return {{"w", camera.size.x}, {"h", camera.size.y}};
}

// An orthographic camera has no intrinsics, so that a reader which knows only pinholes fails.
OutputJson lens_keys(const FrameCamera& camera) {
  OutputJson json = size_keys(camera);
  if (camera.ortho) {
    json["ortho"] = *camera.ortho;
    return json;
  }
  json["camera_angle_x"] = 2 * std::atan(camera.size.x / (2 * camera.intrinsics[0]));
  json["fl_x"] = camera.intrinsics[0];
  json["fl_y"] = camera.intrinsics[1];
  json["cx"] = camera.intrinsics[2];
  json["cy"] = camera.intrinsics[3];
  // instant-ngp takes k3 for p1, unless that is given too.
  if (const Distortion& d = camera.distortion; d != Distortion())
    json.update({{"k1", d.k1}, {"k2", d.k2}, {"k3", d.k3}, {"p1", d.p1}, {"p2", d.p2}});
  return json;
}

// Under these names, NeRF's loader and those after it read only `camera_angle_x` of the lens, and
// add ".png" to each `file_path`.
bool is_nerf_synthetic(const OutputPlan& plan) {
  const std::filesystem::path name = plan.cameras->filename();
  return name == "transforms_train.json" || name == "transforms_val.json" ||
         name == "transforms_test.json";
}

bool is_told_by_its_angle(const FrameCamera& camera) {
  const dvec4 plain(camera.intrinsics[0], camera.intrinsics[0], glm::dvec2(camera.size) / 2.0);
  return !camera.ortho && camera.distortion == Distortion() &&
         glm::distance(camera.intrinsics, plain) < 0.01;
}

std::string as_file_path(std::string picture, const OutputPlan& plan) {
  if (is_nerf_synthetic(plan) && picture.ends_with(".png")) picture.resize(picture.size() - 4);
  return picture;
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

OutputJson frame_paths(int frame, const OutputPlan& plan) {
  OutputJson json;
  for (const Output& output : plan.outputs) {
    const std::string path = path_from_cameras(output.path.of_frame(frame), plan);
    require_utf8(path);
    if (output.content == Content::color) {
      json["file_path"] = as_file_path(path, plan);
    } else {
      json[fmt::format("{}_file_path", name_of(output.content))] = path;
    }
    if (output.content == Content::depth && output.format == FileFormat::png)
      json["depth_path"] = path;  // instant-ngp's name
  }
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
  OutputJson expected = lens_keys(camera);
  expected["k1"] = expected.value("k1", OutputJson());  // also if only the file distorts
  expected.erase("camera_angle_x");  // the C library's, and so not the same everywhere
  expected["transform_matrix"] = matrix_rows(camera.pose);
  return std::ranges::all_of(expected.get_ref<const OutputJson::object_t&>(), [&](const auto& key) {
    return entry.value(key.first, file.value(key.first, OutputJson())) == key.second;
  });
}

OutputJson paths_in(const OutputJson& entry, const std::string& picture) {
  OutputJson paths;
  for (const auto& [key, value] : entry.items()) {
    if (key.ends_with("_path")) paths[key] = value;
  }
  paths["file_path"] = picture;
  return paths;
}

// The paths in `file` of the frames that this run leaves alone.
std::map<int, OutputJson> paths_to_keep(const OutputJson& file, const Scene& scene,
                                        std::span<const int> chosen, const OutputPlan& plan) {
  if (std::ssize(chosen) == scene.frame_count() || !file.contains("frames")) return {};
  const auto name_of_picture = [&](int frame) {
    return as_file_path(path_from_cameras(plan.outputs.front().path.of_frame(frame), plan), plan);
  };
  std::map<std::string, int> frames;
  for (int frame = 0; frame < scene.frame_count(); ++frame) frames[name_of_picture(frame)] = frame;
  for (const int frame : chosen) frames[name_of_picture(frame)] = frame;

  std::map<int, OutputJson> kept;
  for (const OutputJson& entry : file["frames"]) {
    const bool is_named = entry.contains("file_path") && entry["file_path"].is_string();
    const auto found = frames.find(is_named ? as_file_path(entry["file_path"], plan) : "");
    if (found != frames.end() && std::ranges::binary_search(chosen, found->second)) continue;
    if (found == frames.end() || !describes(file, entry, scene.camera(found->second))) {
      throw InputError(fmt::format(
          "{}: has the cameras of other pictures, which would be lost; leave out --frames to "
          "replace it, or choose another name",
          plan.cameras->string()));
    }
    kept[found->second] = paths_in(entry, found->first);
  }
  return kept;
}

bool has_integer_depths(const std::map<int, OutputJson>& entries) {
  return std::ranges::any_of(entries,
                             [](const auto& entry) { return entry.second.contains("depth_path"); });
}

// nerfstudio takes a value at the top for every frame's, so only what they all share goes there.
OutputJson shared_keys(const Scene& scene, std::span<const int> frames) {
  for (const auto keys_of : {lens_keys, size_keys}) {
    OutputJson first = keys_of(scene.camera(frames[0]));
    if (std::ranges::all_of(frames, [&](int i) { return keys_of(scene.camera(i)) == first; }))
      return first;
  }
  return OutputJson::object();
}

}  // namespace

CamerasFile cameras_file(const Scene& scene, std::span<const int> chosen, const OutputPlan& plan,
                         double depth_scale) {
  const OutputJson earlier = earlier_cameras(*plan.cameras);
  std::map<int, OutputJson> entries = paths_to_keep(earlier, scene, chosen, plan);
  OutputJson depth_unit;
  if (has_integer_depths(entries)) depth_unit = earlier.value("integer_depth_scale", OutputJson());
  if (frame_paths(chosen[0], plan).contains("depth_path")) {
    if (!depth_unit.is_null() && depth_unit != 1 / depth_scale) {
      throw InputError(fmt::format(
          "{}: the other frames' depths have another --depth-scale; give theirs, or leave out "
          "--frames",
          plan.cameras->string()));
    }
    depth_unit = 1 / depth_scale;
  }
  for (const int frame : chosen) entries[frame] = frame_paths(frame, plan);

  CamerasFile file;
  file.frames.reserve(entries.size());
  for (const auto& entry : entries) file.frames.push_back(entry.first);
  const OutputJson shared = shared_keys(scene, file.frames);
  const bool shares_lens = shared.contains("fl_x") || shared.contains("ortho");
  OutputJson json{{"render-cube", blank_seal()}};
  json.update(shared);
  if (!depth_unit.is_null()) json["integer_depth_scale"] = depth_unit;
  json["parts"] = scene.part_names();
  for (auto& [frame, entry] : entries) {
    const FrameCamera camera = scene.camera(frame);
    entry["transform_matrix"] = matrix_rows(camera.pose);
    entry["near"] = camera.near;
    entry["far"] = camera.far;
    if (!shares_lens || camera.ortho) entry.update(lens_keys(camera));
    if (camera.distortion != Distortion()) json["camera_model"] = "OPENCV";
  }
  for (auto& entry : entries) json["frames"].push_back(std::move(entry.second));
  file.text = json_text(json);
  if (is_nerf_synthetic(plan) &&
      !(shares_lens && is_told_by_its_angle(scene.camera(file.frames[0])))) {
    file.warning = fmt::format(
        "{}: under this name, NeRF and nerfstudio assume one centred lens with square pixels and "
        "no distortion; for nerfstudio, name it transforms.json",
        plan.cameras->string());
  }
  return file;
}

std::string path_from_cameras(const std::filesystem::path& output, const OutputPlan& plan) {
  const auto folder = absolute(*plan.cameras).lexically_normal().parent_path();
  return absolute(output).lexically_normal().lexically_relative(folder);
}

}  // namespace rc::cli
