#include "scenes/cameras/camera_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/errors.h"

namespace rc {
namespace {

using glm::dvec2;

constexpr double endless = std::numeric_limits<double>::infinity();

dvec3 farthest_offset(const Box& a, const Box& b) {
  return glm::max(a.upper - b.lower, b.upper - a.lower);
}

// All that the camera does during the animation.
struct CameraRange {
  std::vector<Camera> stops;
  Box targets;
  dvec2 narrowest{endless};  // tangents, from the line of sight to the picture's sides
  dvec2 widest{0};
  double fill = 1;
  double largest_near = 0;
  double smallest_far = endless;

  CameraRange(const Animated<Camera>& animated, const Timeline& timeline) {
    if (animated.initial().is_stepped) {
      for (int i = 0; i < timeline.frames; ++i) stops.push_back(animated.at(timeline.time_of(i)));
    } else {
      for (const double t : turning_times(animated, timeline)) stops.push_back(animated.at(t));
    }
    for (const Camera& camera : stops) {
      add_field_of_view(camera);
      targets.add(*camera.target);
      fill = std::min(fill, camera.fill);
      largest_near = std::max(largest_near, camera.near.value_or(0));
      smallest_far = std::min(smallest_far, camera.far.value_or(endless));
    }
  }

  // A distorted side is curved, so its ends count as well as its middle.
  void add_field_of_view(const Camera& camera) {
    const dvec4 intrinsics = intrinsics_of(camera);
    const dvec2 centre(intrinsics.z, intrinsics.w);
    const std::array stations{-centre, dvec2(0), dvec2(camera.size) - centre};
    for (int i = 0; i < 9; ++i) {
      const ivec2 station(i % 3, i / 3);
      const dvec2 pixel(stations[station.x].x, stations[station.y].y);
      const dvec2 outward =
          undistort(distortion_of(camera), pixel / dvec2(intrinsics)) * dvec2(station - 1);
      widest = glm::max(widest, outward);
      narrowest =
          glm::min(narrowest, glm::mix(outward, dvec2(endless), glm::equal(station, ivec2(1))));
    }
  }

  // The camera's axes, unless it turns.
  std::optional<glm::dmat3> steady_axes() const {
    const glm::dmat3 axes = axes_of(stops[0]);
    const auto is_alike = [&](const Camera& camera) { return axes_of(camera) == axes; };
    return std::ranges::all_of(stops, is_alike) ? std::optional(axes) : std::nullopt;
  }
};

// An orbit as the camera has it: the most that its centre is ever to each side of the target, and
// in front of it.
struct Sighting {
  dvec2 right_and_up;
  dvec2 left_and_down;
  double toward;
  double radius;

