#include "scenes/cameras/camera_fit.h"

#include <algorithm>
#include <cmath>

namespace rc {
namespace {

// The share of the picture's width or height that the objects may fill.
constexpr double fitted_share = 0.85;

// The times from 0 to 1 at which a value may change its course, in order.
template <class T>
std::vector<double> turning_times(const Animated<T>& value, const Subject& subject) {
  std::vector<double> times{0};
  if (subject.is_still || !value.moves()) return times;
  times.push_back(1);
  for (const double time : value.key_times()) times.push_back(std::clamp(time, 0.0, 1.0));
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

// Translation and scale reach their extremes at keys. Rotation is followed in small steps.
std::vector<double> pose_times(const Object& object, const Subject& subject) {
  constexpr double step_degrees = 5;
  constexpr double most_steps = 997;  // a prime, so that whole turns don't hide between steps
  const std::vector<double> keys = turning_times(object.transform, subject);
  std::vector<double> times{0};
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const dvec3 turn =
        glm::abs(object.transform.at(keys[i]).rotate - object.transform.at(keys[i - 1]).rotate);
    const auto steps = static_cast<int>(
        std::clamp(std::ceil((turn.x + turn.y + turn.z) / step_degrees), 1.0, most_steps));
    for (int step = 1; step < steps; ++step) {
      times.push_back(keys[i - 1] + (keys[i] - keys[i - 1]) * step / steps);
    }
    times.push_back(keys[i]);
  }
  return times;
}

// Points whose hull holds the object throughout: its vertices if it stands still, and otherwise the
// corners of its box along the way, so that the cost is never poses times vertices.
template <class Visit>
void for_each_outer_point(const Object& object, const Subject& subject, Visit visit) {
  const std::vector<double> times = pose_times(object, subject);
  if (times.size() == 1) return for_each_vertex(object, object.initial_matrix, visit);
  Box box;
  for (const Part& part : object.parts) {
    box.add(part.mesh->bounds().lower);
    box.add(part.mesh->bounds().upper);
  }
  for (const double time : times) {
    const dmat4 matrix = matrix_of(object.transform.at(time)) * object.placement;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::bvec3 is_upper(corner & 1, corner & 2, corner & 4);
      visit(dvec3(matrix * dvec4(glm::mix(box.lower, box.upper, is_upper), 1)));
    }
  }
}

// A point, or on a turntable the level circle that it runs along.
struct Orbit {
  dvec3 centre;
  double radius;
};

template <class Visit>
void for_each_orbit(const Object& object, const Subject& subject, Visit visit) {
  for_each_outer_point(object, subject, [&](const dvec3& point) {
    const dvec3 centre = subject.pivot ? dvec3(subject.pivot->x, point.y, subject.pivot->z) : point;
    visit(Orbit{centre, subject.pivot ? glm::distance(point, centre) : 0});
  });
}

dvec3 farthest_offset(const Box& a, const Box& b) {
  return glm::max(a.upper - b.lower, b.upper - a.lower);
}

double half_angle_tangent(double fov) { return sin_degrees(fov / 2) / cos_degrees(fov / 2); }

// All that the camera does during the animation.
struct CameraRange {
  Box positions;
  Box targets;
  double narrowest = 180;
  double widest = 0;
  double largest_near = 0;
  double smallest_far = std::numeric_limits<double>::infinity();
  bool rolls = false;
};

CameraRange range_of(const Animated<Camera>& animated, const Subject& subject) {
  CameraRange range;
  for (const double time : turning_times(animated, subject)) {
    const Camera camera = animated.at(time);
    if (camera.position) range.positions.add(*camera.position);
    range.targets.add(*camera.target);
    range.narrowest = std::min(range.narrowest, camera.fov);
    range.widest = std::max(range.widest, camera.fov);
    range.largest_near = std::max(range.largest_near, camera.near.value_or(0));
    range.smallest_far = std::min(range.smallest_far, camera.far.value_or(range.smallest_far));
    range.rolls = range.rolls || camera.up.x != 0;
  }
  return range;
}

// How far along +z from its target the camera must stand to see everything.
double fitted_distance(const CameraRange& range, const Subject& subject, double aspect) {
  const double slope_y = half_angle_tangent(range.narrowest) * fitted_share;
  const double slope_x = slope_y * aspect;
  const double orbit_cost = std::sqrt(1 + 1 / (slope_x * slope_x));  // 1 / sine of the half angle
  double distance = 0;
  for (const Object& object : subject.objects) {
    for_each_orbit(object, subject, [&](const Orbit& orbit) {
      const dvec3 offset = farthest_offset({orbit.centre, orbit.centre}, range.targets);
      const double toward = orbit.centre.z - range.targets.lower.z;
      const double aside = range.rolls
                               ? orbit.radius + (glm::length(glm::dvec2(offset)) + orbit.radius) /
                                                    std::min(slope_x, slope_y)
                               : std::max(offset.x / slope_x + orbit.radius * orbit_cost,
                                          offset.y / slope_y + orbit.radius);
      // A point on the line of sight needs room in front of it too.
      const double room = std::max(std::abs(toward) / 2, 1.1 * range.largest_near) + orbit.radius;
      distance = std::max(distance, toward + std::max(aside, room));
    });
  }
  return distance > 0 ? distance : 1;
}

// The least and the greatest distance from the camera to an object.
std::pair<double, double> distance_range(const Box& positions, const Subject& subject) {
  double least = std::numeric_limits<double>::infinity();
  double greatest = 0;
  for (const Object& object : subject.objects) {
    Box box;
    for_each_orbit(object, subject, [&](const Orbit& orbit) {
      box.add(orbit.centre - dvec3(orbit.radius, 0, orbit.radius));
      box.add(orbit.centre + dvec3(orbit.radius, 0, orbit.radius));
    });
    const dvec3 gap = glm::max(box.lower - positions.upper, positions.lower - box.upper);
    least = std::min(least, glm::length(glm::max(gap, 0.0)));
    greatest = std::max(greatest, glm::length(farthest_offset(box, positions)));
  }
  return greatest > 0 ? std::pair(least, greatest) : std::pair(1.0, 1.0);
}

std::pair<double, double> fitted_depths(const CameraRange& range, const Subject& subject,
                                        double aspect) {
  const auto [least, greatest] = distance_range(range.positions, subject);
  const double far = std::max(1.1 * greatest, 2 * range.largest_near);
  // What is at a distance in the picture's corner is at less of a depth.
  const double slope = half_angle_tangent(range.widest);
  const double depth = 0.9 * least / std::sqrt(1 + slope * slope * (1 + aspect * aspect));
  // Inside an object's box nothing is known; these ratios are what 24 bits of depth can bear.
  const double limit = std::min(far, range.smallest_far);
  return {least > 0 ? std::min(std::max(depth, limit * 1e-6), limit / 2) : limit * 1e-4, far};
}

}  // namespace

