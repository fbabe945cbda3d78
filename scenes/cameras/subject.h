// What a camera is fitted to: some objects, over the whole animation.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "scenes/box.h"
#include "scenes/objects/object.h"
#include "scenes/timeline.h"

namespace rc {

struct Subject {
  std::vector<const Object*> objects;
  Timeline timeline;
  std::optional<dvec3> pivot;  // a turntable turns them about the vertical through it
};

// The times from 0 to 1 at which a value may change its course, in order.
template <class T>
std::vector<double> turning_times(const Animated<T>& value, const Timeline& timeline) {
  std::vector<double> times{0};
  if (timeline.frames == 1 || !value.moves()) return times;
  times.push_back(1);
  for (const double time : value.key_times()) times.push_back(std::clamp(time, 0.0, 1.0));
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

// Times whose poses, between them, reach as far as the object ever does.
std::vector<double> pose_times(const Object& object, const Timeline& timeline);

// Points whose hull holds the object throughout: its vertices if it stands still, and otherwise the
// corners of its box along the way, so that the cost is never poses times vertices. Unless it is
// flattened, the calls for each vertex take longer than drawing it.
template <class Visit>
[[gnu::flatten]] void for_each_outer_point(const Object& object, const Timeline& timeline,
                                           Visit visit) {
  if (object.parts.empty() || object.is_screen) return;
  const std::vector<double> times = pose_times(object, timeline);
  if (times.size() == 1) return for_each_vertex(object, object.initial_matrix, visit);
  const Box box = box_of(object);
  for (const double time : times) {
    const dmat4 matrix = matrix_of(object.transform.at(time)) * object.placement;
    for (int corner = 0; corner < 8; ++corner) visit_transformed(matrix, box.corner(corner), visit);
  }
}

// A point, or on a turntable the level circle that it runs along.
struct Orbit {
  dvec3 centre;
  double radius;
};

template <class Visit>
void for_each_orbit(const Object& object, const Subject& subject, Visit visit) {
  for_each_outer_point(object, subject.timeline, [&](const dvec3& point) {
    const dvec3 centre = subject.pivot ? dvec3(subject.pivot->x, point.y, subject.pivot->z) : point;
    visit(Orbit{centre, subject.pivot ? glm::distance(point, centre) : 0});
  });
}

// In world space, before any turntable. The cube from -1 to 1 if there are no objects.
Box bounds_of(const Subject& subject);

}  // namespace rc
