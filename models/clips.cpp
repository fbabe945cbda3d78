// A clip's keys, interpolated as glTF 2.0's Appendix C says.
#include <algorithm>

#include "models/meshes/steps.h"
#include "models/posing.h"

namespace rc::models {
namespace {

dvec4 unit_quaternion(const dvec4& q) {
  return q == dvec4(0) ? dvec4(0, 0, 0, 1) : glm::normalize(q);
}

// Halves the arc, which needs only square roots, until what is left of it is as good as straight.
dvec4 slerp(dvec4 from, dvec4 to, double t) {
  if (glm::dot(from, to) < 0) to = -to;
  for (int i = 0; i < 10; ++i) {
    const bool is_later = t >= 0.5;
    (is_later ? from : to) = unit_quaternion(from + to);
    t = 2 * t - (is_later ? 1 : 0);
  }
  return glm::mix(from, to, t);
}

std::vector<double> sample(const Track& track, double seconds) {
  const std::vector<double>& times = track.times;
  const std::size_t lists = track.keys == Track::Keys::cubic ? 3 : 1;
  const std::size_t width = track.values.size() / times.size() / lists;
  // A key's time was a float, and a frame that is meant to fall on a step must not miss it.
  const double slack = track.keys == Track::Keys::step ? 1e-6 * std::max(seconds, 1.0) : 0;
  const std::size_t passed = std::ranges::upper_bound(times, seconds + slack) - times.begin();
  const std::size_t key = std::max<std::size_t>(passed, 1) - 1;
  const float* from = track.values.data() + (key * lists + lists / 2) * width;
  std::vector<double> value(from, from + width);
  if (passed == 0 || passed == times.size() || track.keys == Track::Keys::step) return value;

  const float* to = from + lists * width;
  const double span = times[key + 1] - times[key];
  const double t = (seconds - times[key]) / span;
  if (track.keys == Track::Keys::linear && track.property == Track::Property::rotation) {
    const dvec4 q = slerp(unit_quaternion({from[0], from[1], from[2], from[3]}),
                          unit_quaternion({to[0], to[1], to[2], to[3]}), t);
    return {q.x, q.y, q.z, q.w};
  }
  for (std::size_t i = 0; i < width; ++i) {
    if (track.keys == Track::Keys::linear) {
      value[i] += (to[i] - value[i]) * t;
    } else {  // Hermite's curve, with the first key's out-tangent and the second's in-tangent
      value[i] += (to[i] - value[i]) * t * t * (3 - 2 * t) +
                  span * t * (1 - t) * (from[width + i] * (1 - t) - from[2 * width + i] * t);
    }
  }
  return value;
}

void apply_track(const Track& track, double seconds, ModelNode& node) {
  std::vector<double> v = sample(track, seconds);
  switch (track.property) {
    case Track::Property::translation: node.translation = {v[0], v[1], v[2]}; break;
    case Track::Property::rotation: node.rotation = {v[0], v[1], v[2], v[3]}; break;
    case Track::Property::scale: node.scale = {v[0], v[1], v[2]}; break;
    case Track::Property::weights: node.weights = std::move(v); return;
  }
  node.matrix.reset();
}

// Cameras and lights take only their place and direction from a node.
dmat4 without_scale(const dmat4& transform) {
  const dvec3 z = unit_or_zero(transform[2]);
  const dvec3 x = unit_or_zero(glm::cross(dvec3(transform[1]), z));
  dmat4 pose =
      x == dvec3(0) || !is_finite(x) ? dmat4(1) : dmat4(glm::dmat3(x, glm::cross(z, x), z));
  pose[3] = transform[3];
  return pose;
}

}  // namespace

dmat4 local_transform(const ModelNode& node) {
  if (node.matrix) return *node.matrix;
  const dvec4 q = unit_quaternion(node.rotation);
  dmat4 matrix(1);
  for (int i = 0; i < 3; ++i) {
    const dvec3 axis = matrix[i];
    const dvec3 turned = axis + 2.0 * glm::cross(dvec3(q), glm::cross(dvec3(q), axis) + q.w * axis);
    matrix[i] = {turned * node.scale[i], 0};
  }
  matrix[3] = {node.translation, 1};
  return matrix;
}

RigState state_of(const Rig& rig, const Clip* clip, double seconds) {
  std::vector<ModelNode> nodes = rig.nodes;
  if (clip != nullptr) {
    for (const Track& track : clip->tracks) apply_track(track, seconds, nodes[track.node]);
  }
  RigState state;
  for (ModelNode& node : nodes) {
    const dmat4 parent = node.parent ? state.transforms[*node.parent] : dmat4(1);
    state.transforms.push_back(parent * local_transform(node));
    state.weights.push_back(std::move(node.weights));
  }
  return state;
}

void aim(std::vector<ModelCamera>& cameras, std::vector<ModelLight>& lights,
         const RigState& state) {
  for (ModelCamera& camera : cameras) camera.pose = without_scale(state.transforms[camera.node]);
  for (ModelLight& light : lights) light.pose = without_scale(state.transforms[light.node]);
}

}  // namespace rc::models
