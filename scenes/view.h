// What every object of a frame is drawn under.
#pragma once

#include <glm/matrix.hpp>
#include <memory>

#include "frame/lighting.h"

namespace rc {

struct View {
  double time = 0;
  dmat4 turntable{1};  // in world space, after each object's own transform
  dmat4 world_to_eye{1};
  dmat4 eye_to_world{1};
  mat4 projection{1};

  // The scene's length for 1 in eye space. Not 1 in a scene so large or small that GL's floats
  // would overflow.
  double unit = 1;

  std::shared_ptr<const Lights> lights;
  bool is_opaque = true;  // the picture has no alpha channel
};

// Where one object is in a frame.
struct Pose {
  dmat4 object_to_world{1};
  dmat4 mesh_to_object{1};
  dmat4 mesh_to_eye{1};
};

}  // namespace rc
