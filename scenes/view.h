// What every object of a render pass is drawn under.
#pragma once

#include <glm/matrix.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "frame/pbr/pbr.h"
#include "frame/rasterization.h"
#include "frame/shading.h"
#include "models/rig.h"
#include "scenes/lights/world_light.h"

namespace rc {

struct View {
  double time = 0;  // from 0 to 1
  int frame = 0;
  double fps = 30;
  dmat4 turntable{1};  // in world space, after each object's own transform
  dmat4 world_to_eye{1};
  dmat4 eye_to_world{1};
  mat4 projection{1};

  // The scene's length for 1 in eye space. Not 1 in a scene so large or small that GL's floats
  // would overflow.
  double unit = 1;

  ivec2 size{1};                // of the picture
  int sample_grid = 1;          // the pass's pixels to one of the picture's, along each side
  bool is_opaque = true;        // the picture has no alpha channel
  bool writes_gbuffer = false;  // draws need their ids

  std::shared_ptr<const Lights> lights;
  std::vector<WorldLight> world_lights;  // the same sources, as the scene gives them
  bool has_default_lights = false;       // it gives none
  std::vector<ModelLight> model_lights;  // in world space; they shine only under `pbr`
  Pbr physical;                          // what that technique's shading starts from

  std::optional<Fog> fog;                           // for objects that use a technique
  std::optional<PolygonOffset> offset_under_edges;  // without it, there are no edges

  bool is_perspective() const { return projection[2][3] != 0; }
  float in_pass_pixels(float width) const { return width * static_cast<float>(sample_grid); }

  dvec3 attenuation_in_eye_space(const dvec3& terms) const {
    return terms * dvec3(1, unit, unit * unit);
  }

  Fog in_eye_space(const Fog& world) const {
    return {world.mode, world.color, static_cast<float>(world.density * unit),
            static_cast<float>(world.start / unit), static_cast<float>(world.end / unit)};
  }
};

// Where one part of an object is in a view. It must not outlive the posed object and part.
struct Pose {
  const dmat4& object_to_world;
  const dmat4& mesh_to_object;
  dmat4 mesh_to_eye;
};

}  // namespace rc
