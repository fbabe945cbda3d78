// What places and moves a model's meshes: nodes, skins and clips. And what else hangs on the nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/math.h"

namespace rc {

struct ModelNode {
  std::optional<std::uint32_t> parent;  // comes before it in the list
  dvec3 translation{0};
  dvec4 rotation{0, 0, 0, 1};  // a quaternion: x, y, z, w
  dvec3 scale{1};
  std::optional<dmat4> matrix;  // in place of those three, unless a clip moves the node
  std::vector<double> weights;  // of its mesh's morph targets
  std::string name;
};

struct Joint {
  std::uint32_t node = 0;
  dmat4 inverse_bind{1};
};

using Skin = std::vector<Joint>;

// How one property of one node changes.
struct Track {
  enum class Property { translation, rotation, scale, weights };
  enum class Keys { step, linear, cubic };

  std::uint32_t node = 0;
  Property property = Property::translation;
  Keys keys = Keys::linear;
  std::vector<double> times;  // seconds, in order; never empty
  std::vector<float> values;  // for each key; a cubic one has its in-tangent, value and out-tangent
};

struct Clip {
  std::string name;
  double seconds = 0;
  std::vector<Track> tracks;
};

// Cameras and lights are in the file's own coordinates, and look along their pose's -z, with y up.
struct ModelCamera {
  std::string name;
  std::uint32_t node = 0;
  dmat4 pose{1};                // a rotation and a translation
  double fov = 45;              // from top to bottom, in degrees
  std::optional<double> ortho;  // half the height of an orthographic view
  std::optional<double> near;
  std::optional<double> far;
  bool spans_width = false;  // `fov` and `ortho` are from left to right instead
};

struct ModelLight {
  enum class Kind { directional, point, spot };

  Kind kind = Kind::point;
  std::uint32_t node = 0;
  dmat4 pose{1};
  vec3 color{1};        // linear
  float intensity = 1;  // lux for a directional light, and otherwise candela
  std::optional<float> range;
  double inner_cone = 0;  // from a spot's axis, in degrees
  double outer_cone = 45;
};

struct Rig {
  std::vector<ModelNode> nodes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<ModelCamera> cameras;
  std::vector<ModelLight> lights;
};

}  // namespace rc
