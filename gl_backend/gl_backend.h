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
std::unique_ptr<Backend> make_backend(Platform platform);
Capabilities capabilities(Platform platform);

}  // namespace rc::gl
