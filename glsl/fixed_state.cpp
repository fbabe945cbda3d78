#include "glsl/fixed_state.h"

#include <algorithm>

namespace rc::glsl {

bool reads_fixed_state(const shader::Linked& program) {
  return std::ranges::any_of(program.uniforms, [](const shader::Uniform& uniform) {
    return uniform.name.starts_with("gl_");
  });
}

}  // namespace rc::glsl
