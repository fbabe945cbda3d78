#include "scenes/cameras/camera_file.h"

#include <cmath>
#include <numbers>

#include "base/limits.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

CameraFile::Entry read_lens(const Node& node, CameraFile::Entry entry) {
  Fields fields(node);
  const auto read = [&](std::string_view key, std::optional<double>& value, const Range& range) {
    if (const auto member = fields.find(key)) value = range.read(*member);
  };
  constexpr Range side{1, limits::image_side};
  constexpr Range radians{0, std::numbers::pi, true};
  read("w", entry.w, side);
  read("h", entry.h, side);
  read("fl_x", entry.fl_x, positive);
  read("fl_y", entry.fl_y, positive);
  read("cx", entry.cx, any_number);
  read("cy", entry.cy, any_number);
  read("camera_angle_x", entry.camera_angle_x, radians);
  read("camera_angle_y", entry.camera_angle_y, radians);
  read("ortho", entry.ortho, positive);
  read("near", entry.near, any_number);
  read("far", entry.far, any_number);
  for (const char* key : {"k1", "k2", "k3", "k4", "p1", "p2"}) {
    const auto term = fields.find(key);
    if (!term || term->number() == 0) continue;
    term->warn("lens distortion is left out; the pictures are those of a pinhole camera");
    break;
  }
  const auto model = fields.find("camera_model");
  if (model && model->string() != "OPENCV" && !model->string().ends_with("PINHOLE")) {
    model->warn("the pictures are those of a pinhole camera");
  }
  return entry;
}

dmat4 read_transform_matrix(const Node& node) {
  dmat4 rows(1);
  int i = 0;
  for (const Node& row : node.list(3, 4, "rows")) rows[i++] = read_fixed_vector(row, 4);
  return node.blame([&] { return rigid_pose(glm::transpose(rows)); });
}

std::optional<double> focal_length(const std::optional<double>& radians, double side) {
  if (!radians) return std::nullopt;
  const double half = *radians * 90 / std::numbers::pi;
  return side / 2 * cos_degrees(half) / sin_degrees(half);
}

}  // namespace

void CameraFile::set(Camera& camera, int frame, ivec2 picture) const {
  const Entry& entry = frames[frame];
  camera.pose = entry.pose;
  if (!camera.near) camera.near = entry.near;
  if (!camera.far) camera.far = entry.far;
  if (entry.ortho) camera.ortho = entry.ortho;

  const glm::dvec2 sides(entry.w.value_or(picture.x), entry.h.value_or(picture.y));
  const auto fx = entry.fl_x ? entry.fl_x : focal_length(entry.camera_angle_x, sides.x);
  const auto fy = entry.fl_y ? entry.fl_y : focal_length(entry.camera_angle_y, sides.y);
  if (!fx && !fy) return;
  const glm::dvec2 focal(fx ? *fx : *fy, fy ? *fy : *fx);
  const glm::dvec2 centre(entry.cx.value_or(sides.x / 2), entry.cy.value_or(sides.y / 2));
  const glm::dvec2 scale = glm::dvec2(picture) / sides;
  camera.intrinsics = dvec4(focal * scale, centre * scale);
}

CameraFile read_camera_file(const std::filesystem::path& path, Assets& assets) {
  const std::unique_ptr<Document> document = parse_document(assets.read(path), path);
  const Node root = document->root();
  const auto frames = Fields(root).find("frames");
  if (!frames) root.fail(R"(needs "frames", each with a "transform_matrix")");
  const CameraFile::Entry common = read_lens(root, {});
  CameraFile file;
  for (const Node& frame : frames->list(1, limits::frames, "frames")) {
    const auto matrix = Fields(frame).find("transform_matrix");
    if (!matrix) frame.fail(R"(needs a "transform_matrix")");
    file.frames.emplace_back(read_lens(frame, common)).pose = read_transform_matrix(*matrix);
  }
  const CameraFile::Entry& first = file.frames[0];
  if (first.w && first.h) file.size = ivec2(std::lround(*first.w), std::lround(*first.h));
  file.warnings = document->warnings();
  return file;
}

}  // namespace rc
