#include "scenes/cameras/camera_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scenes/cameras/camera_fit.h"
#include "scenes/cameras/model_camera.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

struct WrittenCamera : Camera {
  std::optional<double> azimuth;
  std::optional<double> elevation;
};

Animated<dvec3> read_point(const Node& node) {
  Animated<dvec3> value;
  value.drive(read_vec3(node), [](dvec3& whole, const dvec4& part) { whole = part; });
  return value;
}

dmat4 read_pose(const Node& node) {
  const Animated<dmat4> matrix = read_matrix(node);
  if (matrix.moves()) node.fail(R"(cannot have keys; give them to "position" and "target")");
  return node.blame([&] { return rigid_pose(matrix.initial()); });
}

dvec4 read_intrinsics(const Node& node) {
  const std::vector<Node> list = node.list(4, 4, "numbers, [fx, fy, cx, cy]");
  return {positive.read(list[0]), positive.read(list[1]), list[2].number(), list[3].number()};
}

Animated<double> read_fill(const Node& node) { return Range{0.01, 100}(node); }

dvec3 bearing_of(double azimuth, double elevation) {
  const double level = cos_degrees(elevation);
  return {level * sin_degrees(azimuth), sin_degrees(elevation), level * cos_degrees(azimuth)};
}

void aim(Camera& camera, double azimuth, double elevation) {
  camera.bearing = bearing_of(azimuth, elevation);
  // The picture's top is toward greater elevation, which means something at the poles too.
  if (camera.up == dvec3(0, 1, 0)) camera.up = bearing_of(azimuth, elevation + 90);
}

// With a bearing, a ring that starts there. Otherwise a Fibonacci lattice over the whole sphere.
void place_view(Camera& camera, int index, int count) {
  constexpr double golden_angle = 137.50776405003785;
  if (camera.bearing) {
    const glm::dmat3 turn = rotation(360.0 * index / count, {0, 1, 0});
    camera.bearing = turn * *camera.bearing;
    camera.up = turn * camera.up;
    return;
  }
  const double height = 1 - (2.0 * index + 1) / count;
  camera.bearing = bearing_of(golden_angle * index, 0) * std::sqrt(1 - height * height);
  camera.bearing->y = height;
}

}  // namespace

CameraDraft read_camera(const Node& node, Assets& assets) {
  Section<WrittenCamera> section(node);
  CameraDraft draft{.node = node, .from_model = section.find("from_model")};
  const auto file = section.find("file");
  const auto ortho = section.find("ortho");
  const bool fits_ortho = ortho && ortho->is_boolean() && ortho->boolean();
  if (ortho && !ortho->is_boolean()) section.field("ortho", &Camera::ortho, positive);
  Animated<WrittenCamera> written = section.field("position", &Camera::position, read_point)
                                        .field("target", &Camera::target, read_point)
                                        .field("up", &Camera::up, read_point)
                                        .field("azimuth", &WrittenCamera::azimuth, any_number)
                                        .field("elevation", &WrittenCamera::elevation, any_number)
                                        .field("pose", &Camera::pose, read_pose)
                                        .field("fov", &Camera::fov, Range{0, 180, true})
                                        .field("intrinsics", &Camera::intrinsics, read_intrinsics)
                                        .field("fill", &Camera::fill, read_fill)
                                        .field("near", &Camera::near, any_number)
                                        .field("far", &Camera::far, any_number)
                                        .finish();
  section.refuse_both({"fov"}, {"intrinsics"});
  if (fits_ortho || written.initial().ortho) section.refuse_both({"fov", "intrinsics"}, {"ortho"});
  section.refuse_both({"position"}, {"azimuth", "elevation"});
  section.refuse_both({"position", "target", "up", "azimuth", "elevation"},
                      {"pose", "from_model", "file"});
  section.refuse_both({"pose", "from_model"}, {"file"});
  section.refuse_both({"pose"}, {"from_model"});

  const bool moves = written.moves();
  draft.camera.drive(std::move(written), [=](Camera& camera, const WrittenCamera& values) {
    camera = static_cast<const Camera&>(values);
    camera.fits_ortho = fits_ortho;
    if (!values.azimuth && !values.elevation) return;
    aim(camera, values.azimuth.value_or(0), values.elevation.value_or(0));
    camera.is_stepped = moves;
  });
  if (file) draft.file = file->blame([&] { return read_camera_file(file->file(), assets); });
  return draft;
}

void spread_views(CameraDraft& draft, const Node& views) {
  const Camera& camera = draft.camera.initial();
  if (camera.position || camera.pose || draft.from_model || draft.file) {
    views.fail("places the camera; take its own position, pose, from_model or file away");
  }
  draft.circles = true;
}

Animated<Camera> complete_camera(const CameraDraft& draft, std::span<const Object> objects,
                                 const Subject& subject, ivec2 size) {
  Animated<Camera> camera = draft.camera;
  const auto in_each_frame = [&](auto change) {
    camera.then(
        [change, timeline = subject.timeline](Camera& c, double time) {
          change(c, timeline.frame_at(time));
          c.is_stepped = true;
        },
        Animated<Camera>::Varies::yes);
  };
  if (draft.circles) {
    in_each_frame([count = subject.timeline.frames](Camera& c, int i) { place_view(c, i, count); });
  } else if (draft.file) {
    in_each_frame([file = *draft.file, size](Camera& c, int i) { file.set(c, i, size); });
  } else if (draft.from_model) {
    in_each_frame(model_camera(*draft.from_model, *draft.node, objects, subject.timeline, size));
  }
  const auto fit = [&] { return fit_camera(std::move(camera), subject, size); };
  return draft.node ? draft.node->blame(fit) : fit();
}

}  // namespace rc
