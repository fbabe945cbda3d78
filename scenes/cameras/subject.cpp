#include "scenes/cameras/subject.h"

#include <cmath>

namespace rc {

// Translation and scale reach their extremes at keys. Rotation is followed in small steps.
std::vector<double> pose_times(const Object& object, const Timeline& timeline) {
  constexpr double step_degrees = 5;
  constexpr double most_steps = 997;  // a prime, so that whole turns don't hide between steps
  const std::vector<double> keys = turning_times(object.transform, timeline);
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

Box bounds_of(const Subject& subject) {
  Box box;
  for (const Object* object : subject.objects) {
    for_each_outer_point(*object, subject.timeline, [&](const dvec3& point) { box.add(point); });
  }
  return box.empty() ? Box{dvec3(-1), dvec3(1)} : box;
}

}  // namespace rc
