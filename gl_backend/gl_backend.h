// A Frame through real OpenGL.
#pragma once

#include <memory>
#include <string>

#include "frame/backend.h"

namespace rc::gl {

enum class Platform { osmesa, egl };

struct Capabilities {
  std::string vendor;
  std::string renderer;
  std::string version;
  bool multitexture = false;
  bool combine = false;
  bool glsl = false;
  int texture_units = 1;
  int max_texture_side = 0;
  int max_image_side = 0;
};

// Both load the driver on demand, and throw a BackendError with advice if it is missing.
//
// OpenGL says nothing of a shader's loop that goes on too long: a driver hangs, or cuts it short.
// So `loop_counter`, a backend that keeps to a LoopLimit, first draws each frame that has loops.
std::unique_ptr<Backend> make_backend(Platform platform,
                                      std::unique_ptr<Backend> loop_counter = nullptr);
Capabilities capabilities(Platform platform);

}  // namespace rc::gl
