// The uniforms that a user's shaders declare. OpenGL has the built-in ones from its own state.
#pragma once

#include <vector>

#include "frame/user_shaders.h"
#include "gl_backend/api.h"

namespace rc::gl {

// The context must be current.
class UserUniforms {
 public:
  explicit UserUniforms(const Api& api) : gl(api) {}

  // `program` is in use. Each sampler is given the unit of its number.
  void set(const UserShaders& shaders, GLuint program);

 private:
  void set_blocks(const UserShaders& shaders, GLuint program);

  const Api& gl;
  std::vector<GLuint> block_buffers_;
};

}  // namespace rc::gl
