#include "scenes/cameras/camera_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/limits.h"
#include "base/text.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

using Axis = CameraFile::Axis;
using Entry = CameraFile::Entry;

struct AxisKeys {
  std::string_view side, centre, focal, degrees, radians;
};

constexpr AxisKeys width_keys{"w", "cx", "fl_x", "x_fov", "camera_angle_x"};
constexpr AxisKeys height_keys{"h", "cy", "fl_y", "y_fov", "camera_angle_y"};

struct DistortionTerm {
  std::string_view key;
  double Distortion::*member;  // null if it cannot be drawn
};

// nerfstudio's `distortion_params` lists the first six.
constexpr auto distortion_terms = std::to_array<DistortionTerm>({{"k1", &Distortion::k1},
                                                                 {"k2", &Distortion::k2},
                                                                 {"k3", &Distortion::k3},
                                                                 {"k4", nullptr},
                                                                 {"p1", &Distortion::p1},
                                                                 {"p2", &Distortion::p2},
                                                                 {"k5", nullptr},
                                                                 {"k6", nullptr}});

// COLMAP's names, of the models that those terms describe.
constexpr std::array<std::string_view, 6> drawn_lens_models{
    "simple_pinhole", "pinhole", "simple_radial", "radial", "opencv", "full_opencv"};

[[noreturn]] void refuse_lens(const Node& node, std::string_view what) {
  node.fail(fmt::format(
      "cannot draw {}, but only a perspective camera with OpenCV's k1, k2, k3, p1 and p2; "
      "undistort the dataset first",
      what));
}

void refuse_other_lens_models(Fields& fields) {
  const auto model = fields.find("camera_model");
  if (model && std::ranges::count(drawn_lens_models, lower_case(model->string())) == 0)
    refuse_lens(*model, in_quotes(model->string()));
  // instant-ngp's.
  for (const char* key :
       {"is_fisheye", "ftheta_p0", "latlong", "equirectangular", "orthographic"}) {
    const auto sign = fields.find(key);
    if (sign && (!sign->is_boolean() || sign->boolean())) refuse_lens(*sign, "such a lens");
  }
}

void read_distortion(Fields& fields, std::optional<Distortion>& distortion) {
  const auto model = fields.find("camera_model");
  if (model && lower_case(model->string()).ends_with("pinhole")) distortion.reset();
  const auto set = [&](const DistortionTerm& term, const Node& value) {
    if (term.member != nullptr) {
      if (!distortion) distortion.emplace();
      (*distortion).*term.member = value.number();
    } else if (value.number() != 0) {
      refuse_lens(value, term.key);
    }
  };
  for (const DistortionTerm& term : distortion_terms) {
    if (const auto value = fields.find(term.key)) set(term, *value);
  }
  if (const auto params = fields.find("distortion_params")) {
    const std::vector<Node> values = params->list(6, 6, "numbers, [k1, k2, k3, k4, p1, p2]");
    for (std::size_t i = 0; i < values.size(); ++i) set(distortion_terms[i], values[i]);
  }
}

std::optional<double> find_number(Fields& fields, std::string_view key, const Range& range) {
  const auto node = fields.find(key);
  return node ? std::optional(range.read(*node)) : std::nullopt;
}

// The file's side and centre stand in for those that a frame lacks, but not its focal length.
Axis read_axis(Fields& fields, const AxisKeys& keys, const Axis& common) {
  Axis axis{.side = find_number(fields, keys.side, {1, limits::image_side}),
            .centre = find_number(fields, keys.centre, any_number),
            .focal = find_number(fields, keys.focal, positive),
            .fov = find_number(fields, keys.degrees, {0, 180, true})};
  const auto radians = find_number(fields, keys.radians, {0, std::numbers::pi, true});
  if (radians && !axis.fov) axis.fov = *radians * 180 / std::numbers::pi;
  if (!axis.side) axis.side = common.side;
  if (!axis.centre && common.centre)
    axis.centre = *common.centre * (common.side ? *axis.side / *common.side : 1);
  return axis;
}