  dvec2 aside() const { return glm::max(right_and_up, left_and_down); }
};

template <class Visit>
void for_each_sighting(const CameraRange& range, const glm::dmat3& axes, const Subject& subject,
                       Visit visit) {
  const dvec3 origin = *range.stops[0].target;
  Box targets;
  for (const Camera& camera : range.stops) targets.add((*camera.target - origin) * axes);
  for (const Object* object : subject.objects) {
    for_each_orbit(*object, subject, [&](const Orbit& orbit) {
      const dvec3 centre = (orbit.centre - origin) * axes;
      visit(Sighting{centre - targets.lower, targets.upper - centre, centre.z - targets.lower.z,
                     orbit.radius});
    });
  }
}

// Of the sphere about the target that holds everything.
double enclosing_radius(const CameraRange& range, const Subject& subject) {
  double radius = 0;
  for (const Object* object : subject.objects) {
    for_each_orbit(*object, subject, [&](const Orbit& orbit) {
      const dvec3 offset = farthest_offset({orbit.centre, orbit.centre}, range.targets);
      const double level = glm::length(dvec2(offset.x, offset.z)) + orbit.radius;
      radius = std::max(radius, glm::length(dvec2(level, offset.y)));
    });
  }
  return radius;
}

// How far a level circle of radius 1 reaches along a vector.
double level_reach(const dvec3& vector) { return glm::length(dvec2(vector.x, vector.z)); }

// How far from its target the camera must stand to see everything.
double fitted_distance(const CameraRange& range, const Subject& subject) {
  const dvec2 slopes = range.narrowest * range.fill;
  const double least_slope = std::min(slopes.x, slopes.y);
  if (least_slope <= 0) {
    throw InputError("intrinsics: the centre is outside the picture, so give a position or a pose");
  }
  // Without a bearing the camera is on +z. If it rolls there, the picture's inner circle is filled.
  const bool is_aimed = range.stops[0].bearing.has_value();
  const bool rolls =
      !is_aimed && std::ranges::any_of(range.stops, [](const Camera& c) { return c.up.x != 0; });
  const std::optional<glm::dmat3> axes = is_aimed ? range.steady_axes() : glm::dmat3(1);
  if (!axes) {
    const double radius = enclosing_radius(range, subject);
    return std::max(radius * std::sqrt(1 + 1 / (least_slope * least_slope)),
                    radius + 1.1 * range.largest_near);
  }
  const auto orbit_cost = [&](double sign) {  // in distance, to clear two of the view's sides
    const auto& [right, up, backward] = std::array{(*axes)[0], (*axes)[1], (*axes)[2]};
    return dvec2(level_reach(backward + sign * right / slopes.x),
                 level_reach(backward + sign * up / slopes.y));
  };
  const dvec2 cost_right_and_up = orbit_cost(1);
  const dvec2 cost_left_and_down = orbit_cost(-1);
  double distance = 0;
  for_each_sighting(range, *axes, subject, [&](const Sighting& seen) {
    const dvec2 needed = glm::max(seen.right_and_up / slopes + seen.radius * cost_right_and_up,
                                  seen.left_and_down / slopes + seen.radius * cost_left_and_down);
    const double aside = rolls
                             ? seen.radius + (glm::length(seen.aside()) + seen.radius) / least_slope
                             : std::max(needed.x, needed.y);
    // A point on the line of sight needs room in front of it too.
    const double room = std::max(std::abs(seen.toward) / 2, 1.1 * range.largest_near) + seen.radius;
    distance = std::max(distance, seen.toward + std::max(aside, room));
  });
  return distance;
}

double fitted_ortho_height(const CameraRange& range, const Subject& subject) {
  const ivec2 size = range.stops[0].size;
  const std::optional<glm::dmat3> axes = range.steady_axes();
  dvec2 reach(axes ? 0 : enclosing_radius(range, subject));
  if (axes) {
    const dvec2 orbit_reach(level_reach((*axes)[0]), level_reach((*axes)[1]));
    for_each_sighting(range, *axes, subject, [&](const Sighting& seen) {
      reach = glm::max(reach, seen.aside() + seen.radius * orbit_reach);
    });
  }
  return 2 * std::max(reach.y, reach.x * size.y / size.x) / range.fill;
}

// The least and the greatest distance from the camera to an object.
std::pair<double, double> distance_range(const CameraRange& range, const Subject& subject) {
  double least = endless;
  double greatest = 0;
  const auto measure = [&](const Box& seen, const Box& positions) {
    if (seen.empty()) return;
    const dvec3 gap = glm::max(seen.lower - positions.upper, positions.lower - seen.upper);
    least = std::min(least, glm::length(glm::max(gap, 0.0)));
    greatest = std::max(greatest, glm::length(farthest_offset(seen, positions)));
  };
  const bool is_stepped = range.stops[0].is_stepped;
  Box positions;
  for (const Camera& camera : range.stops) positions.add(*camera.position);
  Box all;
  for (const Object* object : subject.objects) {
    Box box;
    for_each_orbit(*object, subject, [&](const Orbit& orbit) {
      box.add(orbit.centre - dvec3(orbit.radius, 0, orbit.radius));
      box.add(orbit.centre + dvec3(orbit.radius, 0, orbit.radius));
    });
    all.add(box);
    if (!is_stepped) measure(box, positions);
  }
  if (is_stepped) {
    for (const Camera& camera : range.stops) measure(all, {*camera.position, *camera.position});
  }
  return greatest > 0 ? std::pair(least, greatest) : std::pair(1.0, 1.0);
}

std::pair<double, double> fitted_depths(const CameraRange& range, const Subject& subject) {
  auto [least, greatest] = distance_range(range, subject);
  // Only the mesh is known, and not where a vertex shader takes it.
  if (std::ranges::any_of(subject.objects,
                          [](const Object* o) { return moving_shader_of(*o) != nullptr; })) {
    least /= 16;
    greatest *= 16;
  }
  const double far = std::max(1.1 * greatest, 2 * range.largest_near);
  // What is at a distance in the picture's corner is at less of a depth.
  const double depth = 0.9 * least / glm::length(dvec3(range.widest, 1));
  // Inside an object's box nothing is known; these ratios are what 24 bits of depth can bear.
  const double limit = std::min(far, range.smallest_far);
  return {least > 0 ? std::min(std::max(depth, limit * 1e-6), limit / 2) : limit * 1e-4, far};
}

}  // namespace

Animated<Camera> fit_camera(Animated<Camera> camera, const Subject& subject) {
  const Camera given = camera.initial();
  const auto range = [&] { return CameraRange(camera, subject.timeline); };
  const auto or_one = [](double length) { return length > 0 ? length : 1; };
  if (given.pose) {
    camera.then([box = bounds_of(subject)](Camera& c, double) {
      c.position = dvec3((*c.pose)[3]);
      const double distance = glm::length(farthest_offset(box, {*c.position, *c.position}));
      c.target = *c.position - dvec3((*c.pose)[2]) * distance;
    });
  } else if (!given.target) {
    const dvec3 target = given.position  ? dvec3(0)
                         : subject.pivot ? *subject.pivot
                                         : bounds_of(subject).centre();
    camera.then([target](Camera& c, double) { c.target = target; });
  }
  if (!camera.initial().position) {
    const double fitted = given.distance ? 0 : or_one(fitted_distance(range(), subject));
    camera.then([fitted](Camera& c, double) {
      c.position = *c.target + c.bearing.value_or(dvec3(0, 0, 1)) * c.distance.value_or(fitted);
    });
  }
  if (given.fits_ortho) {
    const double height = or_one(fitted_ortho_height(range(), subject));
    camera.then([height](Camera& c, double) { c.ortho = height; });
  }
  if (!given.near || !given.far || given.is_stepped) {
    camera.then([depths = fitted_depths(range(), subject)](Camera& c, double) {
      c.near = c.near.value_or(c.ortho ? 0 : depths.first);
      c.far = c.far.value_or(depths.second);
    });
  }
  return camera;
}

}  // namespace rc