Box bounds_of(const Subject& subject) {
  if (subject.objects.empty()) return {dvec3(-1), dvec3(1)};
  Box box;
  for (const Object& object : subject.objects) {
    for_each_outer_point(object, subject, [&](const dvec3& point) { box.add(point); });
  }
  return box;
}

Animated<Camera> fit_camera(Animated<Camera> camera, const Subject& subject, double aspect) {
  const Camera given = camera.initial();
  if (!given.target) {
    const dvec3 target = given.position  ? dvec3(0)
                         : subject.pivot ? *subject.pivot
                                         : bounds_of(subject).centre();
    camera.drive(Animated<dvec3>(target), [](Camera& c, const dvec3& point) { c.target = point; });
  }
  if (!given.position) {
    const dvec3 offset(0, 0, fitted_distance(range_of(camera, subject), subject, aspect));
    const Animated<Camera> aimed = camera;
    camera.drive(aimed,
                 [offset](Camera& c, const Camera& aim) { c.position = *aim.target + offset; });
  }
  if (!given.near || !given.far) {
    const auto depths = fitted_depths(range_of(camera, subject), subject, aspect);
    camera.drive(Animated<Camera>(given), [depths](Camera& c, const Camera& own) {
      if (!own.near) c.near = own.ortho ? 0 : depths.first;
      if (!own.far) c.far = depths.second;
    });
  }
  return camera;
}

}  // namespace rc