void inherit_lens(const Axis& common, Axis& axis) {
  axis.focal = common.focal;
  axis.fov = common.fov;
}

Entry read_lens(const Node& node, const Entry& common) {
  Fields fields(node);
  refuse_other_lens_models(fields);
  Entry entry{.x = read_axis(fields, width_keys, common.x),
              .y = read_axis(fields, height_keys, common.y),
              .distortion = common.distortion,
              .ortho = find_number(fields, "ortho", positive),
              .near = find_number(fields, "near", any_number),
              .far = find_number(fields, "far", any_number)};
  read_distortion(fields, entry.distortion);
  if (!entry.near) entry.near = common.near;
  if (!entry.far) entry.far = common.far;
  // A frame's focal length along one axis, in any spelling, replaces the file's along both.
  if (!entry.x.has_lens() && !entry.y.has_lens() && !entry.ortho) {
    inherit_lens(common.x, entry.x);
    inherit_lens(common.y, entry.y);
    entry.ortho = common.ortho;
  }
  return entry;
}

dmat4 read_transform_matrix(const Node& node) {
  dmat4 rows(1);
  int i = 0;
  for (const Node& row : node.list(3, 4, "rows")) rows[i++] = read_fixed_vector(row, 4);
  return node.blame([&] { return rigid_pose(glm::transpose(rows)); });
}

double focal_length_of(const Axis& axis, double side) {
  return axis.focal ? *axis.focal : focal_length(*axis.fov, side);
}

}  // namespace

std::optional<ivec2> CameraFile::Entry::size() const {
  if (!x.side || !y.side) return std::nullopt;
  return ivec2(std::lround(*x.side), std::lround(*y.side));
}

void CameraFile::set(Camera& camera, int frame) const {
  const Entry& entry = frames[frame];
  camera.pose = entry.pose;
  if (!camera.near) camera.near = entry.near;
  if (!camera.far) camera.far = entry.far;
  if (!camera.distortion) camera.distortion = entry.distortion;
  if (entry.ortho) camera.ortho = entry.ortho;
  if (const auto own = entry.size(); own && own != size()) {
    const auto longer = [](ivec2 sides) -> double { return std::max(sides.x, sides.y); };
    const double scale = size() ? longer(camera.size) / longer(*size()) : 1;
    camera.size = glm::clamp(glm::round(glm::dvec2(*own) * scale), 1.0, 1e9);
  }

  if (!entry.x.has_lens() && !entry.y.has_lens()) return;
  const glm::dvec2 sides(entry.x.side.value_or(camera.size.x),
                         entry.y.side.value_or(camera.size.y));
  const double fx =
      entry.x.has_lens() ? focal_length_of(entry.x, sides.x) : focal_length_of(entry.y, sides.y);
  const glm::dvec2 focal(fx, entry.y.has_lens() ? focal_length_of(entry.y, sides.y) : fx);
  const glm::dvec2 centre(entry.x.centre.value_or(sides.x / 2),
                          entry.y.centre.value_or(sides.y / 2));
  const glm::dvec2 scale = glm::dvec2(camera.size) / sides;
  camera.intrinsics = dvec4(focal * scale, centre * scale);
}

CameraFile read_camera_file(const std::filesystem::path& path, Assets& assets) {
  const std::unique_ptr<Document> document = parse_document(assets.read(path), path);
  const Node root = document->root();
  const auto frames = Fields(root).find("frames");
  if (!frames) root.fail(R"(needs "frames", each with a "transform_matrix")");
  const Entry common = read_lens(root, {});
  CameraFile file;
  for (const Node& frame : frames->list(1, limits::frames, "frames")) {
    const auto matrix = Fields(frame).find("transform_matrix");
    if (!matrix) frame.fail(R"(needs a "transform_matrix")");
    file.frames.emplace_back(read_lens(frame, common)).pose = read_transform_matrix(*matrix);
  }
  return file;
}

}  // namespace rc
