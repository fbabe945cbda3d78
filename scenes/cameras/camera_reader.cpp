#include "scenes/cameras/camera_reader.h"

#include <limits>
#include <vector>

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

Distortion read_distortion_list(const Node& node) {
  const std::vector<Node> list = node.list(4, 5, "numbers, [k1, k2, p1, p2, k3]");
  return {list[0].number(), list[1].number(), list[2].number(), list[3].number(),
          list.size() > 4 ? list[4].number() : 0};
}

glm::dvec2 read_elevations(const Node& node) {
  const std::vector<Node> pair = node.list(2, 2, "numbers, [low, high]");
  const double low = Range{-90, 90}.read(pair[0]);
  return {low, Range{low, 90}.read(pair[1])};
}

}  // namespace

CameraDraft read_camera(const Node& node, Assets& assets) {
  Section<WrittenCamera> section(node);
  CameraDraft draft{.node = node, .from_model = section.find("from_model")};
  const auto file = section.find("file");
  const auto ortho = section.find("ortho");
  const bool fits_ortho = ortho && ortho->is_boolean() && ortho->boolean();
  if (ortho && !ortho->is_boolean()) section.field("ortho", &Camera::ortho, positive);
  Animated<WrittenCamera> written =
      section.field("position", &Camera::position, read_point)
          .field("target", &Camera::target, read_point)
          .field("up", &Camera::up, read_point)
          .field("azimuth", &WrittenCamera::azimuth, any_number)
          .field("elevation", &WrittenCamera::elevation, any_number)
          .field("distance", &Camera::distance, positive)
          .field("pose", &Camera::pose, read_pose)
          .field("fov", &Camera::fov, Range{0, 180, true})
          .field("intrinsics", &Camera::intrinsics, read_intrinsics)
          .field("distortion", &Camera::distortion, read_distortion_list)
          .field("fill", &Camera::fill, read_fill)
          .field("near", &Camera::near, any_number)
          .field("far", &Camera::far, any_number)
          .finish();
  section.refuse_both({"fov"}, {"intrinsics"});
  if (fits_ortho || written.initial().ortho)
    section.refuse_both({"fov", "intrinsics", "distortion"}, {"ortho"});
  section.refuse_both({"position"}, {"azimuth", "elevation", "distance"});
  section.refuse_both({"position", "target", "up", "azimuth", "elevation", "distance"},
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
  if (file) {
    draft.file = std::make_shared<const CameraFile>(
        file->blame([&] { return read_camera_file(file->file(), assets); }));
  }
  return draft;
}

void read_views(const ViewKeys& keys, CameraDraft& draft) {
  if (!keys.views) {
    if (const auto& stray = keys.seed ? keys.seed : keys.elevations)
      stray->fail(R"(needs "views" (--views), whose cameras it places)");
    return;
  }
  const Camera& camera = draft.camera.initial();
  if (camera.position || camera.pose || draft.from_model || draft.file) {
    keys.views->fail("places the camera; take its own position, pose, from_model or file away");
  }
  ViewSpread& spread = draft.views.emplace();
  if (keys.seed) spread.seed = read_integer(*keys.seed, 0, std::numeric_limits<int>::max());
  if (!keys.elevations) return;
  spread.elevations = read_elevations(*keys.elevations);
  if (camera.bearing) {
    keys.elevations->fail(
        "cannot go with the camera's azimuth or elevation (--view), which put the views on a ring");
  }
}

Animated<Camera> complete_camera(const CameraDraft& draft, std::span<const Object> objects,
                                 const Subject& subject, ivec2 size) {
  Animated<Camera> camera = draft.camera;
  camera.then([size](Camera& c, double /*time*/) { c.size = size; });
  const auto in_each_frame = [&](auto change) {
    camera.then(
        [change, timeline = subject.timeline](Camera& c, double time) {
          change(c, timeline.frame_at(time));
          c.is_stepped = true;
        },
        Animated<Camera>::Varies::yes);
  };
  if (draft.views) {
    in_each_frame(spread_views(*draft.views, subject.timeline.frames));
  } else if (draft.file) {
    in_each_frame([file = draft.file](Camera& c, int i) { file->set(c, i); });
  } else if (draft.from_model) {
    in_each_frame(model_camera(*draft.from_model, *draft.node, objects, subject.timeline));
  }
  const auto fit = [&] { return fit_camera(std::move(camera), subject); };
  return draft.node ? draft.node->blame(fit) : fit();
}

}  // namespace rc
